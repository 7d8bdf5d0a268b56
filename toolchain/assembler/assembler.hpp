#pragma once

#include <string_view>

#include "toolchain/object/object.hpp"

namespace alto::toolchain {

// Assembles the language of docs/assembler.md. Throws Error at the first fault, under `name`.
Object assemble(std::string_view source, std::string_view name);

}  // namespace alto::toolchain
