#include "toolchain/object/nova.hpp"

#include <fmt/core.h>

namespace alto::toolchain::nova {
namespace {

int displacement(Word instruction) { return static_cast<std::int8_t>(instruction & 0377); }

std::string operand_text(Word instruction, Word address) {
    const std::string_view mark = (instruction & indirect) != 0 ? "@" : "";
    switch (const unsigned mode = bits<6, 7>(instruction)) {
        case 0: return fmt::format("{}{:#o}", mark, instruction & 0377);
        case 1: return fmt::format("{}{:#o}", mark, word(address + displacement(instruction)));
        default: return fmt::format("{}{},{}", mark, displacement(instruction), mode);
    }
}

std::string augmented_text(Word instruction, Word address) {
    if (instruction >= first_plain && instruction < first_plain + plain_names.size())
        return std::string(plain_names[instruction - first_plain]);
    if ((instruction & ~017) == cycle) return fmt::format("cycle {}", instruction & 017);
    switch (instruction & ~0377) {
        case jsrii: return fmt::format("jsrii {:#o}", word(address + displacement(instruction)));
        case jsris: return fmt::format("jsris {}", displacement(instruction));
        case convert: return fmt::format("convert {}", displacement(instruction));
        default: return fmt::format(".word {:#o}", instruction);
    }
}

}  // namespace

std::string disassemble(Word instruction, Word address) {
    if (is_arithmetic(instruction)) {
        const unsigned skip = instruction & skip_field;
        return fmt::format("{}{}{}{} {},{}{}{}", function_names[bits<5, 7>(instruction)],
                           carry_names[bits<10, 11>(instruction)], shift_names[bits<8, 9>(instruction)],
                           (instruction & no_load) != 0 ? "#" : "", bits<1, 2>(instruction), bits<3, 4>(instruction),
                           skip != 0 ? "," : "", skip_names[skip]);
    }
    if (is_augmented(instruction)) return augmented_text(instruction, address);
    const std::string operand = operand_text(instruction, address);
    if (bits<1, 2>(instruction) == 0) return fmt::format("{} {}", jump_names[bits<3, 4>(instruction)], operand);
    return fmt::format("{} {},{}", bit<1>(instruction) ? "sta" : "lda", bits<3, 4>(instruction), operand);
}

}  // namespace alto::toolchain::nova
