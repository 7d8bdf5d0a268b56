#include "toolchain/ir/algebra.hpp"

#include <algorithm>
#include <bit>

#include "toolchain/object/nova.hpp"

namespace alto::toolchain::ir {
namespace {

constexpr Word sign_bit = 0100000;

bool commutes(Op op) {
    return op == Op::add || (op >= Op::bit_and && op <= Op::bit_xor) || op == Op::multiply || op == Op::multiply_wide;
}

// Division by zero gives what the runtime's does: the dividend, with nothing left over.
std::array<int, 2> evaluate(Op op, Word a, Word b, int amount) {
    const int signed_a = static_cast<std::int16_t>(a);
    const int signed_b = static_cast<std::int16_t>(b);
    switch (op) {
        case Op::add: return {a + b};
        case Op::subtract: return {a - b};
        case Op::bit_and: return {a & b};
        case Op::bit_or: return {a | b};
        case Op::bit_xor: return {a ^ b};
        case Op::negate: return {-a};
        case Op::complement: return {~a};
        case Op::shift_left: return {a << amount};
        case Op::shift_right: return {a >> amount};
        case Op::shift_signed: return {signed_a >> amount};
        case Op::rotate: return {std::rotl(a, b & 15)};
        case Op::funnel: return {a << amount | b >> (16 - amount)};
        case Op::multiply:
        case Op::multiply_wide: return {word(std::uint32_t{a} * b), word(std::uint32_t{a} * b >> 16)};
        case Op::divide_unsigned: return b == 0 ? std::array<int, 2>{a, 0} : std::array{a / b, a % b};
        case Op::divide_signed:
            return b == 0 ? std::array<int, 2>{a, 0} : std::array{signed_a / signed_b, signed_a % signed_b};
        default: return {a};
    }
}

}  // namespace

std::size_t Algebra::KeyHash::operator()(const Key& key) const {
    std::size_t hash = static_cast<std::size_t>(key.op) * 31 + key.amount;
    for (const Value value : key.in) hash = hash * 1000003 + value;
    return hash;
}

Algebra::Definition Algebra::definition(Value value) const {
    return static_cast<std::size_t>(value) < definitions_.size() ? definitions_[value] : Definition{};
}

std::optional<Instruction> Algebra::made_by(Value value, Op op) const {
    const Instruction instruction = definition(value).instruction;
    return instruction.op == op ? std::optional(instruction) : std::nullopt;
}

Word Algebra::possible_bits(Value value) const {
    return function_.is_number(value) ? bits_of(value) : definition(value).possible_bits;
}

Word Algebra::possible_bits(const Instruction& instruction) const {
    const Word a = possible_bits(instruction.in[0]);
    const Word b = possible_bits(instruction.in[1]);
    switch (instruction.op) {
        case Op::bit_and: return a & b;
        case Op::add: return (a & b) == 0 ? a | b : all_ones;
        case Op::bit_or:
        case Op::bit_xor: return a | b;
        case Op::shift_left: return word(a << instruction.amount);
        case Op::shift_right: return word(a >> instruction.amount);
        case Op::add_if: return function_.is(instruction.in[2], 0) ? possible_bits(instruction.in[3]) : all_ones;
        default: return all_ones;
    }
}

Algebra::Results Algebra::make(Instruction instruction) {
    auto& in = instruction.in;
    const auto weight = [&](Value value) {
        return std::tuple(function_.is_number(value), function_.is_constant(value), value);
    };
    if (commutes(instruction.op) && weight(in[0]) > weight(in[1])) std::swap(in[0], in[1]);
    if (instruction.has_condition()) {
        const Value simpler = conditional_sum(instruction);
        return simpler != none ? Results{simpler, none} : emit(instruction);
    }
    if (function_.is_number(in[0]) && (in[1] == none || function_.is_number(in[1]))) {
        const auto values =
            evaluate(instruction.op, bits_of(in[0]), in[1] == none ? 0 : bits_of(in[1]), instruction.amount);
        return {number(values[0]), number(values[1])};
    }
    const Results simpler = fold(instruction);
    return simpler[0] != none ? simpler : emit(instruction);
}

Algebra::Results Algebra::emit(Instruction instruction) {
    const auto [entry, is_new] =
        known_.try_emplace({instruction.op, instruction.condition, instruction.amount, instruction.in});
    if (!is_new && dominators_.dominates(entry->second.block, block_)) return entry->second.results;
    instruction.out = operands(function_.new_value(), instruction.has_two_results() ? function_.new_value() : none);
    instruction.location = location_;
    code_->push_back(instruction);
    const Word possible = possible_bits(instruction);
    definitions_.resize(function_.values.size());
    definitions_[instruction.out[0]] = {instruction, possible};
    entry->second = {block_, {instruction.out[0], instruction.out[1]}};
    return entry->second.results;
}

Algebra::Results Algebra::fold(const Instruction& instruction) {
    const Op op = instruction.op;
    const Value a = instruction.in[0];
    const Value b = instruction.in[1];
    const int amount = instruction.amount;
    switch (op) {
        case Op::copy: return {a};
        case Op::add: return {sum(a, b)};
        case Op::subtract: return {difference(a, b)};
        case Op::bit_and: return {conjunction(a, b)};
        case Op::bit_or:
        case Op::bit_xor: return {disjunction(op, a, b)};
        case Op::negate:
        case Op::complement: return {made_by(a, op).value_or(Instruction{}).in[0]};
        case Op::rotate: return {rotated(a, b)};
        case Op::funnel: return {funnelled(a, b, amount)};
        case Op::multiply: return {product(a, b)};
        case Op::multiply_wide: return wide_product(a, b);
        case Op::divide_unsigned:
        case Op::divide_signed: return quotient(op, a, b);
        default: return {shifted(op, a, amount)};
    }
}

// base + (condition ? x : 0) is one conditional addition.
Value Algebra::merge_conditional(Value base, Value other, bool subtracts) {
    Instruction inner = definition(other).instruction;
    if (!inner.has_condition() || !function_.is(inner.in[2], 0) || !function_.is_computed(base)) return none;
    inner.in[2] = base;
    if (subtracts) inner.op = inner.op == Op::add_if ? Op::subtract_if : Op::add_if;
    return make(inner)[0];
}

Value Algebra::sum(Value a, Value b) {
    if (function_.is(b, 0)) return a;
    if (function_.is_constant(a) && function_.is_number(b)) {
        Target target = function_.values[a].target;
        target.offset = word(target.offset + bits_of(b));
        return function_.constant(target);
    }
    if (const auto inner = made_by(a, Op::add); inner && function_.is_constant(inner->in[1]) &&
                                                function_.is_constant(b) &&
                                                (function_.is_number(b) || function_.is_number(inner->in[1])))
        return make(Op::add, inner->in[0], make(Op::add, inner->in[1], b));
    for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (const auto inner = made_by(other, Op::negate)) return make(Op::subtract, one, inner->in[0]);
        if (const auto inner = made_by(other, Op::subtract); inner && inner->in[1] == one) return inner->in[0];
        if (const Value merged = merge_conditional(one, other, false); merged != none) return merged;
    }
    return none;
}

