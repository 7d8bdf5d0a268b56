#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ethernet/frame.hpp"

// Everything on the cable, and on the networks that it is bridged to, goes high byte first.
namespace alto::ethernet {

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

inline void put_words(std::string& bytes, std::span<const Word> words) {
    for (const Word value : words) put_number(bytes, value, 2);
}

inline Packet take_words(std::string_view& bytes, std::size_t count) {
    Packet words(count);
    for (Word& value : words) value = word(take_number(bytes, 2));
    return words;
}

}  // namespace alto::ethernet
