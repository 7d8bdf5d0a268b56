#pragma once

#include <cstdint>
#include <optional>

#include "microcode/fields.hpp"
#include "microcode/program.hpp"
#include "microcode/scanner.hpp"

namespace alto::mu {

// The three places in the datapath from which a destination can load.
struct Paths {
    bool shifter = false;
    bool bus = false;
    bool alu = false;

    Paths operator|(Paths other) const { return {shifter || other.shifter, bus || other.bus, alu || other.alu}; }
    bool operator==(const Paths&) const = default;
};

// What a name stands for.
struct Meaning {
    enum class Kind : std::uint8_t {
        primitive,
        r_register,
        s_register,
        constant,
        zero,
        mask,
        label,
        address,  // A label in another bank.
        end,
        faulty,  // Its declaration was refused, and so its uses need no message.
    };

    Kind kind = Kind::primitive;
    Word number = 0;  // Of the register, or the address of the constant or instruction.
    Paths needs;
    Paths provides;

    // What the name sets in each role that it can take.
    std::optional<Settings> function;
    std::optional<Settings> destination;
    std::optional<Settings> source;
    std::optional<Settings> suffix;

    // The memory in which a program's symbols list it, if they do.
    std::optional<Memory> memory() const;

    bool operator==(const Meaning&) const = default;
};

Meaning register_meaning(unsigned number);

// The entry of the constant PROM at `address`: a constant if it is the first with its value, and otherwise a mask, if
// a declaration could choose it.
std::optional<Meaning> constant_meaning(unsigned address);

struct Declaration {
    const Token& name;
    Meaning meaning;
    std::optional<Complaint> complaint;  // Present if the meaning is faulty.
};

// Reads what follows the first $ of a declaration.
Declaration parse_declaration(Cursor& cursor);

}  // namespace alto::mu