Value Algebra::difference(Value a, Value b) {
    if (a == b) return number(0);
    if (function_.is_number(b)) return make(Op::add, a, number(-bits_of(b)));
    if (function_.is(a, 0)) return make(Op::negate, b);
    if (function_.is(a, -1)) return make(Op::complement, b);
    if (function_.is_constant(a) && function_.is_constant(b)) {
        const Target left = function_.values[a].target;
        const Target right = function_.values[b].target;
        if (left.kind == right.kind && left.index == right.index) return number(left.offset - right.offset);
    }
    if (const auto inner = made_by(b, Op::negate)) return make(Op::add, a, inner->in[0]);
    if (const auto inner = made_by(a, Op::add); inner && (inner->in[0] == b || inner->in[1] == b))
        return inner->in[inner->in[0] == b ? 1 : 0];
    return merge_conditional(a, b, true);
}

Value Algebra::conjunction(Value a, Value b) {
    if ((possible_bits(a) & possible_bits(b)) == 0) return number(0);
    if (a == b) return a;
    if (!function_.is_number(b)) return none;
    if ((possible_bits(a) & ~bits_of(b)) == 0) return a;
    if (const auto inner = made_by(a, Op::bit_and); inner && function_.is_number(inner->in[1]))
        return make(Op::bit_and, inner->in[0], number(bits_of(inner->in[1]) & bits_of(b)));
    if (const auto inner = made_by(a, Op::shift_signed); inner && bits_of(b) <= all_ones >> inner->amount)
        return make(Op::bit_and, shift(Op::shift_right, inner->in[0], inner->amount), b);
    // The mask does the work of a long shift's own.
    if (const auto inner = made_by(a, Op::shift_right); inner && inner->amount >= 4)
        return make(Op::bit_and, make(Op::rotate, inner->in[0], number(16 - inner->amount)),
                    number(possible_bits(a) & bits_of(b)));
    return none;
}

