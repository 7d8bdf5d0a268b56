// When the Arbiter falls silent, the first site to notice claims its office. The others answer with how many quanta
// they hold, and the claimant fetches any that it lacks before it makes a new one. So no site has to take anything
// back.
#include <dregs/internal.h>

enum {
    CLAIM_PAUSE = 3,
    TIME_FOR_ANSWERS = 30,
    LONGEST_CLAIM = 45,
    CLAIM_RESPECTED = 30,
    STRANGER_REMEMBERED = 30,
    ANSWER_TURN = TICKS_PER_SECOND / 800
};

static struct {
    unsigned began, sent;
    unsigned best, source;  // The newest quantum that any site holds, and its host.
    unsigned ticks;         // From the old Arbiter, since the claim began.
} claim;

static struct {
    unsigned host;  // Or 0, when it has been answered.
    unsigned heard;
    unsigned heard_tick;
} claimant;

static void begin_claim(void) {
    dregs_take_role(CLAIMANT);
    claim.ticks = 0;
    claim.began = dregs_now;
    claim.sent = dregs_now - CLAIM_PAUSE;
    claim.best = dregs_log.newest;
}

static bool lacks_quanta(void) { return is_after(claim.best, dregs_log.newest); }

static void press_claim(void) {
    if (time_since(claim.sent) < CLAIM_PAUSE) return;
    claim.sent = dregs_now;
    Claim* packet = dregs_begin_packet(CLAIM, DREGS_ADDRESS, dregs_log.newest);
    packet->source.low = lacks_quanta() ? claim.source : 0;
    dregs_send(packet + 1);
}

static void answer_in_turn(void) {
    if ((unsigned)clock_ticks() - claimant.heard_tick < dregs_me * ANSWER_TURN) return;
    const Header* answer = dregs_begin_packet(ANSWER, claimant.host, dregs_log.newest);
    dregs_send(answer + 1);
    claimant.host = 0;
}

void dregs_watch_arbiter(void) {
    if (claimant.host != 0) answer_in_turn();
    if (time_since(dregs_link.heard) < SILENCE && dregs_link.role == MEMBER) return;
    if (time_since(dregs_link.stranger) < STRANGER_REMEMBERED) {
        dregs_seek();
    } else if (dregs_link.role == CLAIMANT) {
        press_claim();
    } else if (time_since(dregs_link.heard) >= SILENCE + dregs_me && time_since(claimant.heard) >= CLAIM_RESPECTED) {
        begin_claim();
    }
}

void dregs_hear_claim(const Claim* packet) {
    const unsigned host = source_of(&packet->header);
    if (dregs_link.role == CLAIMANT && host >= dregs_host) return;
    dregs_take_role(MEMBER);
    claimant.host = host;
    claimant.heard = dregs_now;
    claimant.heard_tick = clock_ticks();
    if (packet->source.low == dregs_host) dregs_repair_from(packet->header.quantum.low + 1);
}

// A newcomer that hears no tick would begin a game of its own.
void dregs_answer_seeker(void) {
    if (claimant.host != 0) return;
    claimant.host = DREGS_ADDRESS;
    claimant.heard_tick = clock_ticks();
}

void dregs_hear_answer(const Header* answer) {
    if (is_after(claim.best, answer->quantum.low)) return;
    claim.best = answer->quantum.low;
    claim.source = source_of(answer);
}

// One tick may only have been delayed.
void dregs_doubt_claim(void) {
    if (++claim.ticks > 1) dregs_take_role(MEMBER);
}

bool dregs_is_elected(void) {
    return dregs_link.role == CLAIMANT &&
           time_since(claim.began) >= (lacks_quanta() ? LONGEST_CLAIM : TIME_FOR_ANSWERS);
}
