#pragma once

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain {

// Nova code and its debug information, for a function that has left SSA form.
Section generate_code(ir::Function function);

}  // namespace alto::toolchain
