#pragma once

#include "emulator/debugger/symbols.hpp"

namespace alto::debugger {

enum class Unit : std::uint8_t { cycle, micro, task, nova, over, out, line, next, scanline, field };
inline constexpr std::array<std::string_view, 10> unit_names{"cycle", "micro", "task", "nova",     "over",
                                                             "out",   "line",  "next", "scanline", "field"};

enum class Direction : std::uint8_t { forwards, backwards };

// A moment at which a step might end.
struct Sighting {
    Cycle time;
    Word pc = 0;
    Word instruction = 0;
    Word previous = 0;  // The instruction before.
    bool follows_call = false;
    bool interrupts_off = false;
    std::uint16_t depth = 0;  // Of the C call stack.
};

// Where a step ends. Time only runs forwards, so a step back collects sightings and then judges them last first.
struct Goal {
    std::function<std::optional<Sighting>(const Machine&)> sight;

    // Has each sighting in the order of travel.
    std::function<bool(const Sighting&)> reached = [](const Sighting& /*sighting*/) { return true; };

    // If there are any, every sighting is of a Nova instruction at one of these.
    std::vector<Breakpoint::Range> addresses;

    // Whether one goal serves for many steps.
    bool repeats = false;
};

// How far a step goes, for the units that the clock alone decides.
std::optional<Cycles> length_of(Unit unit, std::int64_t count, Direction direction, const Machine& machine);

// For the other units. `pc` is that of the Nova instruction under way. Throws Error if the unit needs debug
// information that is not there.
Goal goal_for(Unit unit, Direction direction, const Machine& machine, const Symbols& symbols, Word pc);

}  // namespace alto::debugger
