#pragma once

#include <variant>

#include "emulator/debugger/c_program.hpp"
#include "emulator/debugger/symbols.hpp"
#include "ethernet/frame.hpp"

namespace alto::debugger {

// What the names in an expression stand for.
struct Scope {
    const Symbols& symbols;
    const Machine& machine;
    Cycle now;
    Word pc = 0;
    std::size_t frame = 0;  // Of the C call stack, from the innermost.

    // What a breakpoint has caught.
    std::optional<Location> address;
    std::optional<Word> value;
    const ethernet::Packet* packet = nullptr;

    // These throw Error if there is none. A packet's words are 0 past its end.
    CProgram program() const;
    const ethernet::Packet& caught_packet() const;
    std::int64_t packet_word(std::int64_t index) const;
};

// The program counter, which is more than its register.
struct NovaPc {};

// A number, or something that holds one.
using Operand = std::variant<std::int64_t, Register, Location, NovaPc, CObject>;

std::int64_t value_of(const Operand& operand, const Scope& scope);

// A C variable as C has it, and anything else in octal and decimal.
std::string show_operand(const Operand& operand, const Scope& scope);

// Throws Error if no bank has that number.
unsigned memory_bank(std::int64_t number);

// The registers by every name that they have, in any letter case.
std::optional<Register> register_named(std::string_view name, const Symbols& symbols);

// What a name means: a C variable in scope or a label, or else a register or the like, or else an enumerator. After a $
// it is never the program's. Throws Error if it can mean nothing.
std::function<Operand(const Scope&)> look_up(std::string_view name, const Symbols& symbols);

std::vector<std::string> register_names(const Symbols& symbols);
std::vector<std::string> expression_names(const Symbols& symbols);

}  // namespace alto::debugger
