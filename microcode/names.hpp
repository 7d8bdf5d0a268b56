#pragma once

#include <array>
#include <string>
#include <string_view>

#include "microcode/diagnostic.hpp"
#include "microcode/program.hpp"
#include "microcode/vocabulary.hpp"

namespace alto::mu {

// The symbols of a program that Mu would read back with the same meaning. The others are left out: those that repeat a
// name, hold punctuation, or would hide a standard name or an ALU expression.
class Names {
public:
    Names() : Names(Program{}) {}
    explicit Names(const Program& program);

    // The first name that the program gives, or else one like R5, S12 or @1400.
    const std::string& of_register(unsigned number) const { return registers_.at(number); }
    const std::string& of_address(MicroAddress address) const { return addresses_.at(address); }

    const Vocabulary& vocabulary() const { return vocabulary_; }

private:
    Vocabulary vocabulary_;
    std::array<std::string, register_count> registers_;
    std::array<std::string, bank_words> addresses_;
};

struct AssembledInstruction {
    std::optional<Microinstruction> word;  // Absent after an error.
    std::vector<Diagnostic> diagnostics;
};

// Assembles one instruction without a label. Its semicolon is optional, and NEXT is `next` unless it says otherwise.
AssembledInstruction assemble_instruction(std::string_view text, const Names& names, MicroAddress next = 0);

}  // namespace alto::mu
