// Every site keeps the latest quanta, in the form that they have in a packet: to run them, and to give them to a site
// that missed them.
#include <dregs/internal.h>

enum { LOG_QUANTA = 128, LOG_WORDS = 3072, QUANTA_IN_A_TICK = 4 };

Log dregs_log;

static unsigned ring[LOG_WORDS];
static unsigned *entries[LOG_QUANTA], *unused;
static bool repairing;
static unsigned next_repair;

static inline unsigned* entry(unsigned quantum) { return entries[quantum % LOG_QUANTA]; }
static inline unsigned words_in(const unsigned* quantum) { return sizeof(Unit) + (quantum[1] >> 1); }

const Unit* dregs_log_entry(unsigned quantum) { return (const Unit*)entry(quantum); }

void dregs_log_reset(unsigned quantum) {
    dregs_log.newest = dregs_log.done = quantum;
    dregs_log.oldest = quantum + 1;
    unused = ring;
    repairing = false;
}

// Forgets the quanta that start in a stretch of the ring, unless they have still to be run.
static bool vacate(const unsigned* from, unsigned count) {
    for (; dregs_log.oldest != dregs_log.newest + 1; ++dregs_log.oldest) {
        const bool full = dregs_log.newest - dregs_log.oldest == LOG_QUANTA - 1;
        if (!full && (unsigned)(entry(dregs_log.oldest) - from) >= count) break;
        if (dregs_log.oldest == dregs_log.done + 1) return false;
    }
    return true;
}

bool dregs_log_append(const unsigned* words, unsigned count) {
    const unsigned size = sizeof(Unit) + count, room = ring + LOG_WORDS - unused;
    if (size > room && !vacate(unused, room)) return false;
    unsigned* place = size > room ? ring : unused;
    if (!vacate(place, size)) return false;
    place[0] = 0;
    place[1] = 2 * count;
    memcpy(place + sizeof(Unit), words, count);
    unused = place + size;
    entries[++dregs_log.newest % LOG_QUANTA] = place;
    return true;
}

void dregs_log_read(const Quanta* quanta, unsigned last, const unsigned* end) {
    const unsigned* at = quanta->words;
    for (unsigned left = quanta->count.low; left != 0 && at < end; --left) {
        const unsigned size = words_in(at);
        if ((at[1] & 3) != 0 || size > sizeof(Unit) + LONGEST_QUANTUM || size > (unsigned)(end - at)) return;
        if (last - left == dregs_log.newest) dregs_log_append(at + sizeof(Unit), size - sizeof(Unit));
        at += size;
    }
}

static unsigned room_in(const Quanta* quanta, const Header* packet) {
    return (const unsigned*)packet + LONGEST_PACKET - quanta->words;
}

// Quanta that lie together in the ring, so that one copy will do.
static const void* write_quanta(Quanta* quanta, const unsigned* from, const unsigned* end) {
    return (unsigned*)memcpy(quanta->words, from, end - from) + (end - from);
}

const void* dregs_log_write_latest(Quanta* quanta, const Header* packet) {
    const unsigned room = room_in(quanta, packet), held = dregs_log.newest + 1 - dregs_log.oldest;
    const unsigned* from = unused;
    unsigned count = 0;
    for (; count < QUANTA_IN_A_TICK && count < held && from != ring; ++count) {
        const unsigned* earlier = entry(dregs_log.newest - count);
        if ((unsigned)(unused - earlier) > room) break;
        from = earlier;
    }
    quanta->count.low = count;
    return write_quanta(quanta, from, unused);
}

void dregs_repair_from(unsigned quantum) {
    if (!repairing || is_after(next_repair, quantum)) next_repair = quantum;
    repairing = true;
}

void dregs_send_repair(void) {
    if (!repairing || !dregs_may_send_bulk()) return;
    if (is_after(dregs_log.oldest, next_repair)) next_repair = dregs_log.oldest;
    repairing = !is_after(next_repair, dregs_log.newest);
    if (!repairing) return;
    Repair* repair = dregs_begin_packet(REPAIR, DREGS_ADDRESS, 0);
    const unsigned *from = entry(next_repair), *end = from, room = room_in(&repair->quanta, &repair->header);
    while (next_repair != dregs_log.newest + 1 && entry(next_repair) == end && end - from + words_in(end) <= room) {
        end += words_in(end);
        ++repair->quanta.count.low;
        repair->header.quantum.low = next_repair++;
    }
    dregs_send(write_quanta(&repair->quanta, from, end));
    repairing = next_repair != dregs_log.newest + 1;
}
