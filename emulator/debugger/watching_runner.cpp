#include "emulator/debugger/watching_runner.hpp"

#include <algorithm>
#include <cmath>

#include "emulator/lab/lockstep.hpp"

namespace alto::debugger {
namespace {

// Looking at this many cycles costs about as much as going back once.
constexpr Cycles linger{300};

// How far to run on trust. Each stretch costs a still, and a touch costs its stretch over again, so the best length
// is the geometric mean of that first cost and the time between touches.
Cycles stretch_for(Cycles between_touches) {
    constexpr double cycles_per_still = 6000;
    const Cycles mean{std::llround(std::sqrt(cycles_per_still * static_cast<double>(between_touches.count())))};
    return std::clamp(mean, Cycles{4000}, 4 * frame_time);
}

// Keeps what leaves a lab until it is known to stand.
class HeldOutput : public lab::Outside {
public:
    void sector_written(std::size_t machine, const SectorWrite& write) override {
        held_.emplace_back([machine, write](Outside& outside) { outside.sector_written(machine, write); });
    }
    void frame_sent(const ethernet::Frame& frame) override {
        held_.emplace_back([frame](Outside& outside) { outside.frame_sent(frame); });
    }
    void frame_imported(const ethernet::Frame& frame) override {
        held_.emplace_back([frame](Outside& outside) { outside.frame_imported(frame); });
    }
    void cable_used(const lab::CableEvent& event) override {
        first_event_ = std::min(first_event_, event.until);
        held_.emplace_back([event](Outside& outside) { outside.cable_used(event); });
    }

    Cycle first_event() const { return first_event_; }
    void release(Outside& outside) const {
        for (const auto& tell : held_) tell(outside);
    }

private:
    std::vector<std::function<void(Outside&)>> held_;
    Cycle first_event_ = never;
};

class CableEars : public lab::Outside {
public:
    explicit CableEars(std::function<void(const lab::CableEvent&)> hear) : hear_(std::move(hear)) {}
    void cable_used(const lab::CableEvent& event) override { hear_(event); }

private:
    std::function<void(const lab::CableEvent&)> hear_;
};

// A guest's call is an event for the lab to handle.
Cycle end_of_run(const std::vector<lab::Seat>& seats, Cycle until) {
    for (const lab::Seat& seat : seats) until = std::min(until, seat.call_due());
    return until;
}

}  // namespace

void WatchingRunner::watch(Watch watch, Cycles closely_for) {
    watch_ = std::move(watch);
    halted_ = false;
    close_until_ = history_.now() + closely_for;
    last_touch_ = history_.now();
    last_gap_ = frame_time;
}

Cycles WatchingRunner::stretch() const { return stretch_for(std::max(last_gap_, history_.now() - last_touch_)); }

Cycle WatchingRunner::end_of_slice(Cycle until) const {
    const Cycles work = looks_closely() ? frame_time / 2 : 4 * stretch();
    return std::min(until, history_.now() + work / std::ssize(history_.lab().seats()));
}

void WatchingRunner::advance(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until,
                             lab::Outside& outside) {
    if (halted_) return;
    for (const lab::Seat& seat : seats) until = std::min(until, seat.next_event());  // A key is down before the look.
    const Cycle from = history_.now();
    if (!looks_closely()) run_quickly(seats, cable, until, outside);
    if (history_.now() == from) run_closely(seats, cable, until, outside);
}

void WatchingRunner::run_quickly(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until,
                                 lab::Outside& outside) {
    const Still start = history_.camera().take();
    const Cycle end = std::min(until, start.time + stretch());
    const std::shared_ptr<const Tripwires> wires = watch_.wires();
    for (const std::size_t machine : watch_.machines) seats[machine].set_tripwires(wires);

    HeldOutput held;
    Cycle touch = never;
    while (touch == never && history_.now() < end_of_run(seats, end)) {
        history_.runner().advance(seats, cable, end, held);
        for (const std::size_t machine : watch_.machines) touch = std::min(touch, seats[machine].tripped());
        if (watch_.hear && held.first_event() != never) touch = std::min(touch, held.first_event() - Cycles{1});
    }
    for (const std::size_t machine : watch_.machines) seats[machine].set_tripwires(nullptr);

    if (touch == never) return held.release(outside);

    history_.camera().put_back(start);
    while (history_.now() < touch) history_.runner().advance(seats, cable, touch, outside);
    close_until_ = touch + Cycles{1};
    last_gap_ = touch - std::exchange(last_touch_, touch);
}

// As in lockstep, no machine can affect another before the cable's next boundary. So the one that is looked at runs
// first, and the rest follow as far as it went.
void WatchingRunner::run_closely(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until,
                                 lab::Outside& outside) {
    const Cycle from = history_.now();
    const bool together = watch_.machines.size() != 1 || watch_.hear;
    const Cycle end = together ? from + Cycles{1} : std::min(until, lab::next_meeting(seats, cable, linger));

    lab::Seat& first = seats[together ? 0 : watch_.machines.front()];
    while (first.now() < std::min(end, first.call_due())) {
        heed(watch_.look(), first.now());
        if (halted_) break;
        first.run_until(first.now() + Cycles{1}, stepper_);
    }
    const Cycle reached = first.now();
    if (reached == from) return;
    for (lab::Seat& seat : seats) seat.run_until(reached, stepper_);
    if (!watch_.hear) return traffic_.exchange(seats, cable, from, outside);

    HeldOutput held;
    traffic_.exchange(seats, cable, from, held);
    held.release(outside);
    CableEars ears([&](const lab::CableEvent& event) { heed(watch_.hear(event), reached); });
    held.release(ears);
}

void WatchingRunner::heed(Verdict verdict, Cycle now) {
    if (verdict == Verdict::touched) close_until_ = std::max(close_until_, now + linger);
    halted_ |= verdict == Verdict::halt;
}

}  // namespace alto::debugger
