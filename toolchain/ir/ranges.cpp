// A true signed comparison takes the Nova up to four instructions, and signed division a subroutine. Both are one
// instruction where the ranges of the operands allow. Ranges respect wrapping: overflow is never assumed away.
#include <algorithm>
#include <bit>

#include "toolchain/ir/definitions.hpp"
#include "toolchain/ir/flow.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

struct Range {
    int low = INT16_MIN;
    int high = INT16_MAX;

    static Range empty() { return {INT16_MAX, INT16_MIN}; }
    static Range unless_wrapped(int low, int high) {
        return low < INT16_MIN || high > INT16_MAX ? Range{} : Range{low, high};
    }
    bool is_empty() const { return low > high; }
    bool is_natural() const { return low >= 0; }
    bool operator==(const Range&) const = default;
    Range operator|(Range other) const {
        if (is_empty() || other.is_empty()) return is_empty() ? other : *this;
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    Range operator&(Range other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    Range operator+(Range other) const { return unless_wrapped(low + other.low, high + other.high); }
    Range operator-(Range other) const { return unless_wrapped(low - other.high, high - other.low); }
    Range operator*(Range other) const {
        const auto [least, most] =
            std::minmax({low * other.low, low * other.high, high * other.low, high * other.high});
        return unless_wrapped(least, most);
    }
};

// Throughout the blocks that `block` dominates, the condition holds of a and b.
struct Fact {
    int block;
    Condition condition;
    Value a;
    Value b;
};

Range bitwise_range(Op op, Range a, Range b) {
    if (op == Op::bit_and)
        return (a.is_natural() ? Range{0, a.high} : Range{}) & (b.is_natural() ? Range{0, b.high} : Range{});
    if (!a.is_natural() || !b.is_natural()) return {};
    return {0, static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(a.high, b.high)) + 1)) - 1};
}

std::array<Range, 2> division_ranges(Op op, Range a, Range b) {
    if (b.low <= 0)
        return {a.is_natural() && b.is_natural() ? Range{0, a.high} : Range{},
                a.is_natural() ? Range{0, a.high} : Range{}};
    const Range remainder{a.is_natural() || op == Op::divide_unsigned ? 0 : 1 - b.high, b.high - 1};
    if (op == Op::divide_unsigned && !a.is_natural()) return {Range::unless_wrapped(0, all_ones / b.low), remainder};
    return {Range{std::min(a.low / b.low, 0), std::max(a.high / b.low, 0)}, remainder};
}

std::array<Range, 2> result_ranges(const Instruction& instruction, const std::array<Range, 4>& in) {
    const auto [a, b, c, d] = in;
    const int amount = instruction.amount;
    switch (instruction.op) {
        case Op::add: return {a + b};
        case Op::subtract: return {a - b};
        case Op::negate: return {Range{0, 0} - a};
        case Op::complement: return {Range{-1, -1} - a};
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor: return {bitwise_range(instruction.op, a, b)};
        case Op::shift_left: return {a * Range{1 << amount, 1 << amount}};
        case Op::shift_right:
            return {a.is_natural() ? Range{a.low >> amount, a.high >> amount} : Range{0, all_ones >> amount}};
        case Op::shift_signed: return {Range{a.low >> amount, a.high >> amount}};
        case Op::multiply:
        case Op::multiply_wide: return {a * b};
        case Op::divide_unsigned:
        case Op::divide_signed: return division_ranges(instruction.op, a, b);
        case Op::add_if: return {c | (c + d)};
        case Op::subtract_if: return {c | (c - d)};
        default: return {};
    }
}

class RangeFinder {
public:
    explicit RangeFinder(Function& function)
        : function_(function),
          dominators_(function),
          definitions_(function),
          ranges_(function.values.size(), Range::empty()),
          changes_(function.values.size()),
          facts_(function.values.size()) {}

