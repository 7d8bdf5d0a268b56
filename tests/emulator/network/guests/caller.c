/* Sends packets of many lengths to the mirror, then ROUNDS short ones. Reports how many came back right. */
#include "station.h"

static const unsigned lengths[] = {1, 2, 13, 22, 23, 279, 400, LONGEST};
static unsigned serial;

static int is_reflection(unsigned words) {
    for (unsigned at = 1; at < words; ++at) {
        if (in[at] != ~out[at]) return 0;
    }
    return in[0] >> 8 == self;
}

static int call(unsigned words, unsigned patience) {
    for (unsigned at = 1; at < words; ++at) out[at] = serial += 12345;
    send(MIRROR, words);
    for (unsigned deadline = CLOCK + patience, got; (got = receive(deadline)) != 0;) {
        if (got == words && is_reflection(words)) return 1;
    }
    return 0;
}

int main(void) {
    unsigned right = 0;
    listen_as(0);
    while (!call(3, 5)) {} /* Until the mirror is there. */
    for (unsigned deadline = CLOCK + 5; receive(deadline);) {}

    for (unsigned at = 0; at < sizeof lengths; ++at) right += call(lengths[at], 200);
    for (unsigned round = 0; round < ROUNDS; ++round) right += call(4, 200);
    report(right);
}
