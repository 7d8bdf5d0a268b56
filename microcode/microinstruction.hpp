#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "support/word.hpp"

namespace alto {

// An address within one bank of the control store, 0 to 01777.
using MicroAddress = std::uint16_t;

inline constexpr std::size_t bank_words = 1024;
inline constexpr unsigned task_count = 16;

enum class Aluf : std::uint8_t {
    bus,
    t,
    bus_or_t,
    bus_and_t,
    bus_xor_t,
    bus_plus_1,
    bus_minus_1,
    bus_plus_t,
    bus_minus_t,
    bus_minus_t_minus_1,
    bus_plus_t_plus_1,
    bus_plus_skip,
    bus_dot_t,  // AND, with T loading from the ALU
    bus_and_not_t,
    unassigned_16,
    unassigned_17,
};

enum class BusSource : std::uint8_t { read_r, load_r, none, task_3, task_4, memory, mouse, disp };

// Values 010 to 017 of F1 and F2 mean something different in each task.
enum class F1 : std::uint8_t { none, load_mar, task, block, shift_left, shift_right, swap_bytes, constant };
enum class F2 : std::uint8_t { none, bus_zero, shifter_negative, shifter_zero, bus, alu_carry, store, constant };

// A microinstruction in its logical form: a field's bits are its value.
struct Microinstruction {
    std::uint32_t logical = 0;

    // Xerox counts bits from the left: bit 0 is the most significant.
    template <int First, int Last>
    constexpr unsigned field() const {
        return (logical >> (31 - Last)) & ((1U << (Last - First + 1)) - 1);
    }

    constexpr unsigned rsel() const { return field<0, 4>(); }
    constexpr Aluf aluf() const { return static_cast<Aluf>(field<5, 8>()); }
    constexpr BusSource bus_source() const { return static_cast<BusSource>(field<9, 11>()); }
    constexpr F1 f1() const { return static_cast<F1>(field<12, 15>()); }
    constexpr F2 f2() const { return static_cast<F2>(field<16, 19>()); }
    constexpr bool loads_t() const { return field<20, 20>() != 0; }
    constexpr bool loads_l() const { return field<21, 21>() != 0; }
    constexpr MicroAddress next() const { return static_cast<MicroAddress>(field<22, 31>()); }

    constexpr bool uses_constant() const { return f1() == F1::constant || f2() == F2::constant; }
    constexpr unsigned constant_address() const { return rsel() * 8 + field<9, 11>(); }

    // Control RAM holds the top bits of F1 and F2 and the load-L bit inverted, and software sees it so.
    static constexpr std::uint32_t stored_inversion = 0x00088400;
    constexpr std::uint32_t stored() const { return logical ^ stored_inversion; }
    static constexpr Microinstruction from_stored(std::uint32_t stored) { return {stored ^ stored_inversion}; }

    bool operator==(const Microinstruction&) const = default;
};

using MicrocodeBank = std::array<Microinstruction, bank_words>;
using ConstantMemory = std::array<Word, 256>;

// Whether T, when loaded under this function, takes the ALU's output and not the bus.
constexpr bool t_loads_from_alu(Aluf function) {
    constexpr unsigned functions = 0b1101'1100'0110'0100;  // 2, 5, 6, 012, 013, 014, 016 and 017
    return (functions >> static_cast<unsigned>(function) & 1) != 0;
}

}  // namespace alto
