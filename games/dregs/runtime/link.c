// Which Arbiter this site follows, and what becomes of each packet.
#include <dregs/internal.h>

enum {
    SHORT_SILENCE = 12,   // Enough to follow the Arbiter's successor.
    SEEKER_LOYALTY = 30,  // A seeker that hears two Arbiters keeps to one.
    TIME_TO_AGREE = 90,   // For the Arbiter to learn that a new state is right.
    FARTHEST_TICK = 200   // In quanta.
};

Link dregs_link;

// With one address the microcode drops the other sites' reports at no cost.
void dregs_take_role(Role role) {
    dregs_link.role = role;
    if (role >= CLAIMANT) {
        ether_listen(dregs_host);
    } else {
        ether_ignore(dregs_host);
    }
}

static bool is_told_diverged(const Tick* tick) {
    return tick->diverged != 0 && dregs_me != DREGS_NOBODY && (tick->diverged >> dregs_me & 1) != 0 &&
           time_since(dregs_link.installed) > TIME_TO_AGREE;
}

static void follow(const Tick* tick, const unsigned* end) {
    const unsigned quantum = tick->header.quantum.low;
    const int progress = quantum - dregs_link.announced;
    if (progress < 0) return;
    dregs_link.heard = dregs_now;
    if (progress > 0) {
        dregs_link.announced = quantum;
        dregs_schedule_report();
        dregs_link.began = clock_ticks();
    }
    if (dregs_link.role == CLAIMANT) dregs_doubt_claim();
    if (progress > FARTHEST_TICK || is_after(tick->oldest.low, dregs_log.newest + 1)) {
        dregs_seek();
    } else if (is_told_diverged(tick)) {
        dregs_resynchronize();
    } else {
        dregs_log_read(&tick->quanta, quantum, end);
    }
}

// Only a site that has run nothing that the successor did not inherit can carry on without a new state.
static bool is_successor(const Tick* tick) {
    return tick->parent == dregs_link.reign && is_after(tick->start.low, dregs_log.newest) &&
           time_since(dregs_link.heard) >= SHORT_SILENCE;
}

static void hear_tick(const Tick* tick, const unsigned* end) {
    const bool is_ours = tick->header.reign == dregs_link.reign;
    if (dregs_link.role == ARBITER) {
        if (arbiter_of(tick->header.reign) != dregs_host) dregs_hear_rival(tick);
    } else if (dregs_link.role == SEEKER) {
        dregs_expect_game();
        if (!is_ours && dregs_link.reign != 0 && time_since(dregs_link.heard) < SEEKER_LOYALTY) return;
        dregs_link.reign = tick->header.reign;
        dregs_link.heard = dregs_now;
    } else if (is_ours) {
        follow(tick, end);
    } else if (is_successor(tick)) {
        dregs_take_role(MEMBER);
        dregs_link.reign = tick->header.reign;
        dregs_link.announced = dregs_log.newest;
        follow(tick, end);
    } else if (tick->parent == dregs_link.reign || tick->live.low >= dregs_site_count) {
        dregs_link.stranger = dregs_now;
    }
}

static void hear(const Header* header, unsigned length) {
    static const unsigned shortest[] = {
        [TICK] = sizeof(Tick) - 1, [REPAIR] = sizeof(Repair) - 1, [REPORT] = sizeof(Report), [CLAIM] = sizeof(Claim),
        [ANSWER] = sizeof(Header), [SEEK] = sizeof(Seek),         [PIECE] = sizeof(Piece),   [ENTER] = sizeof(Enter)};
    const unsigned kind = header->kind.low;
    if (header->type != DREGS_PACKET_TYPE || header->signature != dregs_game.signature ||
        header->version.low != DREGS_VERSION || kind > ENTER || length < shortest[kind])
        return;
    const unsigned* end = (const unsigned*)header + length;
    const Role role = dregs_link.role;
    if (kind == TICK) {
        hear_tick((const Tick*)header, end);
    } else if (kind == SEEK) {
        if (role == MEMBER && time_since(dregs_link.heard) >= SHORT_SILENCE) dregs_answer_seeker();
        dregs_hear_seek((const Seek*)header);
    } else if ((kind == CLAIM || kind == ANSWER) && role == SEEKER) {
        dregs_expect_game();
    } else if (header->reign != dregs_link.reign) {
        return;
    } else if (role == ARBITER) {
        if (kind == REPORT) dregs_hear_report((const Report*)header, end);
        if (kind == ENTER) dregs_hear_enter((const Enter*)header);
    } else if (role == SEEKER) {
        if (kind == PIECE) dregs_hear_piece((const Piece*)header, end);
    } else {
        if (kind == REPAIR) dregs_log_read(&((const Repair*)header)->quanta, header->quantum.low, end);
        if (kind == CLAIM) dregs_hear_claim((const Claim*)header);
        if (kind == ANSWER) dregs_hear_answer(header);
    }
}

void dregs_poll(void) {
    dregs_now = field_count();
    // A flood must not keep the site from its game.
    for (unsigned count = 0; count < DREGS_SITES; ++count) {
        const Packet* packet = ether_receive();
        if (!packet) break;
        hear((const Header*)packet->words, packet->length);
    }
    if (dregs_link.role == SEEKER) {
        dregs_keep_seeking();
        return;
    }
    if (dregs_link.role == ARBITER) {
        dregs_arbitrate();
    } else {
        dregs_watch_arbiter();
    }
    dregs_send_repair();
}