// The Nova has neither OR nor XOR, but either is an addition where no bits meet.
Value Algebra::disjunction(Op op, Value a, Value b) {
    if (a == b) return op == Op::bit_or ? a : number(0);
    if ((possible_bits(a) & possible_bits(b)) == 0 || (op == Op::bit_xor && function_.is(b, sign_bit)))
        return make(Op::add, a, b);
    if (function_.is(b, all_ones)) return op == Op::bit_or ? b : make(Op::complement, a);
    return none;
}

Value Algebra::shifted(Op op, Value a, int amount) {
    if (amount == 0) return a;
    if (op == Op::shift_signed && possible_bits(a) < sign_bit) return shift(Op::shift_right, a, amount);
    if (op != Op::shift_signed && possible_bits({op, operands(a), amount}) == 0) return number(0);
    const auto inner = made_by(a, op);
    return inner ? shift(op, inner->in[0], std::min(inner->amount + amount, 15)) : none;
}

// CYCLE looks only at the low four bits of the count.
Value Algebra::rotated(Value a, Value count) {
    if (function_.is_number(count)) return bits_of(count) % 16 == 0 ? a : none;
    const auto negation = made_by(count, Op::negate);
    const auto masked = made_by(negation ? negation->in[0] : count, Op::bit_and);
    if (!masked || !function_.is(masked->in[1], 15)) return none;
    return make(Op::rotate, a, negation ? make(Op::negate, masked->in[0]) : masked->in[0]);
}

Value Algebra::funnelled(Value high, Value low, int amount) {
    if (const auto sign = made_by(high, Op::shift_signed); sign && sign->amount == 15 && sign->in[0] == low)
        return shift(Op::shift_signed, low, 16 - amount);
    if (!function_.is_number(high) && !function_.is_number(low) && (amount <= 4 || amount >= 12)) return none;
    const Value upper = shift(Op::shift_left, high, amount);
    return make(Op::add, upper, shift(Op::shift_right, low, 16 - amount));
}

Value Algebra::product(Value a, Value b) {
    if (function_.is(b, 0)) return b;
    if (function_.is(b, -1)) return make(Op::negate, a);
    if (function_.is_number(b) && std::has_single_bit(bits_of(b)))
        return shift(Op::shift_left, a, std::countr_zero(bits_of(b)));
    // Times the high word of a widened int.
    for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (const auto sign = made_by(other, Op::shift_signed); sign && sign->amount == 15)
            return make({Op::subtract_if, operands(sign->in[0], number(0), number(0), one), 0, Condition::less})[0];
    }
    return none;
}

Algebra::Results Algebra::wide_product(Value a, Value b) {
    if (function_.is(b, 0)) return {b, b};
    if (function_.is(b, 1)) return {a, number(0)};
    if (!function_.is_number(b) || !std::has_single_bit(bits_of(b))) return {none};
    const int amount = std::countr_zero(bits_of(b));
    return {shift(Op::shift_left, a, amount), shift(Op::shift_right, a, 16 - amount)};
}

Algebra::Results Algebra::quotient(Op op, Value a, Value b) {
    if (!function_.is_number(b) || !std::has_single_bit(bits_of(b))) return {none};
    const int amount = std::countr_zero(bits_of(b));
    const Value mask = number(bits_of(b) - 1);
    if (op == Op::divide_unsigned) return {shift(Op::shift_right, a, amount), make(Op::bit_and, a, mask)};
    if (amount == 15) return {none};
    const Value bias = make({Op::add_if, operands(a, number(0), number(0), mask), 0, Condition::less})[0];
    const Value biased = make(Op::add, a, bias);
    return {shift(Op::shift_signed, biased, amount), make(Op::subtract, make(Op::bit_and, biased, mask), bias)};
}

Value Algebra::conditional_sum(Instruction& instruction) {
    const Value base = instruction.in[2];
    const Value term = instruction.in[3];
    if (function_.is(term, 0)) return base;
    const std::optional<bool> outcome = simplify_condition(instruction);
    if (!outcome) return none;
    return *outcome ? make(instruction.op == Op::add_if ? Op::add : Op::subtract, base, term) : base;
}

