#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "toolchain/ir/ir.hpp"
#include "toolchain/lowering/unit_builder.hpp"

namespace alto::toolchain::lowering {

// Turns one C function into the middle language, with every variable in a slot. Grouped by the implementing file.
class FunctionBuilder {
public:
    FunctionBuilder(UnitBuilder& unit, const c::Variable& definition) : unit_(unit), definition_(definition) {}

    ir::Function build();

private:
    using Value = ir::Value;
    using Op = ir::Op;
    using Condition = ir::Condition;

    // `high` is none unless it is a long.
    struct Scalar {
        Value low = ir::none;
        Value high = ir::none;
        bool is_long() const { return high != ir::none; }
    };

    struct Place {
        Value base = ir::none;
        int offset = 0;
        int object = ir::any_object;
        bool is_volatile = false;
        Place operator+(int words) const { return {base, offset + words, object, is_volatile}; }
    };

    // What belongs to the function, or to one inlined call.
    struct Activation {
        const c::Variable* function = nullptr;
        std::unordered_map<const c::Variable*, Place> variables;
        std::unordered_map<std::string_view, int> labels;
        std::unordered_map<const c::Statement*, int> cases;
        Place result;
        int exit = -1;
    };

    // blocks.cpp
    int new_block();
    void start(int block);
    void jump(int block);
    void finish(ir::Instruction last, std::initializer_list<int> successors);
    void branch(Condition condition, Value a, Value b, int if_true, int if_false);
    void locate(c::Position position);
    std::array<Value, 4> emit(ir::Instruction instruction, int results);
    Value number(std::int64_t value) { return function_.number(word(value)); }
    Value compute(Op op, Value a, Value b = ir::none);
    Value shift(Op op, Value a, int amount);
    Value add_if(Condition condition, Value a, Value b, Value base, Value term);
    Place temporary(int size);
    Place place_of(const c::Variable& variable);
    Value address_of(const Place& place);
    Value load_word(const Place& place);
    void store_word(const Place& place, Value value);
    Scalar load(const Place& place, const c::Type& type);
    void store(const Place& place, Scalar value);
    void copy(const Place& to, const Place& from, int size);
    void clear(const Place& place, int size);

    // statements.cpp
    void statement(const c::Statement& node);
    void initialize(const c::Variable& variable);
    void if_else(const c::Statement& node);
    void loop(const c::Statement& node);
    void switch_on(const c::Statement& node);
    using Case = std::pair<Word, int>;
    void dispatch(Value value, std::span<const Case> cases, int otherwise);
    void jump_table(Value value, std::span<const Case> cases, int otherwise);
    int label(std::string_view name);

    // expressions.cpp
    Scalar scalar(const c::Expression& node);
    Place place(const c::Expression& node);
    Place pointed_to(const c::Expression& pointer);
    void evaluate_into(const Place& destination, const c::Expression& node);
    void discard(const c::Expression& node);
    std::pair<Scalar, Scalar> both_operands(const c::Expression& node);
    Scalar binary(const c::Expression& node);
    Place choice(const c::Expression& node);
    Scalar update(const c::Expression& node);
    Scalar truth_value(const c::Expression& node);
    void condition(const c::Expression& node, int if_true, int if_false);
    void compare_longs(Condition test, Scalar a, Scalar b, int if_true, int if_false);

    // arithmetic.cpp
    Scalar convert(Scalar value, const c::Type& from, const c::Type& to);
    Scalar arithmetic(c::Operator operation, Scalar a, Scalar b, const c::Type& type);
    Value word_arithmetic(c::Operator operation, Value a, Value b, bool is_signed);
    Value word_shift(Op op, Value a, Value count);
    Value elements_between(Value a, Value b, int size);
    Scalar long_sum(Scalar a, Scalar b);
    Scalar long_difference(Scalar a, Scalar b);
    Scalar long_product(Scalar a, Scalar b);
    Scalar long_division(c::Operator operation, Scalar a, Scalar b, bool is_signed);
    Scalar long_shift(Op op, Scalar a, Value count);

    // calls.cpp
    void receive_arguments();
    void return_from(const c::Expression* value);
    Place call(const c::Expression& node);
    Place inline_call(const c::Variable& callee, const c::Expression& node);
    bool should_inline(const c::Variable& callee, const c::Expression& node) const;
    void append_words(std::vector<Value>& words, const c::Expression& argument, bool is_named);
    std::array<Value, 4> emit_call(Value target, const std::vector<Value>& words, int results);
    Scalar runtime_call(std::string_view name, const std::vector<Value>& words);
    Place argument_block(int size);

    UnitBuilder& unit_;
    const c::Variable& definition_;
    ir::Function function_;
    int current_ = 0;
    int ranks_ = 0;
    ir::Location location_;
    std::deque<Activation> activations_;
    std::size_t inlined_nodes_ = 0;
    std::vector<int> breaks_;
    std::vector<int> continues_;
    Place argument_block_;
    Value variadic_ = ir::none;
};

}  // namespace alto::toolchain::lowering
