#pragma once

#include "microcode/microinstruction.hpp"

namespace alto {

// The constant PROM of every Alto. Programs compare it with what their microcode was assembled for.
const ConstantMemory& standard_constants();

}  // namespace alto
