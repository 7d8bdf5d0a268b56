#include <fmt/core.h>

#include "support/text.hpp"
#include "toolchain/linker/linker.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain {

std::string listing(const Program& program) {
    const debug::Info& info = program.debug;
    std::vector<std::vector<std::string_view>> sources;
    sources.reserve(info.files.size());
    for (const debug::SourceFile& file : info.files) sources.push_back(split(file.text, '\n'));

    std::string text = fmt::format("; {} words to load, {} of stack, {} free\n", program.memory.size(),
                                   program.stack_words, program.free_words);
    for (const Program::Extent& section : program.sections) {
        text += fmt::format("{:06o} {}: ; {} words\n", section.address, section.name, section.size);
        if (info.function_at(word(section.address)) == nullptr) continue;
        for (Word address = word(section.address); address < section.address + section.size; ++address) {
            const Word instruction = program.memory[address];
            std::string row =
                fmt::format("    {:06o} {:06o}  {}", address, instruction, nova::disassemble(instruction, address));
            const debug::Line* line = info.line_at(address);
            if (line != nullptr && line->address == address && line->line <= std::ssize(sources[line->file]))
                row = fmt::format("{:40}; {}: {:.100}", row, line->line, trim(sources[line->file][line->line - 1]));
            text += row + "\n";
        }
    }
    return text;
}

}  // namespace alto::toolchain
