#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "microcode/microinstruction.hpp"
#include "microcode/scanner.hpp"

namespace alto::mu {

// The words of a bank that are spoken for.
using TakenWords = std::bitset<bank_words>;

std::optional<MicroAddress> lowest_free_word(const TakenWords& taken);

// A ! or % statement: labels whose addresses must fit a pattern, because a branch ORs bits into them.
struct Predefinition {
    Place place;
    std::vector<const Token*> names;  // Null where the word is left free.

    // The first address P has P & fixed_mask == fixed_bits; the others count up in the bits of counting_mask.
    unsigned counting_mask = bank_words - 1;
    unsigned fixed_mask = 0;
    unsigned fixed_bits = 0;

    // For ! alone: so many words in a row are free, named or not, and the last address has these bits.
    unsigned block_size = 0;
    unsigned last_bits = 0;

    // An address for each of `names`, from the lowest start that fits.
    std::optional<std::vector<MicroAddress>> fit(const TakenWords& taken) const;
};

Predefinition parse_predefinition(Cursor& cursor);

}  // namespace alto::mu
