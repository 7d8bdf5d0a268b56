#pragma once

#include <cstdint>

namespace alto {

using Word = std::uint16_t;

inline constexpr Word all_ones = 0177777;

// Keeps the low 16 bits, as every Alto register does.
constexpr Word word(std::uint64_t value) { return static_cast<Word>(value); }

// Xerox counts bits from the left: bit 0 is the most significant.
template <int First, int Last>
constexpr unsigned bits(Word value) {
    return (value >> (15 - Last)) & ((1U << (Last - First + 1)) - 1);
}

template <int Number>
constexpr bool bit(Word value) {
    return bits<Number, Number>(value) != 0;
}

constexpr Word swap_bytes(Word value) { return word(value << 8 | value >> 8); }

// A station's wired number on the Ethernet, 1 to 0376.
enum class Host : std::uint8_t {};

}  // namespace alto
