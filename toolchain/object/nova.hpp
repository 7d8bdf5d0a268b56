#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/word.hpp"

// How the Alto's Nova-like instructions are encoded and named.
namespace alto::toolchain::nova {

enum class Function : std::uint8_t { com, neg, mov, inc, adc, sub, add, bit_and };
enum class Shift : std::uint8_t { none, left, right, swap };
enum class Carry : std::uint8_t { keep, zero, one, complement };
enum class Skip : std::uint8_t { never, always, no_carry, carry, zero, nonzero, either_zero, both_nonzero };

inline constexpr std::array<std::string_view, 8> function_names{"com", "neg", "mov", "inc", "adc", "sub", "add", "and"};
inline constexpr std::array<std::string_view, 4> shift_names{"", "l", "r", "s"};
inline constexpr std::array<std::string_view, 4> carry_names{"", "z", "o", "c"};
inline constexpr std::array<std::string_view, 8> skip_names{"", "skp", "szc", "snc", "szr", "snr", "sez", "sbn"};
inline constexpr std::array<std::string_view, 4> jump_names{"jmp", "jsr", "isz", "dsz"};

// The instructions without operands, from 061000 on.
inline constexpr Word first_plain = 061000;
inline constexpr std::array<std::string_view, 23> plain_names{
    "dir",  "eir",   "bri",    "rclk",  "sio", "blt", "blks",      "sit",       "jmpram", "rdram", "wrtram", "dirs",
    "vers", "dread", "dwrite", "dexch", "mul", "div", "diagnose1", "diagnose2", "bitblt", "xmlda", "xmsta"};

inline constexpr Word jmp = 0;
inline constexpr Word jsr = 04000;
inline constexpr Word isz = 010000;
inline constexpr Word dsz = 014000;
inline constexpr Word cycle = 060000;
inline constexpr Word bri = 061002;
inline constexpr Word blt = 061005;
inline constexpr Word blks = 061006;
inline constexpr Word mul = 061020;
inline constexpr Word div = 061021;
inline constexpr Word jsrii = 064400;
inline constexpr Word jsris = 065000;
inline constexpr Word convert = 067000;

inline constexpr Word indirect = 02000;
inline constexpr Word no_load = 010;
inline constexpr Word skip_field = 07;
inline constexpr int page_size = 0400;

constexpr Word lda(unsigned accumulator) { return word(020000 | accumulator << 11); }
constexpr Word sta(unsigned accumulator) { return word(040000 | accumulator << 11); }

constexpr bool fits_displacement(int distance) { return distance >= -128 && distance <= 127; }

// Mode 1 is relative to the instruction, 2 and 3 to those accumulators.
constexpr Word indexed(Word opcode, int displacement, unsigned mode) {
    return word(opcode | mode << 8 | (displacement & 0377));
}

constexpr Word arithmetic(Function function, unsigned source, unsigned destination, Carry carry = Carry::keep,
                          Shift shift = Shift::none, Skip skip = Skip::never) {
    return word(0100000 | source << 13 | destination << 11 | static_cast<unsigned>(function) << 8 |
                static_cast<unsigned>(shift) << 6 | static_cast<unsigned>(carry) << 4 | static_cast<unsigned>(skip));
}

inline constexpr Word no_operation = arithmetic(Function::mov, 0, 0) | no_load;

constexpr bool is_arithmetic(Word instruction) { return bit<0>(instruction); }
constexpr bool is_augmented(Word instruction) { return bits<0, 2>(instruction) == 3; }
constexpr bool is_jmp(Word instruction) { return bits<0, 4>(instruction) == 0; }
constexpr bool is_jsr(Word instruction) { return bits<0, 4>(instruction) == 1; }
constexpr bool is_count(Word instruction) { return bits<0, 3>(instruction) == 1; }  // ISZ or DSZ

// Subroutines and augmented instructions count, since any of them might.
constexpr bool may_skip(Word instruction) {
    if (is_arithmetic(instruction)) return (instruction & skip_field) != 0;
    return is_augmented(instruction) || is_jsr(instruction) || is_count(instruction);
}

// The instruction as `alto asm` reads it, with addresses in octal.
std::string disassemble(Word instruction, Word address);

}  // namespace alto::toolchain::nova
