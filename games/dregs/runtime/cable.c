// Sending.
#include <dregs/internal.h>

enum { INPUTS = 14, OUTPUTS = 3, BULK_GAP = TICKS_PER_SECOND / 125, FIXED_WORDS = sizeof(Enter) };

unsigned dregs_host, dregs_now;
volatile bool dregs_hold_report;

static unsigned packet[LONGEST_PACKET];
static unsigned last_sent;  // In clock ticks.

void dregs_open_cable(void) {
    static unsigned memory[ETHER_MEMORY(LONGEST_PACKET, INPUTS, OUTPUTS)];
    ether_start_with(memory, LONGEST_PACKET, INPUTS, OUTPUTS);
    ether_listen(DREGS_ADDRESS);
    dregs_host = ether_host();
}

void dregs_fill_header(Header* header, PacketKind kind, unsigned to, unsigned quantum) {
    header->addresses = to << 8 | dregs_host;
    header->type = DREGS_PACKET_TYPE;
    header->version.low = DREGS_VERSION;
    header->kind.low = kind;
    header->signature = dregs_game.signature;
    header->reign = dregs_link.reign;
    header->quantum.low = quantum;
}

void* dregs_begin_packet(PacketKind kind, unsigned to, unsigned quantum) {
    memset(packet, 0, FIXED_WORDS);
    dregs_fill_header((Header*)packet, kind, to, quantum);
    return packet;
}

void dregs_send(const void* end) {
    dregs_hold_report = true;
    ether_send(packet, (const unsigned*)end - packet);
    dregs_hold_report = false;
    last_sent = clock_ticks();
}

bool dregs_may_send_bulk(void) { return !ether_sending() && (unsigned)clock_ticks() - last_sent > BULK_GAP; }
