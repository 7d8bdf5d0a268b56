#pragma once

#include <functional>
#include <optional>
#include <string>

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain::host {

// What the symbols of a function's object are on the host.
struct Names {
    std::function<Word(int symbol)> address;
    std::function<std::optional<std::string>(int symbol)> function;  // Nothing if the symbol is not one.
};

// The body of a FUNCTION, in the terms of prelude.c.
std::string write_function(const ir::Function& function, const Names& names);

}  // namespace alto::toolchain::host