    void run() {
        constexpr int most_passes = 40;
        for (int block = 0; block < function_.block_count(); ++block) note_facts(block);
        for (int pass = 0; std::exchange(changed_, false); ++pass) {
            if (pass == most_passes) return;
            for (int block = 0; block < function_.block_count(); ++block) update(block);
        }
        for (int block = 0; block < function_.block_count(); ++block) make_countable(block);
        for (int block = 0; block < function_.block_count(); ++block) {
            for (Instruction& instruction : function_.blocks[block].code) cheapen(instruction, block);
        }
    }

private:
    void note_facts(int index) {
        constexpr std::size_t most_facts = 24;
        const Block& block = function_.blocks[index];
        const Instruction& branch = block.code.back();
        for (int side = 0; side < 2 && branch.op == Op::branch; ++side) {
            const Fact fact{block.successors[side], side == 0 ? branch.condition : opposite(branch.condition),
                            branch.in[0], branch.in[1]};
            for (const Value value : {fact.a, fact.b}) {
                if (!function_.is_number(value) && facts_[value].size() < most_facts) facts_[value].push_back(fact);
            }
        }
    }

    Range range_of(Value value) const {
        if (function_.is_number(value)) return {function_.signed_number(value), function_.signed_number(value)};
        return function_.is_computed(value) ? ranges_[value] : Range{};
    }

    static Range narrowed(Range range, Condition condition, bool is_left, Range other) {
        const Range natural{0, INT16_MAX};
        switch (condition) {
            case Condition::equal: return range & other;
            case Condition::not_equal:
                if (other.low != other.high) return range;
                return {range.low + (range.low == other.low), range.high - (range.high == other.low)};
            case Condition::less:
                return range & (is_left ? Range{.high = other.high - 1} : Range{.low = other.low + 1});
            case Condition::greater_equal:
                return range & (is_left ? Range{.low = other.low} : Range{.high = other.high});
            case Condition::below:
                return is_left && other.is_natural() ? range & natural & Range{.high = other.high - 1} : range;
            case Condition::above_equal:
                return !is_left && other.is_natural() ? range & natural & Range{.high = other.high} : range;
            default: return range;
        }
    }

    Range refined(Range range, Value value, int block) const {
        if (static_cast<std::size_t>(value) >= facts_.size()) return range;
        for (const Fact& fact : facts_[value]) {
            if (dominators_.dominates(fact.block, block))
                range = narrowed(range, fact.condition, fact.a == value, range_of(fact.a == value ? fact.b : fact.a));
        }
        return range;
    }

    Range range_at(Value value, int block) const { return refined(range_of(value), value, block); }

    void grow(Value value, Range range) {
        if (value == none || (ranges_[value] | range) == ranges_[value] || range.is_empty()) return;
        ranges_[value] = ranges_[value] | range;
        ++changes_[value];
        changed_ = true;
    }

    // What comes round a loop larger than it went in is taken to grow as far as the loop's tests allow.
    void update_phi(const Phi& phi, int index) {
        constexpr int patience = 6;
        Range result = ranges_[phi.out];
        for (std::size_t at = 0; at < phi.in.size(); ++at) {
            const int from = function_.blocks[index].predecessors[at];
            Range range = range_at(phi.in[at], from);
            if (from >= index && !range.is_empty() && !function_.is_number(phi.in[at])) {
                const Range old = ranges_[phi.out];
                range = {range.low < old.low ? INT16_MIN : range.low, range.high > old.high ? INT16_MAX : range.high};
                if (changes_[phi.out] < patience) range = refined(range, phi.in[at], from);
            }
            result = result | range;
        }
        grow(phi.out, result);
    }

    void update(int block) {
        for (const Phi& phi : function_.blocks[block].phis) update_phi(phi, block);
        for (const Instruction& instruction : function_.blocks[block].code) {
            std::array<Range, 4> in;
            for (std::size_t at = 0; at < in.size() && instruction.is_pure(); ++at)
                in[at] = range_at(instruction.in[at], block);
            if (std::ranges::any_of(in, &Range::is_empty)) continue;
            const std::array<Range, 2> results = result_ranges(instruction, in);
            for (std::size_t at = 0; at < instruction.out.size(); ++at)
                grow(instruction.out[at], at < 2 ? results[at] : Range{});
        }
    }

