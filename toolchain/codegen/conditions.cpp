#include "toolchain/codegen/form_writer.hpp"

namespace alto::toolchain::codegen {
namespace {

using ir::Condition;
using nova::Carry;
using nova::Function;
using nova::Shift;
using nova::Skip;

// Skips come in opposite pairs.
Skip flipped_if(bool flips, Skip skip) { return static_cast<Skip>(static_cast<unsigned>(skip) ^ flips); }

// A signed comparison is the unsigned one, turned round once for each operand that is negative. An arithmetic
// instruction complements the carry when it carries out, so the three facts can be gathered there.
class TestWriter {
public:
    TestWriter(FormWriter& form, const ir::Function& function, const ir::Instruction& instruction)
        : form_(form),
          function_(function),
          a_(instruction.in[0]),
          b_(instruction.in[1]),
          hints_(instruction.amount),
          kind_(ir::family(instruction.condition)),
          is_opposite_(kind_ != instruction.condition) {}

    void write(int way) {
        if (kind_ == Condition::equal) return equality();
        if (kind_ == Condition::less || kind_ == Condition::difference_negative) return order(way);
        if (kind_ == Condition::bits_clear && function_.is(b_, 1))
            return single(Function::mov, a_, Skip::carry, Carry::keep, Shift::right);
        if (kind_ == Condition::bits_clear) return both(Function::bit_and, Skip::nonzero);
        both(kind_ == Condition::below ? Function::sub : Function::add,
             kind_ == Condition::below ? Skip::carry : Skip::no_carry, Carry::zero);
    }

private:
    void single(Function operation, Value value, Skip skip, Carry carry = Carry::keep, Shift shift = Shift::none) {
        const unsigned role = form_.read(value);
        form_.test(operation, role, role, flipped_if(is_opposite_, skip), carry, shift);
    }

    void both(Function operation, Skip skip, Carry carry = Carry::keep, Shift shift = Shift::none) {
        const unsigned a = form_.read(a_);
        form_.test(operation, form_.read(b_), a, flipped_if(is_opposite_, skip), carry, shift);
    }

    void equality() {
        if (function_.is(b_, 0)) return single(Function::mov, a_, Skip::nonzero);
        if (function_.is(b_, -1)) return single(Function::com, a_, Skip::nonzero);
        both(Function::sub, Skip::nonzero);
    }

    void order(int way) {
        if (function_.is(b_, 0)) return single(Function::mov, a_, Skip::no_carry, Carry::keep, Shift::left);
        if (kind_ == Condition::less && function_.is(a_, 0))
            return single(Function::add, b_, Skip::either_zero, Carry::one);
        if (function_.is(a_, 0)) return single(Function::neg, b_, Skip::no_carry, Carry::keep, Shift::left);
        if (kind_ != Condition::less) return both(Function::sub, Skip::no_carry, Carry::keep, Shift::left);
        if (function_.is_number(b_) || (hints_ & ir::b_not_negative) != 0) return one_sign_known(b_, a_, way);
        if (function_.is_number(a_) || (hints_ & ir::a_not_negative) != 0) return one_sign_known(a_, b_, way);
        neither_sign_known(way);
    }

    // Leaves in `spent` a carry that is complemented if a >= b, for spent = a, or if a < b, for spent = b.
    bool subtract_into(Value spent_value, unsigned spent, unsigned kept, Carry carry) {
        form_.alu(spent_value == a_ ? Function::sub : Function::adc, kept, spent, carry);
        return spent_value != a_;
    }

    void add_sign_and_skip(unsigned role, bool carry_means_less) {
        form_.test(Function::add, role, role, flipped_if(is_opposite_ != carry_means_less, Skip::carry));
    }

    void one_sign_known(Value known, Value unknown, int way) {
        const bool is_negative = function_.is_number(known) && function_.signed_number(known) < 0;
        const unsigned other = form_.read(unknown);
        if (way == 0)
            return add_sign_and_skip(
                other, subtract_into(known, form_.destroy(known), other, is_negative ? Carry::one : Carry::zero));
        const unsigned kept = form_.read(known);
        form_.alu(Function::mov, other, form_.scratch(), Carry::keep, Shift::left);
        form_.test(Function::sub, known == b_ ? kept : other, known == b_ ? other : kept,
                   flipped_if(is_opposite_ != is_negative, Skip::carry));
    }

    void neither_sign_known(int way) {
        if (way == 0) {
            const unsigned a = form_.destroy(a_);
            const unsigned b = form_.destroy(b_);
            for (const unsigned role : {a, b}) form_.alu(Function::add, role, role, Carry::one, Shift::right);
            return form_.test(Function::sub, b, a, flipped_if(is_opposite_, Skip::carry), Carry::zero);
        }
        const unsigned spare = form_.scratch();
        if (way == 1) {
            const unsigned a = form_.read(a_);
            const unsigned b = form_.read(b_);
            form_.alu(Function::mov, a, spare, Carry::keep, Shift::left);
            form_.alu(Function::mov, b, spare);
            form_.alu(Function::add, spare, spare);
            return form_.test(Function::sub, b, a, flipped_if(is_opposite_, Skip::carry));
        }
        const Value spent_value = way == 2 ? a_ : b_;
        const unsigned spent = form_.destroy(spent_value);
        const unsigned kept = form_.read(way == 2 ? b_ : a_);
        form_.alu(Function::mov, spent, spare, Carry::keep, Shift::left);
        add_sign_and_skip(kept, subtract_into(spent_value, spent, kept, Carry::keep));
    }

    FormWriter& form_;
    const ir::Function& function_;
    Value a_;
    Value b_;
    int hints_;
    Condition kind_;
    bool is_opposite_;
};

}  // namespace

int ways_to_test(const ir::Function& function, const ir::Instruction& instruction) {
    const auto [a, b, c, d] = instruction.in;
    if (ir::family(instruction.condition) != Condition::less || function.is(a, 0) || function.is(b, 0)) return 1;
    return function.is_number(a) || function.is_number(b) || instruction.amount != 0 ? 2 : 4;
}

void write_test(FormWriter& form, const ir::Function& function, const ir::Instruction& instruction, int way) {
    TestWriter(form, function, instruction).write(way);
}

}  // namespace alto::toolchain::codegen
