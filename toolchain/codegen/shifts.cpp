// The Nova shifts by one bit, through the carry, or swaps bytes. The Alto adds CYCLE, which rotates AC0.
#include "toolchain/codegen/form_writer.hpp"

namespace alto::toolchain::codegen {
namespace {

class ShiftSelector {
public:
    ShiftSelector(Selection& selection, const ir::Instruction& instruction)
        : selection_(selection),
          a_(instruction.in[0]),
          b_(instruction.in[1]),
          out_(instruction.out[0]),
          amount_(instruction.amount),
          direction_(instruction.op == ir::Op::shift_left ? Shift::left : Shift::right),
          is_signed_(instruction.op == ir::Op::shift_signed) {}

    void shift() {
        if (amount_ == 15) return to_the_far_end();
        if (amount_ <= (is_signed_ ? 3 : 5)) bit_by_bit();
        if (amount_ >= 8 && amount_ <= 10) by_swapping();
        if (amount_ >= 4 && amount_ != 8) by_cycling();
    }

    void rotate(const ir::Function& function) {
        FormWriter form(selection_);
        const int count = function.is_number(b_) ? function.signed_number(b_) & 15 : 0;
        if (count == 8) {
            const unsigned source = form.read(a_);
            form.alu(Function::mov, source, form.result(out_), Carry::keep, Shift::swap);
        } else {
            form.fixed(0, a_, out_);
            if (count == 0) form.read(b_, FormWriter::only(1));
            form.plain(word(nova::cycle + count), cycle_cycles);
        }
        form.done();
    }

    void funnel() {
        FormWriter form(selection_);
        const bool goes_left = amount_ < 8;
        const int count = goes_left ? amount_ : 16 - amount_;
        const Value feeder = goes_left ? b_ : a_;
        const unsigned kept = form.change(goes_left ? a_ : b_, out_);
        unsigned source = form.read(feeder);
        const unsigned spare = form.result(none);
        for (int done = 0; done < count; ++done) {
            form.alu(Function::mov, std::exchange(source, spare), spare, Carry::keep,
                     goes_left ? Shift::left : Shift::right);
            form.alu(Function::mov, kept, kept, Carry::keep, goes_left ? Shift::left : Shift::right);
        }
        form.done();
    }

private:
    using Carry = nova::Carry;
    using Function = nova::Function;
    using Shift = nova::Shift;

    static constexpr int cycle_cycles = 22;

    void to_the_far_end() {
        FormWriter form(selection_);
        const unsigned source = form.read(a_);
        const unsigned result = form.result(out_);
        const Shift outward = direction_ == Shift::left ? Shift::right : Shift::left;
        form.alu(Function::mov, source, result, Carry::keep, outward);
        form.alu(Function::sub, result, result, Carry::complement, outward);
        if (is_signed_) form.alu(Function::neg, result, result);
        form.done();
    }

    void bit_by_bit() {
        FormWriter form(selection_);
        unsigned source = form.read(a_);
        const unsigned result = form.result(out_);
        const unsigned spare = is_signed_ ? form.scratch() : 0;
        for (int done = 0; done < amount_; ++done) {
            if (is_signed_) form.alu(Function::mov, source, spare, Carry::keep, Shift::left);
            form.alu(Function::mov, std::exchange(source, result), result, is_signed_ ? Carry::keep : Carry::zero,
                     direction_);
        }
        form.done();
    }

    // A signed shift is the unsigned shift of the value plus 0100000, less what became of that.
    void bias(FormWriter& form, unsigned role) const {
        if (is_signed_) form.alu(Function::add, role, role, Carry::one, Shift::right);
    }

    void remove_bias(FormWriter& form, unsigned role, unsigned spare) const {
        if (is_signed_) {
            form.literal(spare, 0100000 >> amount_);
            form.alu(Function::sub, spare, role);
        }
        form.done();
    }

    void by_swapping() {
        FormWriter form(selection_);
        const unsigned value = form.change(a_, out_);
        const unsigned spare = form.scratch();
        bias(form, value);
        form.literal(spare, direction_ == Shift::left ? 0377 : 0177400);
        form.alu(Function::bit_and, spare, value, Carry::keep, Shift::swap);
        for (int done = 8; done < amount_; ++done) form.alu(Function::mov, value, value, Carry::zero, direction_);
        remove_bias(form, value, spare);
    }

    void by_cycling() {
        FormWriter form(selection_);
        const unsigned value = form.fixed(0, a_, out_);
        const unsigned spare = form.scratch();
        const bool goes_left = direction_ == Shift::left;
        bias(form, value);
        form.plain(word(nova::cycle + (goes_left ? amount_ : 16 - amount_)), cycle_cycles);
        form.literal(spare, goes_left ? all_ones << amount_ : all_ones >> amount_);
        form.alu(Function::bit_and, spare, value);
        remove_bias(form, value, spare);
    }

    Selection& selection_;
    Value a_;
    Value b_;
    Value out_;
    int amount_;
    Shift direction_;
    bool is_signed_;
};

}  // namespace

void select_shift(Selection& selection, const ir::Function& function, const ir::Instruction& instruction) {
    ShiftSelector selector(selection, instruction);
    if (instruction.op == ir::Op::rotate) return selector.rotate(function);
    if (instruction.op == ir::Op::funnel) return selector.funnel();
    selector.shift();
}

}  // namespace alto::toolchain::codegen
