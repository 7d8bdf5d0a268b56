#include <alto/microcode.h>

enum { CONSTANTS = 256, BANK_WORDS = 1024, HIGH_HALF = 02000 };

// In control_ram.asm.
void __write_ram(unsigned high, unsigned address, unsigned low);
unsigned __read_ram(unsigned address);

// `L_ a constant, SWMODE;` at 0, and `AC0_ L, :@20;` at 1. The RAM holds three bits of each word inverted.
enum { FETCH_HIGH = 0x0000, FETCH_LOW = 0xF001, RETURN_HIGH = 0x1818, RETURN_LOW = 0x8410 };

static unsigned read_constant(unsigned number) {
    __write_ram(FETCH_HIGH | number >> 3 << 11 | (number & 7) << 4, 0, FETCH_LOW);
    return microcode_call(0, 0, 0, 0);
}

bool microcode_load(const unsigned* packed) {
    __write_ram(RETURN_HIGH, 1, RETURN_LOW);
    if (__read_ram(1) != RETURN_LOW || __read_ram(HIGH_HALF + 1) != RETURN_HIGH) return false;
    for (unsigned number = 1; number < CONSTANTS; ++number) {
        if (packed[number] != 0 && packed[number] != read_constant(number)) return false;
    }
    const unsigned* halves = packed + CONSTANTS;
    for (unsigned address = 0; address < BANK_WORDS; ++address, halves += 2) {
        __write_ram(halves[0], address, halves[1]);
    }
    return true;
}
