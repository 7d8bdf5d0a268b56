#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/files.hpp"

// What the assembler and the compiler share in reading source text.
namespace alto::toolchain {

inline constexpr std::size_t largest_source = 32 * mebibyte;

// "FILE:LINE:COLUMN: message", then the line with a caret under the column. Columns count from 1.
Error source_error(std::string_view file, int line, int column, std::string_view line_text, std::string_view message);

// Takes one character, or one of C's escape sequences, from the front of `text`. Nothing if the escape is not valid.
std::optional<unsigned> take_character(std::string_view& text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || is_digit(c);
}

// The length of the quoted text that `text` begins with, quotes included; 0 if the line ends first.
std::size_t quoted_length(std::string_view text);

// Takes a decimal, octal (0), hexadecimal (0x) or binary (0b) number. Nothing if there is none, or it passes 32 bits.
std::optional<std::uint32_t> take_number(std::string_view& text);

}  // namespace alto::toolchain
