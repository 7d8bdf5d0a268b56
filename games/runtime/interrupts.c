#include <alto/interrupts.h>
#include <internal/machine.h>

#define field_channels WORD_AT(0421)
#define timer_channels WORD_AT(0423)
#define waiting_channels WORD_AT(0452)
#define active_channels WORD_AT(0453)
#define handlers ((InterruptHandler*)0501)

static inline unsigned mask_of(int channel) { return __bits[15 - channel]; }

void interrupt_attach(int channel, InterruptHandler handler) {
    interrupts_off();
    handlers[channel] = handler;
    waiting_channels &= ~mask_of(channel);
    active_channels |= mask_of(channel);
    interrupts_restore(true);
}

void interrupt_each_field(int channel, InterruptHandler handler) {
    interrupt_attach(channel, handler);
    field_channels |= mask_of(channel);
}

void interrupt_detach(int channel) {
    const bool were_on = interrupts_off();
    field_channels &= ~mask_of(channel);
    active_channels &= ~mask_of(channel);
    interrupts_restore(were_on);
}

void interrupt_after(int channel, unsigned ticks) {
    const bool were_on = interrupts_off();
    timer_channels = mask_of(channel);
    __start_timer(ticks << 2);
    interrupts_restore(were_on);
}
