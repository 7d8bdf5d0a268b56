#pragma once

#include "emulator/lab/lab.hpp"
#include "emulator/ui/kiosk/config.hpp"

namespace alto::kiosk {

// Whether the pack in drive 0 holds a program from our toolchain.
bool has_our_program(const Machine& machine);

// Zero until such a program has first shown that it is alive.
Word heartbeat_of(const Machine& machine);

bool display_is_on(const Machine& machine);

// Tells when an exhibit has stopped working. A program with a heartbeat must keep it going, on every machine. Any
// other must keep its display on, and show some change when keys are pressed again and again.
class HangWatch {
public:
    HangWatch() = default;
    explicit HangWatch(const lab::Lab& lab);

    void note_press() { ++presses_; }
    bool has_hung(const lab::Lab& lab, const Timers& timers);

private:
    struct Pulse {
        std::size_t machine = 0;
        Word value = 0;
        Cycle changed;  // By the machine's own clock, which stops when it does.
    };

    bool is_unresponsive(const lab::Seat& seat, const Timers& timers);

    std::vector<Pulse> pulses_;
    decltype(Picture::rows) last_picture_{};
    int presses_ = 0;  // Since the picture changed.
    Cycle last_alive_;
};

}  // namespace alto::kiosk
