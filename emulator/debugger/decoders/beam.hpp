#pragma once

#include <optional>

#include "emulator/machine/machine.hpp"

namespace alto::debugger {

// Where the display is in its scan.
struct Beam {
    bool even_field = true;
    int line = 0;   // Of the field.
    int cycle = 0;  // Of the line.

    // On the screen, and negative in blanking.
    int x() const;
    int y() const;

    // When the beam last passed that line and cycle of a field, or is about to. Nothing if that field had no such line.
    std::optional<Cycles> time_since(int past_line, int past_cycle) const;
};

Beam beam_of(const Machine& machine);

}  // namespace alto::debugger
