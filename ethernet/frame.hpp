#pragma once

#include <array>
#include <span>
#include <vector>

#include "support/cycles.hpp"
#include "support/word.hpp"

namespace alto::ethernet {

// A packet from its address word on, without start bit or CRC.
using Packet = std::vector<Word>;

// A packet that crossed the cable whole.
struct Frame {
    Cycle start;
    Packet packet;

    bool operator==(const Frame&) const = default;
    void visit_state(auto& visit) {
        visit("start", start);
        visit("packet", packet);
    }
};

// x^16 + x^15 + x^2 + 1, most significant bit first. A frame with its CRC leaves 0.
inline constexpr Word crc_polynomial = 0x8005;
inline constexpr Word crc_after_start_bit = crc_polynomial;

// Shifts in the low `count` bits of `value`.
constexpr Word crc_bits(Word crc, Word value, int count) {
    for (int place = count - 1; place >= 0; --place) {
        crc = word(crc << 1 ^ ((crc >> 15 ^ value >> place) & 1) * crc_polynomial);
    }
    return crc;
}

inline constexpr std::array<Word, 256> crc_of_byte = [] {
    std::array<Word, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = crc_bits(0, word(byte), 8);
    return table;
}();

constexpr Word crc_step(Word crc, Word value) {
    crc ^= value;
    crc = word(crc << 8 ^ crc_of_byte[crc >> 8]);
    return word(crc << 8 ^ crc_of_byte[crc >> 8]);
}

constexpr Word crc_of(std::span<const Word> packet) {
    Word crc = crc_after_start_bit;
    for (const Word value : packet) crc = crc_step(crc, value);
    return crc;
}

}  // namespace alto::ethernet
