#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/word.hpp"

// Alto files hold the high byte of a word first, and the high word of a microinstruction.
namespace alto::mu {

inline void append_word(std::string& bytes, unsigned value) {
    bytes += static_cast<char>(value >> 8);
    bytes += static_cast<char>(value);
}

inline void append_double_word(std::string& bytes, std::uint32_t value) {
    append_word(bytes, value >> 16);
    append_word(bytes, value);
}

inline Word word_at(std::string_view bytes, std::size_t index) {
    return word(static_cast<std::uint8_t>(bytes[2 * index]) << 8 | static_cast<std::uint8_t>(bytes[2 * index + 1]));
}

}  // namespace alto::mu
