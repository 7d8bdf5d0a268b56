#include "toolchain/codegen/form_writer.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::codegen {
namespace {

class Selector {
public:
    explicit Selector(ir::Function& function) : function_(function) {}

    Selection run() {
        for (ir::Block& block : function_.blocks) {
            std::vector<Step>& steps = selection_.blocks.emplace_back();
            const bool counts = ends_by_counting(block);
            for (std::size_t index = 0; index < block.code.size(); index += steps.back().span) {
                Step step{block.code[index], 1, static_cast<int>(selection_.forms.size())};
                if (counts && index + 2 == block.code.size()) {
                    step.span = 2;
                    count_and_test(step.instruction);
                } else {
                    select(step.instruction);
                }
                step.form_count = static_cast<int>(selection_.forms.size()) - step.first_form;
                steps.push_back(step);
            }
        }
        return std::move(selection_);
    }

private:
    using Carry = nova::Carry;
    using Function = nova::Function;
    using Instruction = ir::Instruction;
    using Op = ir::Op;
    using Shift = nova::Shift;
    using Skip = nova::Skip;

    static constexpr int count_cycles = 19;
    static constexpr int indirect_cycles = 4;

    FormWriter new_form() { return FormWriter(selection_); }

    bool counts_in_place(const Instruction& sum) const {
        return sum.op == Op::add && sum.in[0] == sum.out[0] &&
               (function_.is(sum.in[1], 1) || function_.is(sum.in[1], -1));
    }
    Word count_opcode(Value amount) const { return function_.is(amount, 1) ? nova::isz : nova::dsz; }

    // ISZ and DSZ skip on zero, so such a branch is turned to be taken on anything else.
    bool ends_by_counting(ir::Block& block) const {
        Instruction& branch = block.code.back();
        if (block.code.size() < 2 || branch.op != Op::branch || ir::family(branch.condition) != ir::Condition::equal)
            return false;
        const Instruction& sum = block.code.end()[-2];
        if (!counts_in_place(sum) || branch.in[0] != sum.out[0] || !function_.is(branch.in[1], 0)) return false;
        if (std::exchange(branch.condition, ir::Condition::not_equal) == ir::Condition::equal)
            std::swap(block.successors[0], block.successors[1]);
        return true;
    }

    void count_and_test(const Instruction& sum) {
        FormWriter in_memory = new_form();
        in_memory.at_home(count_opcode(sum.in[1]), sum.in[0], count_cycles);
        in_memory.done();
        FormWriter form = new_form();
        const unsigned role = form.change(sum.in[0], sum.out[0]);
        if (function_.is(sum.in[1], -1)) form.alu(Function::neg, role, role);
        form.alu(function_.is(sum.in[1], 1) ? Function::inc : Function::com, role, role, Carry::keep, Shift::none,
                 Skip::zero);
        form.done();
    }

    void select(const Instruction& instruction) {
        const auto [a, b, c, d] = instruction.in;
        const Value out = instruction.out[0];
        switch (instruction.op) {
            case Op::copy: return copy(a, out);
            case Op::add: return add(instruction);
            case Op::subtract: return subtract(a, b, out);
            case Op::bit_and: return either_way(Function::bit_and, a, b, out);
            case Op::bit_or: return inclusive_or(a, b, out), inclusive_or(b, a, out);
            case Op::bit_xor: return exclusive_or(a, b, out), exclusive_or(b, a, out);
            case Op::negate: return unary({Function::neg}, a, out);
            case Op::complement: return unary({Function::com}, a, out);
            case Op::multiply:
            case Op::multiply_wide: return multiply(a, b, instruction), multiply(b, a, instruction);
            case Op::divide_unsigned: return divide(instruction);
            case Op::divide_signed:
                return call(
                    {.in = ir::operands(a, b, none, function_.constant(Target::symbol(function_.divide_symbol))),
                     .out = instruction.out});
            case Op::add_if:
            case Op::subtract_if:
            case Op::branch: return conditional(instruction);
            case Op::argument:
                return access({.op = Op::load,
                               .in = ir::operands(function_.constant(Target::temp(instruction.amount))),
                               .out = instruction.out});
            case Op::load:
            case Op::store:
            case Op::count: return access(instruction);
            case Op::fill:
            case Op::move: return block_operation(instruction);
            case Op::call: return call(instruction);
            case Op::parameters: return parameters(instruction);
            case Op::enter:
            case Op::leave: return move_stack(instruction.op == Op::enter);
            case Op::jump: return new_form().done();
            case Op::table: return table(a);
            case Op::return_to: return return_to(instruction);
            default: return select_shift(selection_, function_, instruction);
        }
    }

    void copy(Value from, Value out) {
        FormWriter form = new_form();
        form.change(from, out);
        form.done();
    }

