#pragma once

#include <array>
#include <span>
#include <vector>

#include "toolchain/ir/ir.hpp"

// Instruction selection lists the ways in which each operation can be done. The allocator picks among them.
namespace alto::toolchain::codegen {

using ir::none;
using ir::Value;

inline constexpr unsigned accumulators = 4;

// Costs are microcycles, plus a charge for each word of code.
inline constexpr int word_charge = 4;
inline constexpr int arithmetic_cost = 8 + word_charge;
inline constexpr int jump_cost = 11 + word_charge;
inline constexpr int store_cost = 14 + word_charge;
inline constexpr int load_cost = 15 + word_charge;

inline constexpr std::uint8_t any_accumulator = 0b1111;
inline constexpr std::uint8_t index_accumulators = 0b1100;

// One accumulator that a form needs.
struct Role {
    Value in = none;
    Value out = none;
    std::uint8_t allowed = any_accumulator;
    bool is_written = false;
    bool may_share = false;  // It is written after all reading is done, so it may be one that is only read.
};

// An instruction whose accumulator fields hold the numbers of roles.
struct Pattern {
    Item item;
    int index_role = -1;
    bool uses_home = false;  // Its operand is the home of the form's `in_memory`.
    bool uses_table = false;
};

struct Form {
    std::array<Role, accumulators> roles;
    unsigned role_count = 0;
    Value in_memory = none;
    int first_pattern = 0;
    int pattern_count = 0;
    int cost = 0;
};

// A branch's code ends by skipping if the branch is not to be taken.
struct Step {
    ir::Instruction instruction;
    int span = 1;  // How many instructions it stands for.
    int first_form = 0;
    int form_count = 0;
};

struct Selection {
    std::vector<std::vector<Step>> blocks;
    std::vector<Form> forms;
    std::vector<Pattern> patterns;

    std::span<const Form> forms_of(const Step& step) const {
        return std::span(forms).subspan(step.first_form, step.form_count);
    }
    std::span<const Pattern> patterns_of(const Form& form) const {
        return std::span(patterns).subspan(form.first_pattern, form.pattern_count);
    }
};

Selection select_forms(ir::Function& function);

// The instruction that puts a value other than a computed one in an accumulator.
Item materialize(const ir::ValueInfo& value, unsigned accumulator);

}  // namespace alto::toolchain::codegen
