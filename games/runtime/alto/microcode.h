// Running a program's own microcode in the control RAM.
#pragma once

#include <stdbool.h>

// The words of a file from `alto mu -o NAME.packed`: a version, 255 constants and 1024 instructions.
enum { PACKED_MICROCODE_WORDS = 2304 };

// Fills the first bank. Returns false if the machine has no control RAM, or not the constants that the microcode
// uses. The image is not needed afterwards, so its memory can be used again.
bool microcode_load(const unsigned* packed);

// Jumps to an address in the RAM with a, b and c in AC0, AC2 and AC3, and returns AC0. The microcode may change all
// four accumulators, and ends with SWMODE to address 20 of the ROM.
unsigned microcode_call(unsigned address, unsigned a, unsigned b, unsigned c);