    void unary(std::initializer_list<Function> operations, Value a, Value out) {
        FormWriter form = new_form();
        unsigned source = form.read(a);
        const unsigned result = form.result(out);
        for (const Function operation : operations) form.alu(operation, std::exchange(source, result), result);
        form.done();
    }

    void into_first(Function operation, Value a, Value b, Value out) {
        FormWriter form = new_form();
        const unsigned destination = form.change(a, out);
        form.alu(operation, a == b ? destination : form.read(b), destination);
        form.done();
    }

    void either_way(Function operation, Value a, Value b, Value out) {
        into_first(operation, a, b, out);
        if (a != b) into_first(operation, b, a, out);
    }

    void add(const Instruction& sum) {
        const auto [a, b, c, d] = sum.in;
        const Value out = sum.out[0];
        if (counts_in_place(sum)) {
            FormWriter form = new_form();
            form.at_home(count_opcode(b), a, count_cycles);
            form.plain(nova::no_operation, 8);
            form.done();
        }
        if (function_.is(b, 1)) return unary({Function::inc}, a, out);
        if (function_.is(b, -1)) unary({Function::neg, Function::com}, a, out);
        if (function_.is(b, 2)) unary({Function::inc, Function::inc}, a, out);
        if (!function_.is(b, 0100000)) return either_way(Function::add, a, b, out);
        FormWriter form = new_form();
        const unsigned role = form.change(a, out);
        form.alu(Function::add, role, role, Carry::one, Shift::right);
        form.done();
    }

    void subtract(Value a, Value b, Value out) {
        into_first(Function::sub, a, b, out);
        FormWriter form = new_form();
        const unsigned result = form.change(b, out);
        form.alu(Function::sub, form.read(a), result);
        form.alu(Function::neg, result, result);
        form.done();
    }

    // a | b is (a & ~b) + b.
    void inclusive_or(Value a, Value b, Value out) {
        FormWriter form = new_form();
        const unsigned result = form.change(a, out);
        const unsigned source = form.read(b);
        const unsigned inverse = form.result(none);
        form.alu(Function::com, source, inverse);
        form.alu(Function::bit_and, inverse, result);
        form.alu(Function::adc, inverse, result);
        form.done();
    }

    // a ^ b is a + b - 2 (a & b).
    void exclusive_or(Value a, Value b, Value out) {
        FormWriter form = new_form();
        const unsigned result = form.change(a, out);
        const unsigned source = form.read(b);
        const unsigned common = form.scratch();
        form.alu(Function::mov, result, common);
        form.alu(Function::bit_and, source, common, Carry::zero, Shift::left);
        form.alu(Function::add, source, result);
        form.alu(Function::sub, common, result);
        form.done();
    }

    // MUL adds AC0 to the product.
    void multiply(Value a, Value b, const Instruction& product) {
        FormWriter form = new_form();
        const unsigned high = form.fixed(0, none, product.out[1]);
        form.fixed(1, a, product.out[0]);
        form.read(b, FormWriter::only(2));
        form.alu(Function::sub, high, high);
        form.plain(nova::mul, 120);
        form.done();
    }

    void divide(const Instruction& division) {
        FormWriter form = new_form();
        const unsigned high = form.fixed(0, none, division.out[1]);
        form.fixed(1, division.in[0], division.out[0]);
        form.read(division.in[1], FormWriter::only(2));
        form.alu(Function::sub, high, high);
        form.plain(nova::div, 200);
        form.plain(nova::no_operation, 0);
        form.done();
    }

    void conditional(const Instruction& instruction) {
        const auto [a, b, base, term] = instruction.in;
        const bool adds = instruction.op == Op::add_if;
        for (int way = 0; way < ways_to_test(function_, instruction); ++way) {
            FormWriter form = new_form();
            write_test(form, function_, instruction, way);
            if (instruction.op != Op::branch) {
                const unsigned result = form.change(base, instruction.out[0]);
                const bool increments = adds && function_.is(term, 1);
                const Function operation = adds ? Function::add : Function::sub;
                form.alu(increments ? Function::inc : operation, increments ? result : form.read(term), result);
            }
            form.done();
        }
    }

    void access(const Instruction& instruction) {
        const Value base = instruction.in[0];
        const auto write = [&](const auto& refer) {
            FormWriter form = new_form();
            if (instruction.op == Op::load) refer(form, nova::lda(form.result(instruction.out[0])), 15);
            if (instruction.op == Op::store) refer(form, nova::sta(form.read(instruction.in[1])), 14);
            if (instruction.op == Op::count) refer(form, count_opcode(instruction.in[1]), count_cycles);
            if (instruction.op == Op::count) form.plain(nova::no_operation, 8);
            form.done();
        };
        const ir::ValueInfo info = function_.values[base];
        if (function_.is_constant(base)) {
            Target address = info.target;
            address.offset = word(address.offset + instruction.amount);
            return write([&](FormWriter& form, Word opcode, int cycles) { form.direct(opcode, address, cycles); });
        }
        write([&](FormWriter& form, Word opcode, int cycles) {
            form.indexed(opcode, instruction.amount, form.read(base, index_accumulators), cycles);
        });
        if (instruction.amount == 0 && has_page_zero_home(base))
            write([&](FormWriter& form, Word opcode, int cycles) {
                form.at_home(opcode | nova::indirect, base, cycles + indirect_cycles);
            });
    }

