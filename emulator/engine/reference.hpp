#pragma once

#include "emulator/machine/machine.hpp"

namespace alto {

// The reference engine: runs one microcycle at a time until `machine.now` is `until`, or the guest makes a host call.
// One long run and many short ones end in the same state.
void run_reference(Machine& machine, Outputs& outputs, Cycle until);

}  // namespace alto
