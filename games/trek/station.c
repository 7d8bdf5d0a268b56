#include "station.h"

#include "rules/rules.h"

// Packets from other systems only keep the scores, the map and the messages up to date. This many of them are read in
// each interval between ours, and the interrupt drops the rest.
enum { FOREIGN_RATION = 8 };

void open_station(void) {
    ether_start_with(microcode_then_packets, LONGEST_PACKET, INPUT_PACKETS, 1);
    ether_listen(SHARED_ADDRESS);
    if (ether_host() != SHARED_ADDRESS) ether_ignore(ether_host());
}

// No more than the queue holds, so that a flood cannot keep the game from going on.
void take_packets(void) {
    for (int count = 0; count <= INPUT_PACKETS; ++count) {
        const Packet* packet = ether_receive();
        if (!packet) return;
        receive_packet(packet->words, packet->length);
    }
}

void send_if_due(void) {
    static unsigned due;
    const int late = world.now - due;
    if (late < 0 && late >= -SEND_INTERVAL) return;
    due = (late >= 0 && late < SEND_INTERVAL ? due : world.now) + SEND_INTERVAL;
    uint16_t packet[LONGEST_PACKET];
    ether_send(packet, compose_packet(packet));
    ether_favour(SYSTEM_WORD, world.system);
    ether_ration = FOREIGN_RATION;
}
