// Instructions that C has no words for, in machine.asm and arithmetic.asm.
#pragma once

#define WORD_AT(address) (*(volatile unsigned*)(address))
#define FIRST_BAND (*(struct Band* volatile*)0420)

unsigned __start_io(unsigned command);
unsigned long __read_clock(void);  // The high part; then R37, which has the low ten bits two places up.
void __start_timer(unsigned four_times_ticks);

// The quotient must fit a word.
unsigned long __divide_step(unsigned long dividend, unsigned divisor);
static inline unsigned short_quotient(unsigned long dividend, unsigned divisor) {
    return (unsigned)__divide_step(dividend, divisor);
}

static inline unsigned magnitude(int x) { return x < 0 ? -x : x; }

extern const unsigned __bits[16];  // From the leftmost.
