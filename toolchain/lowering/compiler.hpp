#pragma once

#include "toolchain/c/syntax_tree.hpp"
#include "toolchain/object/object.hpp"

namespace alto::toolchain {

enum class Optimization : std::uint8_t {
    full,
    for_debugging,  // Every variable is on the stack at all times, and no call is inlined.
};

Object compile(const c::TranslationUnit& unit, Optimization optimization = Optimization::full);

}  // namespace alto::toolchain
