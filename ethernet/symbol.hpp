#pragma once

#include <cstdint>
#include <vector>

#include "ethernet/frame.hpp"

namespace alto::ethernet {

inline constexpr Cycles bit_time{2};
inline constexpr Cycles word_time = 16 * bit_time;
inline constexpr Cycles jam_time{18};  // About 3 us, from Xerox's papers; holding the cable high is a guess.

// The cable's level in up to 32 successive cycles, the earliest in the lowest bit.
using Cells = std::uint32_t;

// What one station drives from `start` on, in place of whatever it drove before.
struct Symbol {
    enum class Kind : std::uint8_t {
        start_bit,
        data,
        crc,
        end,    // Silence after a whole frame.
        abort,  // Silence in the middle of one.
        jam,
    };

    Cycle start;
    Kind kind = Kind::end;
    Word value = 0;

    // Manchester code: 1 is high then low, 0 is low then high.
    Cells cells() const;
    Cycle finish() const;

    bool operator==(const Symbol&) const = default;
};

// Whether each of sixteen pairs of cells has a high half, and so is a bit.
constexpr bool holds_word(Cells cells) { return ((cells | cells >> 1) & 0x55555555) == 0x55555555; }

// Those bits, each being its pair's first half.
Word word_in(Cells cells);

// The symbols of an undisturbed frame.
std::vector<Symbol> symbols_of(const Frame& frame);

}  // namespace alto::ethernet
