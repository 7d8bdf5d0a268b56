#pragma once

#include "microcode/microinstruction.hpp"

// What the ALU, the shifter and the Nova's helper circuits compute. These hold no state, so any engine can use them.
namespace alto {

// A word, with a carry above it.
struct Carried {
    Word value = 0;
    bool carry = false;

    bool operator==(const Carried&) const = default;
};

constexpr Carried alu(Aluf function, Word bus, Word t, bool skip) {
    const auto sum = [bus](unsigned addend) { return Carried{word(bus + addend), bus + addend > all_ones}; };
    const unsigned not_t = word(~t);
    switch (function) {
        case Aluf::t: return {t};
        case Aluf::bus_or_t: return {word(bus | t)};
        case Aluf::bus_and_t:
        case Aluf::bus_dot_t: return {word(bus & t)};
        case Aluf::bus_xor_t: return {word(bus ^ t)};
        case Aluf::bus_plus_1: return sum(1);
        case Aluf::bus_minus_1: return sum(all_ones);
        case Aluf::bus_plus_t: return sum(t);
        case Aluf::bus_minus_t: return sum(not_t + 1);
        case Aluf::bus_minus_t_minus_1: return sum(not_t);
        case Aluf::bus_plus_t_plus_1: return sum(t + 1U);
        case Aluf::bus_plus_skip: return sum(skip ? 1 : 0);
        case Aluf::bus_and_not_t: return {word(bus & not_t)};
        default: return {bus};
    }
}

// A shift takes the input's carry in at the vacated end, and leaves the bit that fell out in its place.
constexpr Carried shifter(F1 function, Carried input) {
    const unsigned fill = input.carry ? 1 : 0;
    switch (function) {
        case F1::shift_left: return {word(input.value << 1 | fill), bit<0>(input.value)};
        case F1::shift_right: return {word(input.value >> 1 | fill << 15), bit<15>(input.value)};
        case F1::swap_bytes: return {swap_bytes(input.value), input.carry};
        default: return input;
    }
}

// MAGIC shifts L and T as one double word.
constexpr bool magic_fill(F1 function, Word t) { return function == F1::shift_left ? bit<0>(t) : bit<15>(t); }

// The carry that a Nova arithmetic instruction brings to the shifter.
constexpr bool nova_carry(Word ir, bool carry, bool alu_carry) {
    const std::array base{carry, false, true, !carry};
    return base[bits<10, 11>(ir)] != alu_carry;
}

constexpr bool nova_skips(Word ir, Carried result) {
    return ((bit<13>(ir) && result.value == 0) || (bit<14>(ir) && !result.carry)) != bit<15>(ir);
}

constexpr bool nova_loads(Word ir) { return !bit<12>(ir); }

// AC0 to AC3 are R3 to R0.
constexpr unsigned accumulator_address(unsigned rsel, unsigned accumulator) { return (rsel & ~3U) | (3 - accumulator); }

constexpr Word displacement(Word ir) {
    return bits<6, 7>(ir) != 0 && bit<8>(ir) ? word(ir | 0177400) : word(ir & 0377);
}

constexpr unsigned ir_load_dispatch(Word bus) { return bits<0, 0>(bus) * 8 + bits<5, 7>(bus); }

// The two halves of the dispatch PROM, in its later version.
constexpr unsigned acsource_dispatch(Word ir) {
    if (bit<0>(ir)) return 3 - bits<8, 9>(ir);
    if (bits<1, 2>(ir) != 3) return bits<5, 5>(ir);
    switch (bits<3, 7>(ir)) {
        case 0: return 2;
        case 1: return 5;
        case 2: return 3;
        case 3: return 6;
        case 4: return 7;
        case 011:
        case 012: return 4;
        case 016: return 1;
        case 037: return 017;
        default: return 016;
    }
}

constexpr unsigned idisp_dispatch(Word ir) {
    if (bit<0>(ir)) return 3 - bits<8, 9>(ir);
    if (bits<1, 2>(ir) == 0) return bits<3, 4>(ir);
    if (bits<1, 2>(ir) != 3) return 3 + bits<1, 2>(ir);
    switch (bits<4, 7>(ir)) {
        case 0: return 1;
        case 1: return 0;
        case 6: return 016;
        case 016: return 6;
        default: return bits<4, 7>(ir);
    }
}

}  // namespace alto
