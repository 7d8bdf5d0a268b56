#include <algorithm>
#include <map>
#include <set>

#include "toolchain/ir/loop_editor.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

constexpr std::size_t most_pointers = 3;
constexpr std::size_t most_counters = 8;

// Every change here only adds another way to reach the same values. Dead-code removal then drops the old counter if
// nothing needs it, so a poor guess costs time but is never wrong.
class InductionReducer : LoopEditor {
public:
    explicit InductionReducer(Function& edited) : LoopEditor(edited), uses_(use_counts(edited)) {}

    void run() {
        for (int index = loop_count() - 1; index >= 0; --index) {
            if (!select(index)) continue;
            const std::vector<Phi> phis = header().phis;
            for (std::size_t at = 0; at < std::min(phis.size(), most_counters); ++at) reduce(phis[at]);
        }
        recompute_after_loops();
    }

private:
    // A value that is the counter times something invariant, plus something invariant.
    struct Derived {
        Instruction instruction;
        Value source = none;
        bool is_offset = true;    // The counter plus a number.
        bool is_parallel = true;  // Steps as the counter does.
        bool is_costly = false;
        int plain_uses = 0;
    };
    struct Stepper {
        Value now;
        Value next;
    };

    void reduce(const Phi& phi) {
        counter_ = phi;
        step_ = definitions.step(phi.out, next_of(phi));
        if (step_ == none || !is_invariant(step_)) return;
        if (!find_derived()) return;
        std::vector<Value> pointers;
        bool index_is_needed = false;
        for (const auto& [value, derived] : derived_) {
            const bool is_recomputable = value == phi.out || value == next_of(phi);
            if (derived.plain_uses > 0 && !derived.is_offset) pointers.push_back(value);
            index_is_needed |=
                derived.is_offset && (is_recomputable ? used_inside_.contains(value) : derived.plain_uses > 0);
        }
        const auto parallel = std::ranges::find_if(pointers, [&](Value value) { return derived_[value].is_parallel; });
        const bool is_used_after = derived_[phi.out].plain_uses + derived_[next_of(phi)].plain_uses > 0;
        const bool drops_index = !index_is_needed && pointers.size() <= most_pointers &&
                                 (loop->is_innermost || !is_used_after) &&
                                 (parallel != pointers.end() || (is_countable() && !is_used_after));
        std::vector<std::pair<Value, Stepper>> steppers;
        for (const Value value : pointers) {
            if (drops_index || (derived_[value].is_costly && steppers.size() < most_pointers))
                steppers.emplace_back(value, new_stepper(first_value(value), step_of(value)));
        }
        if (drops_index && parallel != pointers.end()) {
            test_pointer(*parallel, steppers[parallel - pointers.begin()].second);
        } else if (drops_index) {
            count_up_to_zero();
        }
        for (const auto& [value, stepper] : steppers)
            *find(value) = {.op = Op::copy, .in = operands(stepper.now), .out = operands(value)};
    }

    std::vector<Instruction>::iterator find(Value value) {
        return std::ranges::find(function.blocks[definitions.block(value)].code, value,
                                 [](const Instruction& one) { return one.out[0]; });
    }

    bool derive(const Instruction& instruction) {
        const Op op = instruction.op;
        const bool scales = op == Op::shift_left || op == Op::multiply;
        if (op != Op::add && op != Op::subtract && !scales) return false;
        const int side = op != Op::subtract && derived_.contains(instruction.in[1]) ? 1 : 0;
        const Value other = instruction.in[1 - side];
        const auto source = derived_.find(instruction.in[side]);
        if (source == derived_.end() || !is_invariant(other) || instruction.out[0] >= std::ssize(uses_)) return false;
        Derived& from = source->second;
        --from.plain_uses;
        const bool is_offset =
            instruction.out[0] == next_of(counter_) || (from.is_offset && op == Op::add && function.is_number(other));
        derived_[instruction.out[0]] = {instruction,
                                        source->first,
                                        is_offset,
                                        from.is_parallel && !scales,
                                        from.is_costly || op == Op::multiply || instruction.amount > 1,
                                        uses_[instruction.out[0]]};
        return true;
    }

    // A test whose outcome is the same if both sides move by the same amount.
    bool note_test(const Instruction& test, int block) {
        const Condition kind = family(test.condition);
        if (test.op != Op::branch || (kind != Condition::equal && kind != Condition::difference_negative)) return false;
        const int side = is_invariant(test.in[0]) ? 1 : 0;
        if (!is_invariant(test.in[1 - side]) || (test.in[side] != counter_.out && test.in[side] != next_of(counter_)))
            return false;
        --derived_[test.in[side]].plain_uses;
        tests_.emplace_back(block, side);
        return true;
    }

