#pragma once

#include "toolchain/codegen/forms.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::codegen {

// Adds one form to a selection. Each call that asks for an accumulator returns the number of its role.
class FormWriter {
public:
    explicit FormWriter(Selection& selection) : selection_(selection) {
        form_.first_pattern = static_cast<int>(selection.patterns.size());
    }

    unsigned read(Value value, std::uint8_t allowed = any_accumulator) { return add({value, none, allowed}); }
    unsigned change(Value in, Value out, std::uint8_t allowed = any_accumulator) {
        return add({in, out, allowed, true});
    }
    unsigned destroy(Value value, std::uint8_t allowed = any_accumulator) { return change(value, none, allowed); }
    unsigned scratch(std::uint8_t allowed = any_accumulator) { return change(none, none, allowed); }
    unsigned result(Value out) { return add({none, out, any_accumulator, true, true}); }
    unsigned fixed(unsigned accumulator, Value in, Value out = none) { return change(in, out, only(accumulator)); }
    static std::uint8_t only(unsigned accumulator) { return static_cast<std::uint8_t>(1U << accumulator); }

    void alu(nova::Function function, unsigned source, unsigned destination, nova::Carry carry = nova::Carry::keep,
             nova::Shift shift = nova::Shift::none, nova::Skip skip = nova::Skip::never) {
        plain(nova::arithmetic(function, source, destination, carry, shift, skip), 8);
    }
    void test(nova::Function function, unsigned source, unsigned destination, nova::Skip skip,
              nova::Carry carry = nova::Carry::keep, nova::Shift shift = nova::Shift::none) {
        plain(nova::arithmetic(function, source, destination, carry, shift, skip) | nova::no_load, 8);
    }
    void plain(Word bits, int cycles) { put({Item::instruction(bits)}, cycles); }
    void literal(unsigned role, int value) { put({Item::literal(nova::lda(role), Target::number(value))}, 15); }
    void direct(Word opcode, Target address, int cycles) { put({Item::reference(opcode, address)}, cycles); }
    void indexed(Word opcode, int displacement, unsigned role, int cycles) {
        put({Item::instruction(nova::indexed(opcode, displacement, 0)), static_cast<int>(role)}, cycles);
    }
    void at_home(Word opcode, Value value, int cycles) {
        form_.in_memory = value;
        put({.item = Item::reference(opcode, {}), .uses_home = true}, cycles);
    }
    void put(const Pattern& pattern, int cycles) {
        selection_.patterns.push_back(pattern);
        ++form_.pattern_count;
        form_.cost += cycles + word_charge;
    }

    // A form that asked for too many accumulators is dropped.
    void done() {
        if (form_.role_count <= accumulators) selection_.forms.push_back(form_);
    }

private:
    unsigned add(const Role& role) {
        if (form_.role_count < accumulators) form_.roles[form_.role_count] = role;
        return form_.role_count++ % accumulators;
    }

    Selection& selection_;
    Form form_;
};

// conditions.cpp: each way ends in an instruction that skips if the condition does not hold.
int ways_to_test(const ir::Function& function, const ir::Instruction& instruction);
void write_test(FormWriter& form, const ir::Function& function, const ir::Instruction& instruction, int way);

// shifts.cpp
void select_shift(Selection& selection, const ir::Function& function, const ir::Instruction& instruction);

}  // namespace alto::toolchain::codegen
