#include <algorithm>

#include "toolchain/ir/loop_editor.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

class InvariantHoister : LoopEditor {
public:
    explicit InvariantHoister(Function& edited) : LoopEditor(edited) {}

    void run() {
        for (int index = 0; index < loop_count(); ++index) {
            if (!select(index)) continue;
            find_writers();
            hoisted_ = 0;
            for (const int block : loop->blocks)
                std::erase_if(function.blocks[block].code, [&](const Instruction& one) { return hoist(one); });
        }
    }

private:
    static constexpr std::size_t most_writers = 16;
    static constexpr int most_hoisted = 16;  // Each takes a word of page zero for the whole loop.

    void find_writers() {
        writers_.clear();
        for (const int block : loop->blocks) {
            std::ranges::copy_if(function.blocks[block].code, std::back_inserter(writers_),
                                 [](const Instruction& one) { return one.writes_memory() || one.is_volatile; });
        }
    }

    bool reads_steady_word(const Instruction& load) const {
        return load.op == Op::load && !load.is_volatile && loop->is_innermost && writers_.size() <= most_writers &&
               std::ranges::none_of(writers_, [&](const Instruction& writer) {
                   return writer.is_volatile || function.may_change(writer, load);
               });
    }

    bool hoist(const Instruction& instruction) {
        if (!std::ranges::all_of(instruction.in, [&](Value value) { return is_invariant(value); })) return false;
        if (hoisted_ == most_hoisted || (!instruction.is_pure() && !reads_steady_word(instruction))) return false;
        ++hoisted_;
        before_loop(instruction);
        return true;
    }

    std::vector<Instruction> writers_;
    int hoisted_ = 0;
};

class ComparisonBiaser : LoopEditor {
public:
    explicit ComparisonBiaser(Function& edited) : LoopEditor(edited) {}

    void run() {
        for (int index = 0; index < loop_count(); ++index) {
            if (!select(index) || !loop->is_innermost) continue;
            for (const int block : loop->blocks) bias(function.blocks[block].code);
        }
    }

private:
    void bias(std::vector<Instruction>& code) {
        Instruction& test = code.back();
        if (test.op != Op::branch || family(test.condition) != Condition::less || test.amount != 0) return;
        const int steady = is_invariant(test.in[0]) ? 0 : 1;
        if (!is_invariant(test.in[steady]) || function.is_number(test.in[0]) || function.is_number(test.in[1])) return;
        const Value half = function.number(0100000);
        const Instruction sum{.op = Op::add,
                              .in = operands(test.in[1 - steady], half),
                              .out = operands(function.new_value()),
                              .location = test.location};
        test.in[steady] = before_loop(Op::add, test.in[steady], half);
        test.in[1 - steady] = sum.out[0];
        test.condition = test.condition == Condition::less ? Condition::below : Condition::above_equal;
        code.insert(code.end() - 1, sum);
    }
};

class BlockLoopFinder : LoopEditor {
public:
    explicit BlockLoopFinder(Function& edited) : LoopEditor(edited), uses_(use_counts(edited)) {}

    void run() {
        for (int index = 0; index < loop_count(); ++index) {
            if (select(index) && loop->is_innermost) convert();
        }
        reorder(function);
    }

private:
    const Phi* stepping(Value value, bool after_step) {
        const auto& phis = header().phis;
        const auto found =
            std::ranges::find_if(phis, [&](const Phi& phi) { return (after_step ? next_of(phi) : phi.out) == value; });
        return found == phis.end() ? nullptr : &*found;
    }

    // The loads and stores, if the loop does nothing else but step by one and test.
    std::vector<Instruction> accesses() {
        std::vector<Instruction> found;
        const auto steps_by_one = [&](const Phi& phi) {
            return function.is(definitions.step(phi.out, next_of(phi)), 1);
        };
        if (!std::ranges::all_of(header().phis, steps_by_one)) return {};
        for (const int block : loop->blocks) {
            for (const Instruction& instruction : function.blocks[block].code) {
                if (instruction.op == Op::jump || &instruction == &header().code.back() ||
                    stepping(instruction.out[0], true) != nullptr)
                    continue;
                if (block != loop->header || !instruction.has_address() || instruction.is_volatile ||
                    stepping(instruction.in[0], false) == nullptr)
                    return {};
                found.push_back(instruction);
            }
        }
        return found;
    }

    Value first_address(const Instruction& access, int offset) {
        return before_loop(Op::add, start_of(*stepping(access.in[0], false)), function.number(access.amount + offset));
    }

    void convert() {
        const Instruction test = header().code.back();
        if (test.op != Op::branch || family(test.condition) != Condition::equal) return;
        const int leaving = test.condition == Condition::equal ? 0 : 1;
        const int side = is_invariant(test.in[0]) ? 1 : 0;
        const Phi* counter = stepping(test.in[side], true);
        const std::vector<Instruction> found = accesses();
        if (counter == nullptr || !is_invariant(test.in[1 - side]) || found.empty() || found.back().op != Op::store)
            return;
        if (std::ranges::count(loop->blocks, header().successors[leaving]) != 0) return;
        const Instruction& store = found.back();
        const bool fills = found.size() == 1 && is_invariant(store.in[1]);
        if (!fills && (found.size() != 2 || found[0].out[0] != store.in[1] || uses_[store.in[1]] != 1)) return;

        const Value length = before_loop(Op::subtract, test.in[1 - side], start_of(*counter));
        const Value last = before_loop(Op::add, first_address(store, -1), length);
        const Value first = fills ? store.in[1] : first_address(found[0], -1);
        before_loop({.op = fills ? Op::fill : Op::move,
                     .in = operands(first, last, before_loop(Op::negate, length)),
                     .object = store.object,
                     .location = store.location});
        // What is left runs once, as the last turn, for any code that uses the counters afterwards.
        const Value turns = before_loop(Op::add, length, function.number(-1));
        for (Phi& phi : header().phis) phi.in[1 - back] = before_loop(Op::add, start_of(phi), turns);
        std::erase_if(header().code, [](const Instruction& one) { return one.has_address(); });
        keep_only_successor(function, loop->header, leaving);
    }

    std::vector<int> uses_;
};

}  // namespace

void hoist_invariants(Function& function) { InvariantHoister(function).run(); }

void bias_loop_comparisons(Function& function) { ComparisonBiaser(function).run(); }

void use_block_instructions(Function& function) { BlockLoopFinder(function).run(); }

}  // namespace alto::toolchain::ir
