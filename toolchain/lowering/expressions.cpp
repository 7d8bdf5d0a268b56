#include "toolchain/lowering/function_builder.hpp"

namespace alto::toolchain::lowering {
namespace {

using Node = c::Expression::Kind;
using c::Operator;

struct Comparison {
    ir::Condition condition;
    bool swaps;
};

Comparison comparison_of(const c::Expression& node) {
    const Operator operation = node.operation;
    if (operation == Operator::equal) return {ir::Condition::equal, false};
    if (operation == Operator::not_equal) return {ir::Condition::not_equal, false};
    const ir::Condition less = node.left->type->is_signed() ? ir::Condition::less : ir::Condition::below;
    const bool is_strict = operation == Operator::less || operation == Operator::greater;
    return {is_strict ? less : ir::opposite(less), operation == Operator::greater || operation == Operator::less_equal};
}

bool compares(const c::Expression& node) { return node.kind == Node::binary && c::is_comparison(node.operation); }

}  // namespace

FunctionBuilder::Scalar FunctionBuilder::scalar(const c::Expression& node) {
    const c::Type& type = *node.type;
    switch (node.kind) {
        case Node::number: return {number(node.value), type.is_long() ? number(node.value >> 16) : ir::none};
        case Node::address: return {address_of(place(*node.left))};
        case Node::cast: return convert(scalar(*node.left), *node.left->type, type);
        case Node::negate: return arithmetic(Operator::subtract, {number(0), number(0)}, scalar(*node.left), type);
        case Node::complement: return arithmetic(Operator::bit_xor, scalar(*node.left), {number(-1), number(-1)}, type);
        case Node::logical_not: return truth_value(node);
        case Node::binary: return binary(node);
        case Node::comma: discard(*node.left); return scalar(*node.right);
        case Node::update: return update(node);
        case Node::variadic_start: return {variadic_};
        case Node::assign: {
            const Scalar value = scalar(*node.right);
            store(place(*node.left), value);
            return value;
        }
        default: return load(place(node), type);
    }
}

// Indexing an array stays within it, which lets loads of other variables be kept across the access.
FunctionBuilder::Place FunctionBuilder::pointed_to(const c::Expression& pointer) {
    if (pointer.kind == Node::address) return place(*pointer.left);
    if (pointer.kind != Node::binary || pointer.operation != Operator::add) return {scalar(pointer).low};
    const int size = pointer.type->target->size();
    if (pointer.right->is_number())
        return pointed_to(*pointer.left) + static_cast<std::int16_t>(pointer.right->value * size);
    const Value distance = compute(Op::multiply, scalar(*pointer.right).low, number(size));
    Place element = pointed_to(*pointer.left);
    element.base = compute(Op::add, element.base, distance);
    return element;
}

// Where the value is; a struct that is in no variable is put in a temporary.
FunctionBuilder::Place FunctionBuilder::place(const c::Expression& node) {
    Place result;
    switch (node.kind) {
        case Node::compound_literal: initialize(*node.variable); [[fallthrough]];
        case Node::variable: result = place_of(*node.variable); break;
        case Node::member: result = place(*node.left) + node.member->offset; break;
        case Node::dereference: result = pointed_to(*node.left); break;
        case Node::conditional: return choice(node);
        case Node::call: return call(node);
        case Node::comma: discard(*node.left); return place(*node.right);
        default: {
            const Place source = place(*node.right);
            result = place(*node.left);
            copy(result, source, node.type->size());
            return result;
        }
    }
    result.is_volatile |= node.type->qualifiers.is_volatile;
    return result;
}

void FunctionBuilder::evaluate_into(const Place& destination, const c::Expression& node) {
    if (node.type->is_void()) return discard(node);
    if (node.type->is_scalar()) return store(destination, scalar(node));
    copy(destination, place(node), node.type->size());
}

void FunctionBuilder::discard(const c::Expression& node) {
    if (node.kind == Node::cast) return discard(*node.left);
    if (node.kind == Node::comma) {
        discard(*node.left);
        discard(*node.right);
    } else if (node.type->is_scalar()) {
        scalar(node);
    } else {
        place(node);
    }
}

// The deeper side goes first, so that fewer values wait in accumulators.
std::pair<FunctionBuilder::Scalar, FunctionBuilder::Scalar> FunctionBuilder::both_operands(const c::Expression& node) {
    const bool right_first = node.right->depth > node.left->depth;
    const Scalar first = scalar(right_first ? *node.right : *node.left);
    const Scalar second = scalar(right_first ? *node.left : *node.right);
    return right_first ? std::pair(second, first) : std::pair(first, second);
}

FunctionBuilder::Scalar FunctionBuilder::binary(const c::Expression& node) {
    if (node.operation >= Operator::logical_and || compares(node)) return truth_value(node);
    const auto [a, b] = both_operands(node);
    if (node.right->type->is_pointer()) return {elements_between(a.low, b.low, node.right->type->target->size())};
    return arithmetic(node.operation, a, b, *node.type);
}

FunctionBuilder::Place FunctionBuilder::choice(const c::Expression& node) {
    const Place result = temporary(node.type->size());
    const int first = new_block();
    const int second = new_block();
    const int after = new_block();
    condition(*node.condition, first, second);
    start(first);
    evaluate_into(result, *node.left);
    jump(after);
    start(second);
    evaluate_into(result, *node.right);
    start(after);
    return result;
}

FunctionBuilder::Scalar FunctionBuilder::update(const c::Expression& node) {
    const Scalar operand = scalar(*node.right);
    const Place target = place(*node.left);
    const Scalar old = load(target, *node.type);
    const Scalar result =
        arithmetic(node.operation, convert(old, *node.type, *node.operation_type), operand, *node.operation_type);
    const Scalar stored = convert(result, *node.operation_type, *node.type);
    store(target, stored);
    return node.is_postfix ? old : stored;
}

FunctionBuilder::Scalar FunctionBuilder::truth_value(const c::Expression& node) {
    if (node.kind == Node::logical_not && !node.left->type->is_long())
        return {add_if(Condition::equal, scalar(*node.left).low, number(0), number(0), number(1))};
    if (compares(node) && !node.left->type->is_long()) {
        const auto [test, swaps] = comparison_of(node);
        const auto [a, b] = both_operands(node);
        return {add_if(test, (swaps ? b : a).low, (swaps ? a : b).low, number(0), number(1))};
    }
    const Place result = temporary(1);
    const std::array<int, 2> outcomes{new_block(), new_block()};
    const int after = new_block();
    condition(node, outcomes[1], outcomes[0]);
    for (const int outcome : {1, 0}) {
        start(outcomes[outcome]);
        store_word(result, number(outcome));
        jump(after);
    }
    start(after);
    return {load_word(result)};
}

void FunctionBuilder::condition(const c::Expression& node, int if_true, int if_false) {
    if (node.is_number()) return jump(node.value != 0 ? if_true : if_false);
    if (node.kind == Node::logical_not) return condition(*node.left, if_false, if_true);
    if (node.kind == Node::binary && node.operation >= Operator::logical_and) {
        const int undecided = new_block();
        const bool is_and = node.operation == Operator::logical_and;
        condition(*node.left, is_and ? undecided : if_true, is_and ? if_false : undecided);
        start(undecided);
        return condition(*node.right, if_true, if_false);
    }
    const auto [test, swaps] = compares(node) ? comparison_of(node) : Comparison{Condition::not_equal, false};
    auto [a, b] = compares(node) ? both_operands(node) : std::pair(scalar(node), Scalar{number(0), number(0)});
    if (swaps) std::swap(a, b);
    if (!a.is_long()) return branch(test, a.low, b.low, if_true, if_false);
    if (test != ir::family(test)) std::swap(if_true, if_false);
    compare_longs(ir::family(test), a, b, if_true, if_false);
}

void FunctionBuilder::compare_longs(Condition test, Scalar a, Scalar b, int if_true, int if_false) {
    if (test != Condition::equal && function_.is(b.low, 0)) return branch(test, a.high, b.high, if_true, if_false);
    const int same = new_block();
    const int different = test == Condition::equal ? if_false : new_block();
    branch(Condition::equal, a.high, b.high, same, different);
    if (test != Condition::equal) {
        start(different);
        branch(test, a.high, b.high, if_true, if_false);
    }
    start(same);
    branch(test == Condition::equal ? test : Condition::below, a.low, b.low, if_true, if_false);
}

}  // namespace alto::toolchain::lowering
