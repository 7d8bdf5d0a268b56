#include "emulator/ui/runner.hpp"

namespace alto::ui {

void Runner::run(HostClock::time_point deadline) {
    if (paused_) return;
    const HostClock::time_point start = HostClock::now();
    const Cycle before = session_.lab().now();
    if (!pace_) pace_ = Pace{{speed_, before, start}, before, start};
    if (const Seconds span = start - pace_->measuring_since; span >= Seconds{1}) {
        pace_ = Pace{pace_->pacer, before, start, Seconds(before - pace_->measuring_from) / span};
    }

    advance(pace_->pacer.target(before, start), deadline);
}

void Runner::run_for(Cycles time) {
    if (!paused_) advance(session_.lab().now() + time, HostClock::time_point::max());
}

void Runner::advance(Cycle target, HostClock::time_point deadline) {
    do {
        session_.advance_towards(target);
    } while (session_.lab().now() < target && !session_.finished() && !session_.trouble() &&
             HostClock::now() < deadline);
    if (session_.trouble()) restart();
}

void Runner::set_speed(lab::Speed speed) {
    speed_ = speed;
    restart();
}

void Runner::set_paused(bool paused) {
    paused_ = paused;
    restart();
}

}  // namespace alto::ui
