#pragma once

#include <memory>

#include "emulator/debugger/views.hpp"
#include "emulator/machine/machine.hpp"
#include "microcode/assembler.hpp"
#include "microcode/names.hpp"
#include "toolchain/object/debug_info.hpp"

namespace alto::debugger {

// What is known of one bank of microcode. With no source, the map has no files.
struct BankSymbols {
    // The nearest labelled word at or above one, in the source or else in the bank.
    struct Anchor {
        MicroAddress label = 0;
        std::uint16_t distance = 0;
    };

    // Device tasks are followed through `words` from where they start.
    BankSymbols(mu::Assembly source, const MicrocodeBank& words);

    mu::Assembly assembly;
    mu::Names names;
    std::array<Task, bank_words> tasks{};  // Whose code each word seems to be.
    std::array<std::optional<Anchor>, bank_words> anchors;
};

// The names of one machine's microcode and program.
class Symbols {
public:
    // Takes the source of our own ROM if the machine has that, and debug information from the pack in drive 0.
    explicit Symbols(const Machine& machine);

    const BankSymbols& microcode(Bank bank) const { return *banks_[static_cast<unsigned>(bank)]; }
    void set_microcode(Bank bank, mu::Assembly source);

    // Null if there is none.
    const toolchain::debug::Info* program() const { return program_.get(); }
    void set_program(toolchain::debug::Info info);
    void read_program(const Machine& machine);  // If its pack has none, what is known is kept.

    // Nothing if the word has no source, or is no longer what its source says.
    std::optional<mu::SourceLines> source_of(const Machine& machine, MicroPlace place) const;

    // In the words of `task`, or else of the task that the word seems to belong to.
    std::string disassemble(const Machine& machine, MicroPlace place, std::optional<Task> task = std::nullopt) const;

    // The word's label, or the one above it in the source, as in "Fetching+1". Empty if there is none.
    std::string label(MicroPlace place) const;

    // The function, label or variable that holds an address, as in "main+12". Empty if there is none.
    std::string label(Word address) const;

    // The microcode's name for it, as seen from `bank`, or else one like R5.
    std::string name(Register which, Bank bank = Bank::rom0) const;

private:
    std::array<std::shared_ptr<const BankSymbols>, bank_count> banks_;
    std::shared_ptr<const toolchain::debug::Info> program_;
};

// As commands take them: "rom0" and "display-word". A task that is not fitted has no name.
std::string_view name_of(Bank bank);
std::string_view name_of(Task task);

bool is_fitted(Bank bank, const Machine& machine);

Word read_register(const Processor& cpu, Register which);
void write_register(Processor& cpu, Register which, Word value);

}  // namespace alto::debugger
