#pragma once

#include <array>
#include <optional>

#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

namespace alto::debugger {

// For each word of a ROM, the task that seems to run it, going by where the tasks start and may branch. A word that
// only a jump through the bus leads to has none.
std::array<std::optional<Task>, bank_words> tasks_reaching(const MicrocodeBank& words);

}  // namespace alto::debugger