Value Algebra::multiply_by_shifts(Value a, int factor, int budget) {
    if (factor < 0) {
        const Value positive = multiply_by_shifts(a, -factor, budget - 1);
        return positive == none ? none : make(Op::negate, positive);
    }
    if (factor == 1) return budget >= 0 ? a : none;
    if (factor % 2 == 0) {
        const int amount = std::countr_zero(static_cast<unsigned>(factor));
        const Value rest = multiply_by_shifts(a, factor >> amount, budget - std::min(amount, 5));
        return rest == none ? none : shift(Op::shift_left, rest, amount);
    }
    const bool subtracts = factor % 8 == 7;
    const Value rest = multiply_by_shifts(a, subtracts ? factor + 1 : factor - 1, budget - 1);
    return rest == none ? none : make(subtracts ? Op::subtract : Op::add, rest, a);
}

void Algebra::simplify_equality(Instruction& instruction) {
    auto& [a, b, c, d] = instruction.in;
    const bool is_equal = instruction.condition == Condition::equal;
    const Instruction inner = definition(a).instruction;
    if (!function_.is(b, 0)) return;
    if (inner.op == Op::bit_and) {
        instruction.condition = is_equal ? Condition::bits_clear : Condition::bits_set;
    } else if (inner.has_condition() && function_.is(inner.in[2], 0) && function_.is(inner.in[3], 1)) {
        instruction.condition = is_equal ? opposite(inner.condition) : inner.condition;
        instruction.amount = inner.amount;
    } else if (inner.op != Op::bit_xor) {
        return;
    }
    a = inner.in[0];
    b = inner.in[1];
}

// Comparisons with zero need no second accumulator.
void Algebra::simplify_order(Instruction& instruction) {
    Value& a = instruction.in[0];
    Value& b = instruction.in[1];
    Condition& condition = instruction.condition;
    const bool is_opposite = condition != family(condition);
    const auto become = [&](Condition other, Value left, Value right) {
        condition = is_opposite ? opposite(other) : other;
        a = left;
        b = right;
        instruction.amount = 0;
    };
    if (family(condition) == Condition::less) {
        if (function_.is(b, 1))
            become(Condition::greater_equal, number(0), a);
        else if (function_.is(a, -1))
            become(Condition::greater_equal, b, number(0));
    } else if (family(condition) == Condition::below) {
        if (function_.is(b, 1))
            become(Condition::equal, a, number(0));
        else if (function_.is(a, 0))
            become(Condition::not_equal, b, number(0));
    } else if (family(condition) == Condition::bits_clear && function_.is(b, sign_bit)) {
        become(Condition::greater_equal, a, number(0));
    }
}

std::optional<bool> Algebra::simplify_condition(Instruction& instruction) {
    auto& [a, b, c, d] = instruction.in;
    const Condition kind = family(instruction.condition);
    const bool is_symmetric = kind == Condition::equal || kind == Condition::bits_clear || kind == Condition::carry;
    if (is_symmetric && function_.is_number(a)) std::swap(a, b);
    if (function_.is_number(a) && function_.is_number(b)) return holds(instruction.condition, bits_of(a), bits_of(b));
    if (a == b && kind < Condition::bits_clear) return holds(instruction.condition, 0, 0);
    if (function_.is(b, 0) && (kind == Condition::below || kind >= Condition::bits_clear))
        return holds(instruction.condition, 0, 0);
    if (kind == Condition::equal) simplify_equality(instruction);
    simplify_order(instruction);
    return std::nullopt;
}

std::pair<Value, int> Algebra::without_offset(Value value, int depth) {
    if (function_.is_constant(value) && !function_.is_number(value) &&
        nova::fits_displacement(function_.signed_number(value))) {
        Target target = function_.values[value].target;
        const int offset = static_cast<std::int16_t>(std::exchange(target.offset, 0));
        return {function_.constant(target), offset};
    }
    const auto addition = made_by(value, Op::add);
    if (!addition || depth == 0) return {value, 0};
    const auto [left, left_offset] = without_offset(addition->in[0], depth - 1);
    if (function_.is_number(addition->in[1])) return {left, left_offset + function_.signed_number(addition->in[1])};
    const auto [right, right_offset] = without_offset(addition->in[1], depth - 1);
    return {make(Op::add, left, right), left_offset + right_offset};
}

void Algebra::simplify_address(Instruction& instruction) {
    Value& base = instruction.in[0];
    if (!function_.is_constant(base)) {
        const auto [rest, offset] = without_offset(base, 3);
        const int total = static_cast<std::int16_t>(instruction.amount + offset);
        if (nova::fits_displacement(total)) {
            base = rest;
            instruction.amount = total;
        }
    }
    if (function_.is_constant(base) || !nova::fits_displacement(instruction.amount))
        base = make(Op::add, base, number(std::exchange(instruction.amount, 0)));
}

}  // namespace alto::toolchain::ir
