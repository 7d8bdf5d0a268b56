#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "microcode/microinstruction.hpp"

namespace alto::mu {

inline constexpr unsigned constant_count = std::tuple_size_v<ConstantMemory>;

// Mu numbers R0 to R37 as they are, M as 40, and S1 to S37 as 41 to 77.
inline constexpr unsigned first_s_register = 040;
inline constexpr unsigned register_count = 0100;

// What a symbol names. The numbers are those of MB files.
enum class Memory : std::uint8_t { constants = 1, instructions = 2, registers = 3 };

struct Symbol {
    Memory memory{};
    Word address = 0;
    std::string name;

    bool operator==(const Symbol&) const = default;
};

// Microcode for one bank, with the constants that it expects of the PROM.
struct Program {
    std::array<std::optional<Microinstruction>, bank_words> words;
    std::array<std::optional<Word>, constant_count> constants;
    std::vector<Symbol> symbols;

    // Unused words are zero.
    MicrocodeBank bank() const;

    std::size_t words_used() const;
    std::vector<std::string> labels_at(MicroAddress address) const;
    std::optional<MicroAddress> address_of(std::string_view label) const;

    bool operator==(const Program&) const = default;
};

}  // namespace alto::mu
