#include <array>

#include "toolchain/c/checker.hpp"

namespace alto::toolchain::c {
namespace {

StaticValue plus(StaticValue value, std::int64_t words) {
    value.number += words;
    return value;
}

StaticValue static_address(const Expression& place) {
    switch (place.kind) {
        case Expression::Kind::variable: return {place.variable->is_static(), place.variable};
        case Expression::Kind::member: return plus(static_address(*place.left), place.member->offset);
        case Expression::Kind::dereference: return static_value(*place.left);
        default: return {};
    }
}

StaticValue static_sum(const Expression& sum) {
    const StaticValue left = static_value(*sum.left);
    const StaticValue right = static_value(*sum.right);
    if (!left.is_known || !right.is_known) return {};
    const int scale = sum.left->type->is_pointer() ? std::max(sum.left->type->target->size(), 1) : 1;
    if (sum.operation == Operator::add && left.base == nullptr)
        return plus({true, right.base, left.number}, right.number * scale);
    if (sum.operation == Operator::add && right.base == nullptr) return plus(left, right.number * scale);
    if (sum.operation != Operator::subtract) return {};
    if (!sum.right->type->is_pointer() && right.base == nullptr) return plus(left, -right.number * scale);
    return {left.base == right.base, nullptr, (left.number - right.number) / scale};
}

}  // namespace

std::string_view spelling(Operator operation) {
    constexpr std::array<std::string_view, 18> texts{"*",  "/",  "%",  "+",  "-", "<<", ">>", "<",  ">",
                                                     "<=", ">=", "==", "!=", "&", "^",  "|",  "&&", "||"};
    return texts.at(static_cast<std::size_t>(operation));
}

StaticValue static_value(const Expression& expression) {
    StaticValue value;
    switch (expression.kind) {
        case Expression::Kind::number: return {true, nullptr, expression.value};
        case Expression::Kind::address: value = static_address(*expression.left); break;
        case Expression::Kind::binary: value = static_sum(expression); break;
        case Expression::Kind::cast:
            value = static_value(*expression.left);
            if (value.base != nullptr && expression.type->kind == Type::Kind::boolean)
                value = {value.is_known, nullptr, 1};
            if (value.base != nullptr && expression.type->is_long()) return {};
            break;
        default: return {};
    }
    if (!expression.type->is_scalar()) return {};
    value.number = expression.type->wrap(value.number);
    return value;
}

std::optional<std::int64_t> fold(Operator operation, std::int64_t left, std::int64_t right, const Type& type) {
    const std::int64_t count = right & (type.is_long() ? 31 : 15);
    switch (operation) {
        case Operator::multiply: return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) * right);
        case Operator::divide: return right == 0 ? std::nullopt : std::optional(left / right);
        case Operator::remainder: return right == 0 ? std::nullopt : std::optional(left % right);
        case Operator::add: return left + right;
        case Operator::subtract: return left - right;
        case Operator::shift_left: return left << count;
        case Operator::shift_right: return left >> count;
        case Operator::less: return left < right;
        case Operator::greater: return left > right;
        case Operator::less_equal: return left <= right;
        case Operator::greater_equal: return left >= right;
        case Operator::equal: return left == right;
        case Operator::not_equal: return left != right;
        case Operator::bit_and: return left & right;
        case Operator::bit_xor: return left ^ right;
        case Operator::bit_or: return left | right;
        case Operator::logical_and: return left != 0 && right != 0;
        default: return left != 0 || right != 0;
    }
}

}  // namespace alto::toolchain::c
