#include <alto/clock.h>
#include <time.h>

_Static_assert(CLOCKS_PER_SEC == TICKS_PER_SECOND, "clock() counts the hardware's ticks");

clock_t clock(void) {
    static clock_t total;
    return total += (clock_ticks() - total) & TICK_MASK;
}

time_t time(time_t* copy) {
    const time_t now = __parameters.seed + clock() / CLOCKS_PER_SEC;
    if (copy != NULL) *copy = now;
    return now;
}
