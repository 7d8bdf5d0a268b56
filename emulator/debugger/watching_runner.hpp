#pragma once

#include <functional>

#include "emulator/debugger/history.hpp"

namespace alto::debugger {

enum class Verdict : std::uint8_t {
    nothing,
    touched,  // Something of interest, so there may soon be more.
    halt,
};

// What to look out for while a lab runs.
struct Watch {
    std::vector<std::size_t> machines;  // Those to look at. The others may lag meanwhile.

    // Cycles that touch none of these may be passed over. Without them, every cycle is looked at.
    std::function<std::shared_ptr<const Tripwires>()> wires;

    // Before a cycle runs.
    std::function<Verdict()> look;

    // If given, it has each event on the cable in the cycle in which that ends.
    std::function<Verdict(const lab::CableEvent&)> hear;
};

// Runs a lab at full speed until a wire is touched, goes back to that cycle, and goes on a cycle at a time for as long
// as there is something to see. Nothing leaves the lab before it is sure to stand, so a halt is exact outside too.
class WatchingRunner : public lab::Runner {
public:
    explicit WatchingRunner(History& history) : history_(history) {}

    // It starts by looking at every cycle, which is quicker than laying wires if the halt is near.
    void watch(Watch watch, Cycles closely_for = {});

    bool halted() const { return halted_; }

    // As far towards `until` as takes a few milliseconds.
    Cycle end_of_slice(Cycle until) const;

    void advance(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until, lab::Outside& outside) override;

private:
    bool looks_closely() const { return !watch_.wires || history_.now() < close_until_; }
    Cycles stretch() const;
    void run_quickly(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until, lab::Outside& outside);
    void run_closely(std::vector<lab::Seat>& seats, ethernet::Cable& cable, Cycle until, lab::Outside& outside);
    void heed(Verdict verdict, Cycle now);

    History& history_;
    Watch watch_;
    bool halted_ = false;
    Cycle close_until_;
    Cycle last_touch_;
    Cycles last_gap_{};
    Engine stepper_{EngineKind::reference};
    lab::Traffic traffic_;
};

}  // namespace alto::debugger
