#pragma once

#include "emulator/machine/circuit.hpp"
#include "microcode/microinstruction.hpp"

// What the ALU, the shifter and the Nova's helper circuits compute, for any circuit's values.
namespace alto {

// A word, with a carry above it.
template <typename Value>
struct Carried {
    Value value = 0;
    Value carry = 0;

    bool operator==(const Carried&) const = default;
};

template <typename Value>
constexpr Carried<Value> alu(Aluf function, Value bus, Value t, Value skip) {
    const auto sum = [&](Value addend) { return Carried<Value>{(bus + addend) & all_ones, (bus + addend) >> 16}; };
    if (function == Aluf::bus) return {bus};
    switch (function) {
        case Aluf::t: return {t};
        case Aluf::bus_or_t: return {bus | t};
        case Aluf::bus_and_t:
        case Aluf::bus_dot_t: return {bus & t};
        case Aluf::bus_xor_t: return {bus ^ t};
        case Aluf::bus_plus_1: return sum(1);
        case Aluf::bus_minus_1: return sum(all_ones);
        case Aluf::bus_plus_t: return sum(t);
        case Aluf::bus_minus_t: return sum((t ^ all_ones) + 1);
        case Aluf::bus_minus_t_minus_1: return sum(t ^ all_ones);
        case Aluf::bus_plus_t_plus_1: return sum(t + 1);
        case Aluf::bus_plus_skip: return sum(skip);
        case Aluf::bus_and_not_t: return {bus & (t ^ all_ones)};
        default: return {bus};
    }
}

// A shift takes the input's carry in at the vacated end, and leaves the bit that fell out in its place.
template <typename Value>
constexpr Carried<Value> shifter(F1 function, Carried<Value> input) {
    switch (function) {
        case F1::shift_left: return {(input.value << 1 | input.carry) & all_ones, field<0>(input.value)};
        case F1::shift_right: return {input.value >> 1 | input.carry << 15, field<15>(input.value)};
        case F1::swap_bytes: return {(input.value << 8 | input.value >> 8) & all_ones, input.carry};
        default: return input;
    }
}

// MAGIC shifts L and T as one double word.
template <typename Value>
constexpr Value magic_fill(F1 function, Value t) {
    return function == F1::shift_left ? field<0>(t) : field<15>(t);
}

// The carry that a Nova arithmetic instruction brings to the shifter: CARRY, 0, 1 or not CARRY, then the ALU's.
template <typename Value>
constexpr Value nova_carry(Value ir, Value carry, Value alu_carry) {
    const Value keeps_carry = field<10>(ir) ^ field<11>(ir) ^ 1;
    return (carry & keeps_carry) ^ field<10>(ir) ^ alu_carry;
}

template <typename Value>
constexpr Value nova_skips(Value ir, Carried<Value> result) {
    return ((field<13>(ir) & is_zero(result.value)) | (field<14>(ir) & (result.carry ^ 1))) ^ field<15>(ir);
}

template <typename Value>
constexpr Value nova_discards(Value ir) {
    return field<12>(ir);
}

// AC0 to AC3 are R3 to R0.
template <typename Value>
constexpr Value accumulator_address(unsigned rsel, Value accumulator) {
    return (accumulator ^ 3) | (rsel & ~3U);
}

template <typename Value>
constexpr Value displacement(Value ir) {
    const Value low_byte = field<8, 15>(ir);
    return choose(is_zero(field<6, 7>(ir)), low_byte, ((low_byte ^ 0200) - 0200) & all_ones);
}

template <typename Value>
constexpr Value ir_load_dispatch(Value bus) {
    return field<0>(bus) << 3 | field<5, 7>(bus);
}

// The two halves of the dispatch PROM, in its later version, by IR[1-7].
using DispatchProm = std::array<std::uint8_t, 128>;

inline constexpr DispatchProm acsource_prom = [] {
    DispatchProm prom{};
    for (std::size_t opcode = 0; opcode < prom.size(); ++opcode) prom[opcode] = opcode < 0140 ? opcode >> 2 & 1 : 016;
    for (const auto& [ir_3_to_7, target] : std::initializer_list<std::array<std::uint8_t, 2>>{
             {0, 2}, {1, 5}, {2, 3}, {3, 6}, {4, 7}, {011, 4}, {012, 4}, {016, 1}, {037, 017}}) {
        prom[0140 + ir_3_to_7] = target;
    }
    return prom;
}();

inline constexpr DispatchProm idisp_prom = [] {
    constexpr std::array<std::uint8_t, 16> augmented{1, 0, 2, 3, 4, 5, 016, 7, 010, 011, 012, 013, 014, 015, 6, 017};
    DispatchProm prom{};
    for (std::size_t opcode = 0; opcode < prom.size(); ++opcode) {
        const std::array<std::size_t, 4> by_class{opcode >> 3 & 3, 4, 5, augmented[opcode & 017]};
        prom[opcode] = static_cast<std::uint8_t>(by_class[opcode >> 5]);
    }
    return prom;
}();

// An arithmetic instruction bypasses the PROM and dispatches on its shift.
template <typename Circuit, typename Value>
Value dispatch(Circuit& circuit, const DispatchProm& prom, Value ir) {
    return choose(field<0>(ir), field<8, 9>(ir) ^ 3, circuit.look_up(prom, field<1, 7>(ir)));
}

}  // namespace alto
