#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/word.hpp"

// The Alto puts the high byte first: in files, on the cable, and so on the networks that the cable is bridged to.
namespace alto {

// Appends the low `size` bytes of `value`.
inline void put_number(std::string& bytes, std::uint64_t value, int size) {
    while (--size >= 0) bytes.push_back(static_cast<char>(value >> 8 * size));
}

// There must be `size` bytes to take.
inline std::uint64_t take_number(std::string_view& bytes, std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : bytes.substr(0, size)) value = value << 8 | static_cast<std::uint8_t>(byte);
    bytes.remove_prefix(size);
    return value;
}

inline Word word_at(std::string_view bytes, std::size_t index) {
    return word(static_cast<std::uint8_t>(bytes[2 * index]) << 8 | static_cast<std::uint8_t>(bytes[2 * index + 1]));
}

// An odd last byte is followed by a zero.
inline std::vector<Word> words_of(std::string_view bytes) {
    std::vector<Word> words(bytes.size() / 2);
    for (std::size_t index = 0; index < words.size(); ++index) words[index] = word_at(bytes, index);
    if (bytes.size() % 2 != 0) words.push_back(word(static_cast<std::uint8_t>(bytes.back()) << 8));
    return words;
}

inline std::string bytes_of(std::span<const Word> words) {
    std::string bytes;
    bytes.reserve(2 * words.size());
    for (const Word value : words) put_number(bytes, value, 2);
    return bytes;
}

}  // namespace alto
