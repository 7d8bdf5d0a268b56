#include <alto/clock.h>
#include <alto/interrupts.h>
#include <internal/machine.h>

// In field_interrupts.asm.
void __clock_interrupt(void);
extern volatile unsigned __fields, __field_began;

static bool counting;

static inline void start_counting(void) {
    if (counting) return;
    counting = true;
    interrupt_each_field(CHANNEL_CLOCK, __clock_interrupt);
}

unsigned field_count(void) {
    start_counting();
    return __fields;
}

void wait_until(unsigned field) {
    heartbeat();
    start_counting();
    while ((int)(__fields - field) < 0) heartbeat();
}

void wait_fields(int count) { wait_until(field_count() + count); }

void wait_field(void) { wait_fields(1); }

unsigned long clock_ticks(void) {
    const unsigned long parts = __read_clock();
    return parts >> 16 << 10 | ((unsigned)parts >> 2 & 1023);
}

int scan_line(void) {
    if (field_count() == 0) wait_field();
    const unsigned began = __field_began;
    const int lines = ((unsigned)__read_clock() >> 2) - (began >> 2) & 1023;
    return lines < LINES_PER_FIELD ? lines : 0;
}

bool timer_due(Timer* timer) {
    heartbeat();
    const unsigned now = field_count();
    if (!timer->running) {
        timer->running = true;
        timer->next = now;
    }
    // `next` is never more than a period ahead, so anything else is the past, however distant.
    const unsigned ahead = timer->next - now;
    if (ahead != 0 && ahead <= timer->period) return false;
    const unsigned late = -ahead;
    timer->next = now + timer->period - (late < timer->period ? late : late % timer->period);
    return true;
}
