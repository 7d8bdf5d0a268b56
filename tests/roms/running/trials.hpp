#pragma once

#include "tests/roms/running/rig.hpp"

// Random work for the emulator task.
namespace alto::test {

inline constexpr Word trial_program = 01000;
inline constexpr Word trial_table = 02000;
inline constexpr Word trial_bitmaps = 020000;  // 40000 random words in each bank.

inline constexpr Word opcode_blt = 061005, opcode_blks = 061006, opcode_bitblt = 061024, opcode_convert = 067000;

// Its memory is full of halts, so that a program ends wherever it lands.
Rig trial_rig();

struct Form {
    Word base = 0;
    Word raster = 0;
    Word x = 0;
    Word y = 0;
};

struct BitbltTable {
    Word function = 0;
    Form target;
    Word width = 0;
    Word height = 0;
    Form source;
};

// These set up the operands, and leave the program to the caller.
void prepare_bitblt(Rig& rig, Dice& dice, const BitbltTable& table);
void prepare_convert(Rig& rig, Word raster, Word right_bits, Word blanks, const std::vector<Word>& lines, Word width);

// These set up a whole trial, with every register at random.
using Trial = void(Rig&, Dice&);
Trial random_program, random_augmented_instruction, random_interrupt, random_block_move, random_convert, random_bitblt,
    random_call_from_ram;

}  // namespace alto::test
