#include "emulator/ui/runner.hpp"

#include "emulator/debugger/debugger.hpp"

namespace alto::ui {

using DebuggerState = debugger::Debugger::State;

bool Runner::paused() const { return debugger_ == nullptr ? paused_ : debugger_->state() == DebuggerState::stopped; }

void Runner::run(HostClock::time_point deadline) {
    if (paused()) return restart();
    const HostClock::time_point start = HostClock::now();
    const Cycle before = session_.lab().now();
    if (!pace_) pace_ = Pace{{speed_, before, start}, before, start};
    if (const Seconds span = start - pace_->measuring_since; span >= Seconds{1}) {
        pace_ = Pace{pace_->pacer, before, start, Seconds(before - pace_->measuring_from) / span};
    }

    advance(pace_->pacer.target(before, start), deadline);
}

void Runner::run_for(Cycles time) {
    if (!paused()) advance(session_.lab().now() + time, HostClock::time_point::max());
}

// Returns whether there is more to do at once.
bool Runner::step_towards(Cycle target) {
    if (debugger_ != nullptr) {
        const bool jumping = debugger_->state() != DebuggerState::running;
        const bool more = debugger_->advance_towards(target);
        if (jumping) restart();
        stopped_by_itself_ = paused();
        return more && !(jumping && debugger_->state() == DebuggerState::running);
    }
    session_.advance_towards(target);
    return session_.lab().now() < target && !session_.finished() && !session_.trouble();
}

void Runner::advance(Cycle target, HostClock::time_point deadline) {
    while (step_towards(target) && HostClock::now() < deadline) continue;
    if (session_.trouble()) restart();
}

void Runner::redraw(std::size_t machine) {
    if (debugger_ != nullptr && paused()) debugger_->select(machine);
}

void Runner::set_speed(lab::Speed speed) {
    speed_ = speed;
    restart();
}

void Runner::set_paused(bool paused) {
    if (debugger_ != nullptr) paused ? debugger_->stop() : debugger_->resume();
    paused_ = paused;
    restart();
}

}  // namespace alto::ui
