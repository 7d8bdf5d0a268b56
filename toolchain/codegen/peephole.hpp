#pragma once

#include <vector>

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain::codegen {

// An item whose local target is still the number of a label.
struct CodeWord {
    Item item;
    ir::Location location;
    bool is_removed = false;
};

// Shortens jumps and makes the most of skips. Words are only marked as removed, so that their numbers stay good.
// `labels` gives the word that each label stands before.
void improve(std::vector<CodeWord>& code, const std::vector<int>& labels);

}  // namespace alto::toolchain::codegen
