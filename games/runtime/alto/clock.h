// Time, and the heartbeat. Nothing here needs starting.
#pragma once

#include <alto/parameters.h>
#include <stdbool.h>

enum { FIELDS_PER_SECOND = 60, TICKS_PER_SECOND = 26250 };

// Tells a kiosk that the program is alive. No interrupt does this, so it stops when the main program hangs.
// wait_field, wait_until, wait_fields, timer_due, display_wait and the input functions of stdio.h all call it.
static inline void heartbeat(void) { ++__parameters.heartbeat; }

// Fields of the display since the first call. It wraps after 18 minutes, so compare by subtracting.
unsigned field_count(void);

void wait_field(void);            // Until the next field starts.
void wait_until(unsigned field);  // Until field_count() has reached this. Returns at once if it is past.
void wait_fields(int count);

// Scan lines (38.1 microseconds) by the hardware's clock, which needs no interrupt. It wraps after 42 minutes,
// at 2^26: the difference of two readings is (later - earlier) & TICK_MASK.
#define TICK_MASK 0x3FFFFFFUL
unsigned long clock_ticks(void);

// Scan lines since this field began, to within a few. Row y of the screen is shown in line FIRST_VISIBLE_LINE + y / 2.
enum { FIRST_VISIBLE_LINE = 33, LINES_PER_FIELD = 438 };
int scan_line(void);

// Something to be done every `period` fields: `static Timer tick = {36}; ... if (timer_due(&tick)) ...`.
// It is due at the first call, and keeps its rate without drifting. Periods that were missed altogether are dropped.
typedef struct {
    int period;
    unsigned next;
    bool running;
} Timer;

bool timer_due(Timer* timer);
