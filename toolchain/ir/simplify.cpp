#include <algorithm>

#include "toolchain/ir/algebra.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

constexpr std::size_t most_remembered_words = 12;
constexpr int multiply_budget = 7;  // Instructions; MUL takes four words, and as long as sixteen.
constexpr int multiply_budget_in_loop = 12;

class Simplifier {
public:
    Simplifier(Function& function, bool is_last)
        : function_(function),
          is_last_(is_last),
          dominators_(function),
          loops_(function, dominators_),
          algebra_(function, dominators_),
          replacements_(function.values.size(), none),
          memory_at_exit_(function.blocks.size()) {}

    // Returns whether the flow changed, which may make more phis needless.
    bool run() {
        for (int block = 0; block < function_.block_count(); ++block) simplify_block(block);
        for (Block& block : function_.blocks) {
            for (Phi& phi : block.phis) {
                for (Value& value : phi.in) value = resolve(value);
            }
        }
        for (const auto& [block, successor] : decided_) keep_only_successor(function_, block, successor);
        if (!decided_.empty()) reorder(function_);
        return !decided_.empty();
    }

private:
    // A load, or a store, whose value is still in memory.
    struct Remembered {
        Instruction access;
        Value value;
    };

    Value resolve(Value value) const {
        return static_cast<std::size_t>(value) < replacements_.size() && replacements_[value] != none
                   ? replacements_[value]
                   : value;
    }

    void replace(Value old_value, Value value) {
        if (old_value == none) return;
        replacements_[old_value] = value;
        ValueInfo& info = function_.values[value];
        if (info.local >= 0 || info.kind != ValueInfo::Kind::computed) return;
        info.local = function_.values[old_value].local;
        info.part = function_.values[old_value].part;
    }

    bool remove_if_needless(const Phi& phi) {
        Value only = none;
        for (const Value operand : phi.in) {
            const Value value = resolve(operand);
            if (value == phi.out || value == only) continue;
            if (only != none) return false;
            only = value;
        }
        replace(phi.out, only);
        return true;
    }

    void simplify_block(int index) {
        Block& block = function_.blocks[index];
        std::erase_if(block.phis, [&](const Phi& phi) { return remove_if_needless(phi); });
        memory_.clear();
        if (block.predecessors.size() == 1) memory_ = memory_at_exit_[block.predecessors[0]];
        // A variable costs no more to load again than a copy of it would. But a loop's limit should be its guard's.
        if (block.successors.size() != 1 || loops_.depth(block.successors[0]) <= loops_.depth(index))
            std::erase_if(memory_, [&](const Remembered& known) { return function_.is_constant(known.access.in[0]); });
        const std::vector<Instruction> old_code = std::exchange(block.code, {});
        block.code.reserve(old_code.size());
        algebra_.write_to(index, block.code);
        for (Instruction instruction : old_code) {
            algebra_.set_location(instruction.location);
            for (Value& value : instruction.in) value = resolve(value);
            if (instruction.is_pure()) {
                compute(instruction, index);
            } else if (keep(instruction, index)) {
                block.code.push_back(instruction);
            }
        }
        memory_at_exit_[index] = memory_;
    }

    void compute(const Instruction& instruction, int block) {
        const auto [a, b, c, d] = instruction.in;
        if (is_last_ && instruction.op == Op::multiply && function_.is_number(b) && !function_.is(b, 0)) {
            const int budget = loops_.depth(block) > 0 ? multiply_budget_in_loop : multiply_budget;
            const Value product = algebra_.multiply_by_shifts(a, function_.signed_number(b), budget);
            if (product != none) return replace(instruction.out[0], product);
        }
        const Algebra::Results results = algebra_.make(instruction);
        replace(instruction.out[0], results[0]);
        replace(instruction.out[1], results[1]);
    }

    bool keep(Instruction& instruction, int block) {
        if (instruction.op == Op::branch) {
            if (const auto outcome = algebra_.simplify_condition(instruction))
                decided_.emplace_back(block, *outcome ? 0 : 1);
        }
        if (instruction.has_address()) algebra_.simplify_address(instruction);
        std::erase_if(memory_,
                      [&](const Remembered& known) { return function_.may_change(instruction, known.access); });
        if (instruction.is_volatile) memory_.clear();
        if (!instruction.has_address() || instruction.is_volatile) return true;
        const auto known = std::ranges::find_if(memory_, [&](const Remembered& other) {
            return other.access.in[0] == instruction.in[0] && other.access.amount == instruction.amount;
        });
        if (known != memory_.end() && instruction.op == Op::load) {
            replace(instruction.out[0], known->value);
            return false;
        }
        if (memory_.size() == most_remembered_words) memory_.erase(memory_.begin());
        memory_.push_back({instruction, instruction.op == Op::load ? instruction.out[0] : instruction.in[1]});
        return true;
    }

    Function& function_;
    bool is_last_;
    Dominators dominators_;
    Loops loops_;
    Algebra algebra_;
    std::vector<Value> replacements_;
    std::vector<Remembered> memory_;
    std::vector<std::vector<Remembered>> memory_at_exit_;
    std::vector<std::pair<int, int>> decided_;
};

}  // namespace

void simplify(Function& function, bool is_last) {
    constexpr int most_rounds = 3;
    for (int round = 0; round < most_rounds && Simplifier(function, is_last).run(); ++round) {
        remove_dead_code(function);
        join_chains(function);
    }
}

}  // namespace alto::toolchain::ir
