#pragma once

#include <string>

#include "microcode/assembler.hpp"

namespace alto::mu {

// Each source line beside its address, word and fields; then the labels, and the words that are still free.
std::string listing(const Assembly& assembly);

}  // namespace alto::mu
