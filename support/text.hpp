#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace alto {

// The text without a byte-order mark, and with LF for every CR or CRLF. Throws Error, under `name`, if it is not text.
std::string plain_text(std::string_view bytes, std::string_view name);

std::string read_text_file(const Path& path, std::size_t limit);

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// With ? for each control character but tab, since those would act on the user's terminal.
std::string without_controls(std::string_view text);

// In UTF-8.
constexpr bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);

}  // namespace alto
