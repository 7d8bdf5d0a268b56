// Marsaglia's multiply-with-carry generator, whose step is one MUL.
#include <alto/clock.h>
#include <alto/ethernet.h>
#include <alto/random.h>

#define MULTIPLIER 65184U

static unsigned long state;  // The carry, then the last number. Never 0 once seeded.

// The generator is linear, so seeds that are close would otherwise give related sequences.
static unsigned long scramble(unsigned long x) {
    for (int round = 0; round < 3; ++round) x = (x ^ x >> 15) * 0x9E3779B1UL + 1;
    return x ^ x >> 16;
}

void random_seed(unsigned long seed) {
    const unsigned long mixed = scramble(seed);
    const unsigned carry = 1 + (unsigned)(mixed >> 16) % (MULTIPLIER - 2);  // The two ends have states that stick.
    state = (unsigned long)carry << 16 | (unsigned)mixed;
}

unsigned random_word(void) {
    if (state == 0) random_seed((__parameters.seed != 0 ? __parameters.seed : clock_ticks()) << 8 | ether_host());
    state = (unsigned long)(unsigned)state * MULTIPLIER + (unsigned)(state >> 16);
    return state;
}

unsigned random_below(unsigned limit) { return (unsigned long)random_word() * limit >> 16; }

int random_between(int low, int high) {
    const unsigned count = high - low + 1;
    return low + (count == 0 ? random_word() : random_below(count));
}
