#pragma once

#include <string>
#include <string_view>

#include "microcode/program.hpp"

namespace alto::mu {

// Xerox's "micro binary" file: words, constants and symbols.
std::string encode_mb(const Program& program);

// Throws Error, under `name`, if the bytes are not a whole MB file for an Alto.
Program decode_mb(std::string_view bytes, std::string_view name);

}  // namespace alto::mu
