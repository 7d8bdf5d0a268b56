#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/word.hpp"

// Bytes as the Alto packs them: two to a word, the high one first.
namespace alto::media {

// An odd last byte is followed by a zero.
std::vector<Word> words_of(std::string_view bytes);

std::string bytes_of(std::span<const Word> words);

// Whether the bytes begin as a program built for booting or a saved machine does: with a page of disk loader.
bool is_boot_file(std::string_view bytes);

// A name from a pack or an archive, with %XX for each byte that a terminal would not simply show.
std::string printable(std::string_view name);

}  // namespace alto::media
