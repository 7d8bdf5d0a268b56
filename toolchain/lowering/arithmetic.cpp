#include <bit>

#include "toolchain/lowering/function_builder.hpp"

namespace alto::toolchain::lowering {
namespace {

ir::Op shift_for(c::Operator operation, bool is_signed) {
    if (operation == c::Operator::shift_left) return ir::Op::shift_left;
    return is_signed ? ir::Op::shift_signed : ir::Op::shift_right;
}

}  // namespace

FunctionBuilder::Scalar FunctionBuilder::convert(Scalar value, const c::Type& from, const c::Type& to) {
    if (to.kind == c::Type::Kind::boolean && from.kind != to.kind) {
        const Value bits = value.is_long() ? compute(Op::bit_or, value.low, value.high) : value.low;
        return {add_if(Condition::not_equal, bits, number(0), number(0), number(1))};
    }
    if (!to.is_long()) return {value.low};
    if (value.is_long()) return value;
    return {value.low, from.is_signed() ? shift(Op::shift_signed, value.low, 15) : number(0)};
}

FunctionBuilder::Scalar FunctionBuilder::arithmetic(c::Operator operation, Scalar a, Scalar b, const c::Type& type) {
    if (type.is_pointer()) b.low = compute(Op::multiply, b.low, number(type.target->size()));
    const bool is_signed = type.is_signed();
    if (!type.is_long()) return {word_arithmetic(operation, a.low, b.low, is_signed)};
    switch (operation) {
        case c::Operator::add: return long_sum(a, b);
        case c::Operator::subtract: return long_difference(a, b);
        case c::Operator::multiply: return long_product(a, b);
        case c::Operator::divide:
        case c::Operator::remainder: return long_division(operation, a, b, is_signed);
        case c::Operator::shift_left:
        case c::Operator::shift_right: return long_shift(shift_for(operation, is_signed), a, b.low);
        default:
            return {word_arithmetic(operation, a.low, b.low, false), word_arithmetic(operation, a.high, b.high, false)};
    }
}

ir::Value FunctionBuilder::word_arithmetic(c::Operator operation, Value a, Value b, bool is_signed) {
    switch (operation) {
        case c::Operator::add: return compute(Op::add, a, b);
        case c::Operator::subtract: return compute(Op::subtract, a, b);
        case c::Operator::multiply: return compute(Op::multiply, a, b);
        case c::Operator::bit_and: return compute(Op::bit_and, a, b);
        case c::Operator::bit_or: return compute(Op::bit_or, a, b);
        case c::Operator::bit_xor: return compute(Op::bit_xor, a, b);
        case c::Operator::divide:
        case c::Operator::remainder:
            return emit({is_signed ? Op::divide_signed : Op::divide_unsigned, ir::operands(a, b)},
                        2)[operation == c::Operator::remainder];
        default: return word_shift(shift_for(operation, is_signed), a, b);
    }
}

// By a variable count: rotate, and mask off what came round.
ir::Value FunctionBuilder::word_shift(Op op, Value a, Value count) {
    if (function_.is_number(count)) return shift(op, a, function_.signed_number(count) & 15);
    if (op == Op::shift_signed) {
        const Value top = number(0100000);
        return compute(Op::subtract, word_shift(Op::shift_right, compute(Op::add, a, top), count),
                       word_shift(Op::shift_right, top, count));
    }
    const bool is_left = op == Op::shift_left;
    const Value rotated = compute(Op::rotate, a, is_left ? count : compute(Op::negate, count));
    if (function_.is(a, is_left ? 1 : 0100000)) return rotated;
    const int masks = unit_.runtime_symbol(is_left ? "__left_masks" : "__right_masks");
    const Value entry =
        compute(Op::add, function_.constant(Target::symbol(masks)), compute(Op::bit_and, count, number(15)));
    return compute(Op::bit_and, rotated, load_word({entry, 0, masks}));
}

// An array may be longer than half of memory, so the distance has 17 bits.
ir::Value FunctionBuilder::elements_between(Value a, Value b, int size) {
    if (size == 1) return compute(Op::subtract, a, b);
    const Scalar distance = long_difference({a, number(0)}, {b, number(0)});
    const auto flipped = [&](Value value) {
        return compute(Op::subtract, compute(Op::bit_xor, value, distance.high), distance.high);
    };
    if (std::has_single_bit(static_cast<unsigned>(size)))
        return long_shift(Op::shift_signed, distance, number(std::countr_zero(static_cast<unsigned>(size)))).low;
    return flipped(word_arithmetic(c::Operator::divide, flipped(distance.low), number(size), false));
}

FunctionBuilder::Scalar FunctionBuilder::long_sum(Scalar a, Scalar b) {
    const Value carried = add_if(Condition::carry, a.low, b.low, a.high, number(1));
    const Value low = compute(Op::add, a.low, b.low);
    return {low, compute(Op::add, carried, b.high)};
}

FunctionBuilder::Scalar FunctionBuilder::long_difference(Scalar a, Scalar b) {
    const Value borrowed = add_if(Condition::below, a.low, b.low, b.high, number(1));
    const Value low = compute(Op::subtract, a.low, b.low);
    return {low, compute(Op::subtract, a.high, borrowed)};
}

// Where an operand is a widened word, simplification leaves one MUL.
FunctionBuilder::Scalar FunctionBuilder::long_product(Scalar a, Scalar b) {
    const auto product = emit({Op::multiply_wide, ir::operands(a.low, b.low)}, 2);
    const Value high = compute(Op::add, product[1], compute(Op::multiply, a.low, b.high));
    return {product[0], compute(Op::add, high, compute(Op::multiply, a.high, b.low))};
}

FunctionBuilder::Scalar FunctionBuilder::long_division(c::Operator operation, Scalar a, Scalar b, bool is_signed) {
    const bool wants_quotient = operation == c::Operator::divide;
    std::uint32_t divisor = 0;
    if (function_.is_number(b.low) && function_.is_number(b.high))
        divisor = std::uint32_t{word(function_.signed_number(b.high))} << 16 | word(function_.signed_number(b.low));
    if (!std::has_single_bit(divisor) || divisor > INT32_MAX) {
        const std::array<std::string_view, 4> names{"__remainder_unsigned_long", "__divide_unsigned_long",
                                                    "__remainder_long", "__divide_long"};
        return runtime_call(names[is_signed * 2 + wants_quotient], {a.high, a.low, b.high, b.low});
    }
    const Scalar mask{number(divisor - 1), number((divisor - 1) >> 16)};
    const auto if_negative = [&](Value bits) {
        return is_signed ? add_if(Condition::less, a.high, number(0), number(0), bits) : number(0);
    };
    const Scalar bias{if_negative(mask.low), if_negative(mask.high)};
    const Scalar biased = long_sum(a, bias);
    if (wants_quotient) return long_shift(shift_for(operation, is_signed), biased, number(std::countr_zero(divisor)));
    return long_difference({compute(Op::bit_and, biased.low, mask.low), compute(Op::bit_and, biased.high, mask.high)},
                           bias);
}

FunctionBuilder::Scalar FunctionBuilder::long_shift(Op op, Scalar a, Value count) {
    if (!function_.is_number(count)) {
        const std::array<std::string_view, 3> names{"__shift_left_long", "__shift_right_unsigned_long",
                                                    "__shift_right_long"};
        return runtime_call(names[static_cast<int>(op) - static_cast<int>(Op::shift_left)], {a.high, a.low, count});
    }
    const int amount = function_.signed_number(count) & 31;
    const auto funnel = [&](int left) { return emit({Op::funnel, ir::operands(a.high, a.low), left}, 1)[0]; };
    if (amount == 0) return a;
    if (op == Op::shift_left) {
        if (amount >= 16) return {number(0), shift(op, a.low, amount - 16)};
        if (amount == 1) return long_sum(a, a);
        const Value high = funnel(amount);
        return {shift(op, a.low, amount), high};
    }
    if (amount < 16) return {funnel(16 - amount), shift(op, a.high, amount)};
    return {shift(op, a.high, amount - 16), op == Op::shift_signed ? shift(op, a.high, 15) : number(0)};
}

}  // namespace alto::toolchain::lowering