    // Returns false if the counter steps in an inner loop.
    bool find_derived() {
        derived_ = {{counter_.out, {.plain_uses = uses_[counter_.out]}}};
        tests_.clear();
        used_inside_.clear();
        for (const int block : loop->blocks) {
            for (const Phi& phi : function.blocks[block].phis) {
                if (phi.out != counter_.out) used_inside_.insert(phi.in.begin(), phi.in.end());
            }
            for (const Instruction& instruction : function.blocks[block].code) {
                if (!derive(instruction) && !note_test(instruction, block))
                    used_inside_.insert(instruction.in.begin(), instruction.in.end());
            }
        }
        if (!derived_.contains(next_of(counter_))) return false;
        --derived_[next_of(counter_)].plain_uses;
        return true;
    }

    Value first_value(Value value) {
        if (value == counter_.out) return start_of(counter_);
        const Derived& derived = derived_[value];
        auto in = derived.instruction.in;
        std::ranges::replace(in, derived.source, first_value(derived.source));
        return before_loop(derived.instruction.op, in[0], in[1], derived.instruction.amount);
    }

    Value step_of(Value value) {
        if (value == counter_.out) return step_;
        const Derived& derived = derived_[value];
        const Instruction& how = derived.instruction;
        const Value step = step_of(derived.source);
        if (how.op == Op::add || how.op == Op::subtract) return step;
        return before_loop(how.op, step, how.in[how.in[0] == derived.source ? 1 : 0], how.amount);
    }

    Stepper new_stepper(Value start, Value step) {
        const Stepper stepper{function.new_value(), function.new_value()};
        Phi phi{stepper.now, {start, start}};
        phi.in[back] = stepper.next;
        header().phis.push_back(phi);
        const int block = definitions.block(next_of(counter_));
        const auto place = find(next_of(counter_));
        function.blocks[block].code.insert(place, {.op = Op::add,
                                                   .in = operands(stepper.now, step),
                                                   .out = operands(stepper.next),
                                                   .location = place->location});
        definitions.move(stepper.now, loop->header);
        definitions.move(stepper.next, block);
        return stepper;
    }

    void test_pointer(Value pointer, Stepper stepper) {
        const Value lead = before_loop(Op::subtract, first_value(pointer), start_of(counter_));
        for (const auto& [block, side] : tests_) {
            auto& in = function.blocks[block].code.back().in;
            in[side] = in[side] == counter_.out ? stepper.now : stepper.next;
            in[1 - side] = before_loop(Op::add, in[1 - side], lead);
        }
        recomputed_[counter_.out] = {stepper.now, lead};
        recomputed_[next_of(counter_)] = {stepper.next, lead};
    }

    bool is_countable() const {
        if (tests_.size() != 1 || (!function.is(step_, 1) && !function.is(step_, -1))) return tests_.empty();
        const auto [block, side] = tests_[0];
        const Instruction& test = function.blocks[block].code.back();
        return family(test.condition) == Condition::equal &&
               (test.in[side] != counter_.out || dominators.dominates(definitions.block(next_of(counter_)), block));
    }

    void count_up_to_zero() {
        if (tests_.empty()) return;
        const auto [block, side] = tests_[0];
        const auto in = function.blocks[block].code.back().in;
        const Value limit = in[side] == counter_.out ? before_loop(Op::add, in[1 - side], step_) : in[1 - side];
        const Value start = start_of(counter_);
        const Value first =
            function.is(step_, 1) ? before_loop(Op::subtract, start, limit) : before_loop(Op::subtract, limit, start);
        const Stepper stepper = new_stepper(first, function.number(1));
        function.blocks[block].code.back().in = operands(stepper.next, function.number(0));
    }

    void recompute(Value& value, Location location, std::vector<Instruction>& code) {
        const auto found = recomputed_.find(value);
        if (found == recomputed_.end()) return;
        auto [pointer, lead] = found->second;
        value = function.new_value(function.values[value]);
        code.push_back(
            {.op = Op::subtract, .in = operands(pointer, lead), .out = operands(value), .location = location});
    }

    // A counter that gave way to a pointer is worked out from it, wherever it is still wanted.
    void recompute_after_loops() {
        for (int index = 0; index < function.block_count() && !recomputed_.empty(); ++index) {
            std::vector<Instruction> code;
            for (Instruction instruction : function.blocks[index].code) {
                for (Value& value : instruction.in) recompute(value, instruction.location, code);
                if (instruction.op == Op::jump) {
                    Block& next = function.blocks[function.blocks[index].successors[0]];
                    for (Phi& phi : next.phis)
                        recompute(phi.in[predecessor_index(next, index)], instruction.location, code);
                }
                code.push_back(instruction);
            }
            function.blocks[index].code = std::move(code);
        }
    }

    std::vector<int> uses_;
    Phi counter_;
    Value step_ = none;
    std::map<Value, Derived> derived_;
    std::set<Value> used_inside_;
    std::vector<std::pair<int, int>> tests_;  // The block, and which operand is the counter.
    std::map<Value, std::pair<Value, Value>> recomputed_;
};

}  // namespace

void reduce_induction_variables(Function& function) { InductionReducer(function).run(); }

}  // namespace alto::toolchain::ir
