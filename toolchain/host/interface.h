// What a translated program and the code that hosts it agree on. The host's C and C++ compilers both read this, and so
// does ours, for the twins.
#pragma once

// What the twins ask of the host, through `__host(request, a, b)`.
enum HostRequest {
    host_steps_spent,       // Not the twins': `steps` has run out.
    host_wild_call,         // Nor this: there is no function at `a`.
    host_allow_interrupts,  // If `a`. Answers whether they were allowed before.
    host_start_io,          // SIO, with `a`.
    host_read_clock,        // Answers as RCLK does.
    host_start_timer,       // For `a` ticks.
    host_send,              // The `b` words at `a`.
    host_is_sending,
    host_receive,  // Up to `b` words, to `a`. Answers with their number, which is 0 if no packet has come.
};

#ifndef __ALTO__
struct HostLink {
    unsigned short* memory;  // 65,536 words.
    int steps;               // Each call and each turn of a loop takes one.
    unsigned (*serve)(struct HostLink* link, unsigned request, unsigned a, unsigned b);
    void* owner;
};
#endif
