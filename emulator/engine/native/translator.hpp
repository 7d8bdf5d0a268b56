#pragma once

#include "emulator/engine/native/run.hpp"

namespace alto::native {

// Follows the running task's microcode from `entry`, which is where the machine stands, taking at each branch the way
// that the machine's present state suggests. The trace is right for any state that fits the entry.
void translate(Run& run, const Entry& entry, Trace& trace);

}  // namespace alto::native
