#include "microcode/program_text.hpp"

#include <fmt/format.h>

#include "microcode/constants.hpp"
#include "microcode/disassembler.hpp"
#include "microcode/placement.hpp"
#include "microcode/source.hpp"

namespace alto::mu {
namespace {

std::string declarations(const Names& names) {
    std::string text;
    for (const Vocabulary::Entry& entry : names.vocabulary().entries()) {
        const unsigned number = entry.meaning.number;
        if (entry.meaning.memory() == Memory::registers) {
            text += fmt::format("${} $R{:o};\n", entry.name, number);
        } else if (entry.meaning.kind == Meaning::Kind::mask) {
            text += fmt::format("${} $M{}:{:o};\n", entry.name, number % 8, standard_constants()[number]);
        } else if (entry.meaning.memory() == Memory::constants) {
            text += fmt::format("${} ${:o};\n", entry.name, standard_constants()[number]);
        }
    }
    return text;
}

bool has_own_label(const Names& names, MicroAddress address) {
    return names.of_address(address) != implicit_address_name(address);
}

// Pins every label to its address, eight words to a line.
std::string predefinitions(const Names& names) {
    std::string text;
    for (MicroAddress first = 0; first < bank_words; first += 8) {
        std::string row;
        for (MicroAddress address = first; address < first + 8; ++address) {
            row += ',';
            if (has_own_label(names, address)) row += names.of_address(address);
        }
        row.erase(row.find_last_not_of(',') + 1);
        if (!row.empty()) text += fmt::format("%7,1777,{:o}{};\n", first, row);
    }
    return text;
}

// Follows NEXT from each label, so that straight-line code reads downwards.
std::string instructions(const Program& program, const Names& names, unsigned task) {
    const MicrocodeBank bank = program.bank();
    TakenWords waiting;
    TakenWords is_target;
    for (MicroAddress address = 0; address < bank_words; ++address) {
        waiting[address] = program.words[address].has_value();
        if (waiting[address]) is_target.set(bank[address].next());
    }
    std::string text;
    const auto follow = [&](MicroAddress address) {
        text += '\n';
        for (bool goes_on = true; goes_on; address = bank[address].next()) {
            waiting.reset(address);
            const MicroAddress next = bank[address].next();
            goes_on = waiting[next] && !has_own_label(names, next);
            const auto following = goes_on ? std::optional(next) : std::nullopt;
            text += fmt::format("{:11} {:55} {:04o}\n", names.of_address(address) + ':',
                                disassemble(bank[address], task, names, following), address);
        }
    };
    for (MicroAddress address = 0; address < bank_words; ++address) {
        if (waiting[address] && (has_own_label(names, address) || !is_target[address])) follow(address);
    }
    for (MicroAddress address = 0; address < bank_words; ++address) {
        if (waiting[address]) follow(address);
    }
    return text;
}

}  // namespace

std::string disassemble_program(const Program& program, unsigned task) {
    const Names names(program);
    return fmt::format("{}, with the function names of task {:o}.\n#{};\n\n{}\n{}{}", disassembly_heading, task,
                       standard_definitions_name, declarations(names), predefinitions(names),
                       instructions(program, names, task));
}

std::vector<std::string> unmet_constants(const Program& program) {
    std::vector<std::string> lines;
    for (unsigned address = 0; address < constant_count; ++address) {
        const Word held = standard_constants()[address];
        const Word expected = program.constants[address].value_or(held);
        if (expected == held) continue;
        lines.push_back(
            fmt::format("expects {:o} at constant address {:o}, where the PROM holds {:o}", expected, address, held));
    }
    return lines;
}

}  // namespace alto::mu
