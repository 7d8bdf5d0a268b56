#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "toolchain/ir/flow.hpp"

namespace alto::toolchain::ir {

// Makes pure operations in their simplest form, and none that a dominating block already has.
class Algebra {
public:
    using Results = std::array<Value, 2>;

    Algebra(Function& function, const Dominators& dominators) : function_(function), dominators_(dominators) {}

    // New instructions go to the end of `code`, which stands for `block`.
    void write_to(int block, std::vector<Instruction>& code) {
        block_ = block;
        code_ = &code;
    }
    void set_location(Location location) { location_ = location; }

    Results make(Instruction instruction);
    Value make(Op op, Value a, Value b = none) { return make({op, operands(a, b)})[0]; }
    Value shift(Op op, Value a, int amount) { return make({op, operands(a), amount})[0]; }

    // A product by shifts and additions, if it takes no more instructions than `budget`; otherwise none.
    Value multiply_by_shifts(Value a, int factor, int budget);

    // Rewrites the instruction's condition; returns its outcome if that is certain.
    std::optional<bool> simplify_condition(Instruction& instruction);

    // Moves the constant part of an address into the instruction's displacement.
    void simplify_address(Instruction& instruction);

private:
    struct Key {
        Op op;
        Condition condition;
        int amount;
        std::array<Value, 4> in;
        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Known {
        int block;
        Results results;
    };
    struct Definition {
        Instruction instruction{.op = Op::argument};
        Word possible_bits = all_ones;
    };

    Value number(int value) { return function_.number(value); }
    Word bits_of(Value value) const { return function_.values[value].target.offset; }
    Definition definition(Value value) const;
    std::optional<Instruction> made_by(Value value, Op op) const;
    Word possible_bits(Value value) const;
    Word possible_bits(const Instruction& instruction) const;
    Results emit(Instruction instruction);
    Results fold(const Instruction& instruction);
    Value sum(Value a, Value b);
    Value difference(Value a, Value b);
    Value conjunction(Value a, Value b);
    Value disjunction(Op op, Value a, Value b);
    Value shifted(Op op, Value a, int amount);
    Value rotated(Value a, Value count);
    Value funnelled(Value high, Value low, int amount);
    Value product(Value a, Value b);
    Results wide_product(Value a, Value b);
    Results quotient(Op op, Value a, Value b);
    Value conditional_sum(Instruction& instruction);
    Value merge_conditional(Value base, Value other, bool subtracts);
    void simplify_equality(Instruction& instruction);
    void simplify_order(Instruction& instruction);
    std::pair<Value, int> without_offset(Value value, int depth);

    Function& function_;
    const Dominators& dominators_;
    std::unordered_map<Key, Known, KeyHash> known_;
    std::vector<Definition> definitions_;
    int block_ = 0;
    std::vector<Instruction>* code_ = nullptr;
    Location location_;
};

}  // namespace alto::toolchain::ir
