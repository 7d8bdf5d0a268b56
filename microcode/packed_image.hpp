#pragma once

#include <string>
#include <string_view>

#include "microcode/program.hpp"

namespace alto::mu {

// The form in which Alto programs carry microcode, in big-endian words: a version (0), the constants expected at 1 to
// 377 (0 if unused), and 1024 instructions ready for WRTRAM.
std::string encode_packed_image(const Program& program);

// The image does not say which words are unused, so the result has all 1024. Throws Error, under `name`.
Program decode_packed_image(std::string_view bytes, std::string_view name);

}  // namespace alto::mu
