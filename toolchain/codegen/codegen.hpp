#pragma once

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain {

// Nova code and its debug information, for an optimised function.
Section generate_code(ir::Function function);

}  // namespace alto::toolchain
