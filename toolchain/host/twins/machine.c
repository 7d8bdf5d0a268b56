// For start.asm, machine.asm, arithmetic.asm, field_interrupts.asm and control_ram.asm.

int main(int, int);
void __keys_moved(void);
extern volatile unsigned __fields, __field_began;

void __exit(int status) {
    __parameters.exit_status = status;
    ++__parameters.finished;
    for (;;) continue;
}

void __start(void) { __exit(main(0, 0)); }

bool interrupts_off(void) { return __host(host_allow_interrupts, false, 0); }

void interrupts_restore(bool were_on) {
    if (were_on) __host(host_allow_interrupts, true, 0);
}

unsigned __start_io(unsigned command) { return __host(host_start_io, command, 0); }

unsigned long __read_clock(void) { return __host(host_read_clock, 0, 0); }

void __start_timer(unsigned four_times_ticks) { __host(host_start_timer, four_times_ticks >> 2 & 1023, 0); }

void* memcpy(void* to, const void* from, size_t size) {
    const char* source = from;
    for (char* target = to; size != 0; --size) *target++ = *source++;
    return to;
}

void* memset(void* to, int value, size_t size) {
    for (char* target = to; size != 0; --size) *target++ = value;
    return to;
}

// DIV changes nothing if the quotient would not fit.
unsigned long __divide_step(unsigned long dividend, unsigned divisor) {
    if (dividend >> 16 >= divisor) return dividend;
    for (int bit = 0; bit < 16; ++bit) {
        const bool carries = dividend >> 31;
        dividend <<= 1;
        if (carries || dividend >> 16 >= divisor) dividend -= ((unsigned long)divisor << 16) - 1;
    }
    return dividend;
}

void __clock_interrupt(void) {
    __field_began = __read_clock();
    ++__fields;
}

void __keyboard_interrupt(void) { __keys_moved(); }

// The host is an Alto with no control RAM, so microcode_load says no.
void __write_ram(unsigned high, unsigned address, unsigned low) {}

unsigned __read_ram(unsigned address) { return 0; }

unsigned microcode_call(unsigned address, unsigned a, unsigned b, unsigned c) { return 0; }
