#include "toolchain/ir/flow.hpp"
#include "toolchain/lowering/function_builder.hpp"

namespace alto::toolchain::lowering {
namespace {

constexpr int longest_unrolled = 4;  // Words; BLT and BLKS take over from there.

}  // namespace

int FunctionBuilder::new_block() {
    function_.blocks.emplace_back();
    return function_.block_count() - 1;
}

// Control falls into it from the block being built, if there is one.
void FunctionBuilder::start(int block) {
    jump(block);
    current_ = block;
    function_.blocks[block].rank = ++ranks_;
}

void FunctionBuilder::jump(int block) {
    if (current_ >= 0) finish({Op::jump}, {block});
}

void FunctionBuilder::finish(ir::Instruction last, std::initializer_list<int> successors) {
    emit(last, 0);
    for (const int successor : successors) ir::add_edge(function_, current_, successor);
    current_ = -1;
}

void FunctionBuilder::branch(Condition condition, Value a, Value b, int if_true, int if_false) {
    if (if_true == if_false) return jump(if_true);
    finish({Op::branch, ir::operands(a, b), 0, condition}, {if_true, if_false});
}

// Inlined code belongs to the line of its call.
void FunctionBuilder::locate(c::Position position) {
    if (activations_.size() == 1) location_ = {unit_.file(position.file), position.line};
}

std::array<ir::Value, 4> FunctionBuilder::emit(ir::Instruction instruction, int results) {
    if (current_ < 0) start(new_block());
    for (int index = 0; index < results; ++index) instruction.out[index] = function_.new_value();
    instruction.location = location_;
    function_.blocks[current_].code.push_back(instruction);
    return instruction.out;
}

ir::Value FunctionBuilder::compute(Op op, Value a, Value b) { return emit({op, ir::operands(a, b)}, 1)[0]; }

ir::Value FunctionBuilder::shift(Op op, Value a, int amount) { return emit({op, ir::operands(a), amount}, 1)[0]; }

ir::Value FunctionBuilder::add_if(Condition condition, Value a, Value b, Value base, Value term) {
    return emit({Op::add_if, ir::operands(a, b, base, term), 0, condition}, 1)[0];
}

FunctionBuilder::Place FunctionBuilder::temporary(int size) {
    const int slot = static_cast<int>(function_.slots.size());
    function_.slots.push_back({size});
    return {function_.new_value({ir::ValueInfo::Kind::slot, {.index = slot}}), 0, ir::any_object - 1 - slot};
}

FunctionBuilder::Place FunctionBuilder::place_of(const c::Variable& variable) {
    if (variable.is_static()) {
        const int symbol = unit_.symbol(variable);
        return {function_.constant(Target::symbol(symbol)), 0, symbol};
    }
    const auto [entry, is_new] = activations_.back().variables.try_emplace(&variable);
    if (!is_new) return entry->second;
    entry->second = temporary(variable.type->size());
    if (activations_.size() == 1 && !variable.name.empty()) {
        function_.slots.back().local = static_cast<int>(function_.locals.size());
        function_.slots.back().stays_in_memory = !unit_.optimizes();
        function_.locals.push_back({std::string(variable.name), unit_.type(*variable.type), variable.is_parameter,
                                    variable.is_parameter ? definition_.position.line : variable.position.line,
                                    variable.last_line});
    }
    return entry->second;
}

ir::Value FunctionBuilder::address_of(const Place& place) {
    return place.offset == 0 ? place.base : compute(Op::add, place.base, number(place.offset));
}

ir::Value FunctionBuilder::load_word(const Place& place) {
    return emit({.op = Op::load,
                 .in = ir::operands(place.base),
                 .amount = place.offset,
                 .is_volatile = place.is_volatile,
                 .object = place.object},
                1)[0];
}

void FunctionBuilder::store_word(const Place& place, Value value) {
    emit({.op = Op::store,
          .in = ir::operands(place.base, value),
          .amount = place.offset,
          .is_volatile = place.is_volatile,
          .object = place.object},
         0);
}

FunctionBuilder::Scalar FunctionBuilder::load(const Place& place, const c::Type& type) {
    if (!type.is_scalar()) return {};
    const Value high = type.is_long() ? load_word(place) : ir::none;
    return {load_word(place + type.is_long()), high};
}

void FunctionBuilder::store(const Place& place, Scalar value) {
    store_word(place + value.is_long(), value.low);
    if (value.is_long()) store_word(place, value.high);
}

void FunctionBuilder::copy(const Place& to, const Place& from, int size) {
    if (size > longest_unrolled) {
        emit({.op = Op::move,
              .in = ir::operands(address_of(from + -1), address_of(to + (size - 1)), number(-size)),
              .object = to.object},
             0);
    } else {
        for (int at = 0; at < size; ++at) store_word(to + at, load_word(from + at));
    }
}

void FunctionBuilder::clear(const Place& place, int size) {
    if (size > longest_unrolled) {
        emit({.op = Op::fill,
              .in = ir::operands(number(0), address_of(place + (size - 1)), number(-size)),
              .object = place.object},
             0);
    } else {
        for (int at = 0; at < size; ++at) store_word(place + at, number(0));
    }
}

}  // namespace alto::toolchain::lowering
