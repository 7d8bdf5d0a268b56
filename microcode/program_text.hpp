#pragma once

#include <string>
#include <string_view>

#include "microcode/program.hpp"

namespace alto::mu {

// How every text from disassemble_program starts.
inline constexpr std::string_view disassembly_heading = "; Disassembled by alto mu";

// A source file that assembles to the same words at the same addresses, using the program's symbols.
std::string disassemble_program(const Program& program, unsigned task = 0);

// One line for each constant that the program expects and the PROM does not hold.
std::vector<std::string> unmet_constants(const Program& program);

}  // namespace alto::mu
