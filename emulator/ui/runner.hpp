#pragma once

#include <utility>

#include "emulator/lab/pacer.hpp"
#include "emulator/lab/session.hpp"

namespace alto::debugger {
class Debugger;
}

namespace alto::ui {

using HostClock = std::chrono::steady_clock;

// Runs a session at its pace, in the time that a window has between frames.
class Runner {
public:
    Runner(lab::Session& session, lab::Speed speed) : session_(session), speed_(speed) {}

    // From now on the debugger moves the session, so that it keeps history, and a pause is its being stopped.
    void set_debugger(debugger::Debugger& debugger) { debugger_ = &debugger; }

    // Returns when the machines have caught up with the host's clock, or soon after `deadline`.
    void run(HostClock::time_point deadline);

    // At once, unless it is paused.
    void run_for(Cycles time);

    lab::Speed speed() const { return speed_; }
    void set_speed(lab::Speed speed);

    bool paused() const;
    void set_paused(bool paused);

    // Whether the debugger has stopped by itself, as at a breakpoint, since this was last asked.
    bool take_stop() { return std::exchange(stopped_by_itself_, false); }

    // During a pause, has the debugger draw a screen that was not being watched.
    void redraw(std::size_t machine);

    // Call it when the session's clock has jumped.
    void restart() { pace_.reset(); }

    // Over the last second or so, once the machines have run that long.
    std::optional<lab::Speed> measured_speed() const { return pace_ ? pace_->measured : std::nullopt; }

private:
    struct Pace {
        lab::Pacer pacer;
        Cycle measuring_from;
        HostClock::time_point measuring_since;
        std::optional<lab::Speed> measured;
    };

    bool step_towards(Cycle target);
    void advance(Cycle target, HostClock::time_point deadline);

    lab::Session& session_;
    lab::Speed speed_;
    debugger::Debugger* debugger_ = nullptr;
    bool paused_ = false;  // If there is no debugger.
    bool stopped_by_itself_ = false;
    std::optional<Pace> pace_;
};

}  // namespace alto::ui
