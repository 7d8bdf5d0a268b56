// The Alto's 15 interrupt channels. The lowest goes first, and handlers do not interrupt each other.
// Only what says so may be called from a handler: the rest of the runtime is for the main program.
#pragma once

#include <stdbool.h>

enum {
    CHANNEL_PARITY,
    CHANNEL_ETHERNET,
    CHANNEL_CLOCK,
    CHANNEL_KEYBOARD,
    CHANNEL_MOUSE,
    CHANNEL_FREE  // This one and those up to 14 are the program's.
};

// A function declared `void __interrupt name(void)`.
typedef void (*InterruptHandler)(void);

// Both turn interrupts on. The second also has the display raise the channel at the start of each field.
void interrupt_attach(int channel, InterruptHandler handler);
void interrupt_each_field(int channel, InterruptHandler handler);
void interrupt_detach(int channel);

// Has the interval timer raise an attached channel once, after 4 to 1023 ticks of 38.1 microseconds. There is one
// such timer. A handler may call this.
void interrupt_after(int channel, unsigned ticks);

// Around what must not be interrupted: `bool were_on = interrupts_off(); ... interrupts_restore(were_on);`.
// Keep it short, since the Ethernet is deaf from the end of a packet until its handler runs. A handler may call these.
bool interrupts_off(void);
void interrupts_restore(bool were_on);
