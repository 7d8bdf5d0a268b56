#pragma once

#include "emulator/debugger/breakpoints.hpp"
#include "emulator/debugger/goals.hpp"

namespace alto::debugger {

// A move through time that may take long, done a few milliseconds at a time.
class Journey {
public:
    virtual ~Journey() = default;

    // Returns false once it is over, having said why.
    virtual bool advance(Cycle target) = 0;

    // It will not be finished. A search goes back to where it began.
    virtual void abandon() {}

    // Whether it keeps to the front end's pace, and goes on while the lab is changed.
    virtual bool is_free_run() const { return false; }
    virtual bool ends_by(Cycle /*moment*/) const { return false; }
};

// Most steps end within this, so it is looked at cycle by cycle before any wires are laid.
inline constexpr Cycles usual_step{20'000};

// Gives the wires of a goal and of breakpoints together, laying them at the first call. Empty if the goal has none.
std::function<std::shared_ptr<const Tripwires>()> wires_for(const Goal& goal, Breakpoints& breakpoints);

// Whether the machine touches one of the goal's wires.
bool touches(const Goal& goal, const Machine& machine);

// Breakpoints stop these, or log.
std::unique_ptr<Journey> run_freely(Workbench& bench, Cycle until);
std::unique_ptr<Journey> run_quickly(Workbench& bench, Cycle until);
std::unique_ptr<Journey> step_forwards(Workbench& bench, Unit unit, std::uint64_t count);

std::unique_ptr<Journey> step_backwards(Workbench& bench, Unit unit, std::uint64_t count);

// To the latest hit of `only`, or else of any breakpoint that is not log-only. Hits are not counted.
std::unique_ptr<Journey> search_backwards(Workbench& bench, std::optional<Rule> only);

}  // namespace alto::debugger