    bool has_page_zero_home(Value value) const {
        return function_.is_computed(value) || function_.values[value].kind == ir::ValueInfo::Kind::fixed;
    }

    void block_operation(const Instruction& instruction) {
        FormWriter form = new_form();
        const bool fills = instruction.op == Op::fill;
        if (fills) form.read(instruction.in[0], FormWriter::only(0));
        if (!fills) form.fixed(0, instruction.in[0]);
        form.read(instruction.in[1], FormWriter::only(1));
        form.fixed(3, instruction.in[2]);
        form.plain(fills ? nova::blks : nova::blt, 24);
        form.done();
    }

    void call(const Instruction& instruction) {
        const Value target = instruction.in[3];
        const auto with_arguments = [&](Value in_link) {
            FormWriter form = new_form();
            for (unsigned index = 0; index < 3; ++index)
                form.fixed(index, instruction.in[index], instruction.out[index]);
            form.fixed(3, in_link);
            return form;
        };
        // A call of a fixed address goes through AC3, so that the linker takes it for a call through a pointer.
        if (function_.is_constant(target) && !function_.is_number(target)) {
            FormWriter form = with_arguments(none);
            form.direct(nova::jsr, function_.values[target].target, 17);
            return form.done();
        }
        FormWriter form = with_arguments(target);
        form.indexed(nova::jsr, 0, 3, 13);
        form.done();
        if (!function_.is_computed(target)) return;
        FormWriter through_home = with_arguments(none);
        through_home.at_home(nova::jsr | nova::indirect, target, 13 + indirect_cycles);
        through_home.done();
    }

    void parameters(const Instruction& instruction) {
        FormWriter form = new_form();
        for (unsigned index = 0; index < accumulators; ++index) form.fixed(index, none, instruction.out[index]);
        form.done();
    }

    void move_stack(bool enters) {
        const Target pointer = Target::number(memory_map::stack_pointer);
        FormWriter form = new_form();
        const unsigned base = enters ? form.change(none, function_.stack_base) : form.destroy(function_.stack_base);
        const unsigned size = form.read(function_.number(function_.stack_words));
        if (enters) form.direct(nova::lda(base), pointer, 15);
        form.alu(enters ? Function::sub : Function::add, size, base);
        form.direct(nova::sta(base), pointer, 14);
        form.done();
    }

    void table(Value index) {
        FormWriter form = new_form();
        const unsigned entry = form.scratch(index_accumulators);
        form.put({.item = Item::literal(nova::lda(entry), {}), .uses_table = true}, 15);
        form.alu(Function::add, form.read(index), entry);
        form.indexed(nova::jmp | nova::indirect, 0, entry, 15);
        form.done();
    }

    void return_to(const Instruction& instruction) {
        for (const bool through_home : {false, true}) {
            FormWriter form = new_form();
            for (unsigned index = 0; index < 2 && instruction.in[index] != none; ++index)
                form.read(instruction.in[index], FormWriter::only(index));
            if (through_home) form.at_home(nova::jmp | nova::indirect, instruction.in[3], 11 + indirect_cycles);
            if (!through_home) form.indexed(nova::jmp, 0, form.read(instruction.in[3], index_accumulators), 11);
            form.done();
        }
    }

    ir::Function& function_;
    Selection selection_;
};

}  // namespace

Selection select_forms(ir::Function& function) { return Selector(function).run(); }

Item materialize(const ir::ValueInfo& value, unsigned accumulator) {
    using enum nova::Function;
    const auto made = [&](nova::Function function, nova::Carry carry = nova::Carry::keep,
                          nova::Shift shift = nova::Shift::none) {
        return Item::instruction(nova::arithmetic(function, accumulator, accumulator, carry, shift));
    };
    if (value.kind != ir::ValueInfo::Kind::constant) return Item::reference(nova::lda(accumulator), value.target);
    if (value.target == Target::number(0)) return made(sub);
    if (value.target == Target::number(1)) return made(sub, nova::Carry::zero, nova::Shift::left);
    if (value.target == Target::number(-1)) return made(adc);
    if (value.target == Target::number(-2)) return made(adc, nova::Carry::zero, nova::Shift::left);
    if (value.target == Target::number(0100000)) return made(sub, nova::Carry::zero, nova::Shift::right);
    return Item::literal(nova::lda(accumulator), value.target);
}

}  // namespace alto::toolchain::codegen
