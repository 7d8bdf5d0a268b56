// The Alto has no calendar, so both count from power-on. They need a call at least every 42 minutes to keep count,
// and wrap after 45 hours.
#pragma once

#include <stddef.h>

typedef unsigned long clock_t;
typedef long time_t;

#define CLOCKS_PER_SEC 26250UL

clock_t clock(void);

// In seconds, plus the parameter block's seed: `alto run --seed N` is what makes `srand(time(NULL))` differ.
time_t time(time_t* copy);
