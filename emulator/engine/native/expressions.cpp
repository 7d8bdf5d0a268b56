#include "emulator/engine/native/expressions.hpp"

#include <bit>

namespace alto::native {
namespace {

Number evaluate(Operation operation, Number left, Number right) {
    const auto wrapping = static_cast<std::uint64_t>(left);  // Samples may be nonsense.
    switch (operation) {
        case Operation::add: return static_cast<Number>(wrapping + right);
        case Operation::subtract: return static_cast<Number>(wrapping - right);
        case Operation::bit_and: return left & right;
        case Operation::bit_or: return left | right;
        case Operation::bit_xor: return left ^ right;
        case Operation::shift_left: return left << right;
        case Operation::shift_right: return left >> right;
        case Operation::maximum: return alto::maximum(left, right);
        case Operation::less: return alto::is_less(left, right);
        default: return alto::is_zero(left);
    }
}

Number ones_up_to(Number most) { return static_cast<Number>(std::bit_ceil(static_cast<std::uint64_t>(most) + 1) - 1); }

// A value that cannot be negative lies between its `must` and its `may`.
Expressions::Knowledge deduce(Operation operation, Symbolic left, Symbolic right) {
    const Number sample = evaluate(operation, left.sample(), right.sample());
    const bool bounded = left.may() >= 0 && right.may() >= 0;
    switch (operation) {
        case Operation::add: return {bounded ? ones_up_to(left.may() + right.may()) : -1, 0, sample};
        case Operation::maximum: return {bounded ? ones_up_to(left.may() | right.may()) : -1, 0, sample};
        case Operation::subtract: return {-1, 0, sample};
        case Operation::bit_xor:
            return {(left.may() | right.may()) & ~(left.must() & right.must()),
                    (left.must() & ~right.may()) | (right.must() & ~left.may()), sample};
        case Operation::less:
            return {bounded ? alto::is_less(left.must(), right.may()) : 1,
                    bounded ? alto::is_less(left.may(), right.must()) : 0, sample};
        case Operation::zero: return {alto::is_zero(left.must()), 0, sample};
        default:
            return {evaluate(operation, left.may(), right.may()), evaluate(operation, left.must(), right.must()),
                    sample};
    }
}

bool commutes(Operation operation) {
    return operation == Operation::add || operation == Operation::bit_and || operation == Operation::bit_or ||
           operation == Operation::bit_xor || operation == Operation::maximum;
}

}  // namespace

Number Symbolic::may() const { return is_constant() ? constant() : owner_->knowledge(operand_.node).may; }

Number Symbolic::must() const { return is_constant() ? constant() : owner_->knowledge(operand_.node).must; }

Number Symbolic::sample() const { return is_constant() ? constant() : owner_->knowledge(operand_.node).sample; }

Symbolic Symbolic::apply(Operation operation, Symbolic left, Symbolic right) {
    if (left.is_constant() && right.is_constant()) return evaluate(operation, left.constant(), right.constant());
    if (left.is_constant() && commutes(operation)) std::swap(left, right);
    return (left.is_constant() ? right : left).owner_->compute(operation, left, right);
}

Symbolic Expressions::append(const Node& node, Knowledge knowledge) {
    nodes_.push_back(node);
    knowledge_.push_back(knowledge);
    return {*this, static_cast<std::int32_t>(nodes_.size() - 1)};
}

Symbolic Expressions::append_once(const Node& node, Knowledge knowledge) {
    const std::uint64_t mix = static_cast<unsigned>(node.operation) + 37 * node.a.node + 1021 * node.b.node +
                              7 * static_cast<std::uint64_t>(node.b.constant);
    std::uint16_t& slot = recent_[mix % recent_.size()];
    if (slot != 0) {
        const Node& earlier = nodes_[slot - 1];
        if (earlier.operation == node.operation && earlier.a == node.a && earlier.b == node.b &&
            earlier.address == node.address) {
            return {*this, slot - 1};
        }
    }
    slot = static_cast<std::uint16_t>(nodes_.size() + 1);
    return append(node, knowledge);
}

Symbolic Expressions::compute(Operation operation, Symbolic left, Symbolic right) {
    const Knowledge known = deduce(operation, left, right);
    if (known.may == known.must) return known.must;
    if (const std::optional<Symbolic> simpler = simplify(operation, left, right)) return *simpler;
    return append_once({operation, left.operand(), right.operand()}, known);
}

const Node* Expressions::made_by(Symbolic value, Operation operation) const {
    if (value.is_constant() || nodes_[value.operand().node].operation != operation) return nullptr;
    return &nodes_[value.operand().node];
}

std::pair<Symbolic, Number> Expressions::split(Symbolic value, Operation operation, Number neutral) {
    const Node* node = made_by(value, operation);
    if (node == nullptr || !node->b.is_constant()) return {value, neutral};
    return {value_of(node->a), node->b.constant};
}

// Times are a start plus a count of cycles, so most of the memory's timing is settled here.
std::optional<Symbolic> Expressions::simplify(Operation operation, Symbolic left, Symbolic right) {
    if (right.is_constant()) return simplify_with_constant(operation, left, right.constant());
    if (operation == Operation::maximum && at_least(left, right)) return left;
    if (operation == Operation::maximum && at_least(right, left)) return right;
    if (operation == Operation::less && at_least(left, right)) return 0;
    if (operation == Operation::less && at_least(right, left, 1)) return 1;
    return std::nullopt;
}

// Whether `value` is known to be at least `bound` plus `margin`.
bool Expressions::at_least(Symbolic value, Symbolic bound, Number margin) {
    const auto [start, count] = split(value, Operation::add, 0);
    const auto [bound_start, bound_count] = split(bound, Operation::add, 0);
    if (start == bound_start) return count >= bound_count + margin;
    const Node* later = made_by(start, Operation::maximum);
    return later != nullptr &&
           (at_least(value_of(later->a), bound, margin - count) || at_least(value_of(later->b), bound, margin - count));
}

std::optional<Symbolic> Expressions::simplify_with_constant(Operation operation, Symbolic left, Number right) {
    if (operation == Operation::subtract) return left + -right;
    if (operation == Operation::maximum || operation == Operation::less || operation == Operation::zero)
        return std::nullopt;
    if (operation == Operation::bit_and ? (left.may() & ~right) == 0 : right == 0) return left;

    // (x op c1) op c2 is x op (c1 op c2).
    const auto [inner, first] = split(left, operation, 0);
    if (inner != left)
        return compute(operation, inner, commutes(operation) ? evaluate(operation, first, right) : first + right);

    // A mask may remove all of one side of an OR, as when an address is taken back out of a location.
    const Node* joined = operation == Operation::bit_and ? made_by(left, Operation::bit_or) : nullptr;
    if (joined == nullptr) return std::nullopt;
    const Symbolic one = value_of(joined->a);
    const Symbolic other = value_of(joined->b);
    if ((one.may() & right) == 0) return other & right;
    return (other.may() & right) == 0 ? std::optional(one & right) : std::nullopt;
}

}  // namespace alto::native
