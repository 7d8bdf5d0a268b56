#pragma once

#include <optional>
#include <string>

#include "microcode/names.hpp"

namespace alto::mu {

// One statement, such as "L_ AC0-1, BUS=0, :More;", that assembles to exactly this word. The task (0 to 017) decides
// what F1, F2 and BS are called. NEXT is left out if it is `following`.
std::string disassemble(Microinstruction word, unsigned task, const Names& names,
                        std::optional<MicroAddress> following = std::nullopt);

}  // namespace alto::mu
