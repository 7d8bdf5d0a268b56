#pragma once

#include "emulator/engine/native/run.hpp"

namespace alto::native {

// By the address of the instruction after a two-way branch: the modifier that it has been found to get most often.
using Habits = std::array<std::optional<Word>, bank_words>;

// Follows the running task's microcode from `entry`, which is where the machine stands, taking at each branch its
// habitual way, or else the one that the machine's present state suggests.
// The trace is right for any state that fits the entry.
void translate(Run& run, const Entry& entry, const Habits& habits, Trace& trace);

}  // namespace alto::native
