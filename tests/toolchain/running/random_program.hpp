#pragma once

#include <string>

namespace alto::toolchain {

// C text with `count` cases in it, as programs/cases.h has them. Every operation is narrowed and every division
// guarded, so that the width of int does not matter.
std::string random_cases(unsigned seed, int count);

}  // namespace alto::toolchain