    bool is_known(Condition order, Value a, Value b, int block) const {
        const Range left = range_at(a, block);
        if (left.high < range_at(b, block).low && (order == Condition::less || left.is_natural())) return true;
        const Value subject = function_.is_number(a) ? b : a;
        return !function_.is_number(subject) && std::ranges::any_of(facts_[subject], [&](const Fact& fact) {
            const bool is_nonzero = order == Condition::below && function_.is(a, 0) &&
                                    fact.condition == Condition::not_equal && function_.is(fact.b, 0);
            return (is_nonzero || (fact.condition == order && fact.a == a && fact.b == b)) &&
                   dominators_.dominates(fact.block, block);
        });
    }

    // A counter that starts short of its limit and steps by one meets the limit exactly.
    void make_countable(int header) {
        const Block& block = function_.blocks[header];
        if (block.predecessors.size() != 2) return;
        const int back = block.predecessors[0] >= header ? 0 : 1;
        const int latch = block.predecessors[back];
        if (!dominators_.dominates(header, latch)) return;
        for (const Phi& phi : block.phis) {
            const Value step = definitions_.step(phi.out, phi.in[back]);
            if (!function_.is(step, 1) && !function_.is(step, -1)) continue;
            for (const Fact& fact : facts_[phi.in[back]]) {
                if (dominators_.dominates(fact.block, latch))
                    count_to_limit(fact, phi.in[1 - back], phi.in[back], function_.is(step, 1), header);
            }
        }
    }

    void count_to_limit(const Fact& fact, Value start, Value next, bool rises, int header) {
        const Condition order = family(fact.condition);
        const bool is_strict = fact.condition == order;
        Value limit = fact.a == next ? fact.b : fact.a;
        if ((order != Condition::less && order != Condition::below) || (fact.a == next) != (rises == is_strict)) return;
        if (!dominators_.dominates(definitions_.block(limit), dominators_.parent(header))) return;
        if (!is_strict) {
            if (!function_.is_number(limit)) return;
            limit = function_.number(function_.signed_number(limit) + (rises ? 1 : -1));
        }
        if (!is_known(order, rises ? start : limit, rises ? limit : start, header)) return;
        Block& test = function_.blocks[function_.blocks[fact.block].predecessors[0]];
        test.code.back().in = operands(next, limit);
        test.code.back().condition = test.successors[0] == fact.block ? Condition::not_equal : Condition::equal;
    }

    void cheapen_comparison(Instruction& instruction, Range a, Range b) {
        const bool is_less = instruction.condition == Condition::less;
        if (a.high < b.low || a.low >= b.high) {
            instruction.in[0] = function_.number(a.low);
            instruction.in[1] = function_.number(a.high < b.low ? b.low : b.high);
        } else if (a.low - b.high >= INT16_MIN && a.high - b.low <= INT16_MAX) {
            instruction.condition = is_less ? Condition::difference_negative : Condition::difference_not_negative;
        } else {
            instruction.amount = (a.is_natural() ? a_not_negative : 0) | (b.is_natural() ? b_not_negative : 0);
        }
    }

    void cheapen(Instruction& instruction, int block) {
        if (!instruction.is_pure() && instruction.op != Op::branch) return;
        const Range a = range_at(instruction.in[0], block);
        const Range b = range_at(instruction.in[1], block);
        if (a.is_empty() || b.is_empty()) return;
        if (instruction.has_condition() && family(instruction.condition) == Condition::less)
            cheapen_comparison(instruction, a, b);
        if (!a.is_natural()) return;
        if (instruction.op == Op::shift_signed) instruction.op = Op::shift_right;
        if (instruction.op == Op::divide_signed && b.is_natural()) instruction.op = Op::divide_unsigned;
        const bool is_low_mask = b.low == b.high && std::has_single_bit(static_cast<unsigned>(b.low + 1));
        if (instruction.op == Op::bit_and && is_low_mask && a.high <= b.low) instruction.op = Op::copy;
        if (instruction.op == Op::shift_right && a.high >> instruction.amount == 0)
            instruction.in[0] = function_.number(0);
    }

    Function& function_;
    Dominators dominators_;
    Definitions definitions_;
    std::vector<Range> ranges_;
    std::vector<int> changes_;
    std::vector<std::vector<Fact>> facts_;
    bool changed_ = true;
};

}  // namespace

void use_ranges(Function& function) { RangeFinder(function).run(); }

}  // namespace alto::toolchain::ir
