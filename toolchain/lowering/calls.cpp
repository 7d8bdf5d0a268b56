// The calling convention, which docs/c.md describes.
#include <algorithm>

#include "toolchain/lowering/function_builder.hpp"
#include "toolchain/object/calling_convention.hpp"

namespace alto::toolchain::lowering {
namespace {

using namespace calling_convention;

// In nodes of the syntax tree.
constexpr std::size_t largest_inlined_unasked = 8;
constexpr std::size_t largest_inlined = 200;
constexpr std::size_t most_inlined_in_function = 5000;
constexpr std::size_t deepest_inlining = 4;

}  // namespace

ir::Function FunctionBuilder::build() {
    function_.divide_symbol = unit_.runtime_symbol("__divide");
    activations_.push_back({&definition_});
    new_block();
    locate(definition_.position);
    receive_arguments();
    start(new_block());
    statement(*definition_.body);
    location_.line = definition_.last_line;
    if (definition_.name == "main" && definition_.type->target->is_integer())
        store_word(activations_.back().result, number(0));
    return_from(nullptr);
    return std::move(function_);
}

void FunctionBuilder::receive_arguments() {
    const int result_size = definition_.type->target->size();
    int count = words_for_result(result_size);
    for (const c::Variable* parameter : definition_.parameters) count += words_for_parameter(parameter->type->size());
    const bool has_block = count > direct_words || definition_.type->is_variadic;
    const int direct = std::min(count, direct_words) + has_block;

    const auto accumulators = emit({Op::parameters}, 4);
    function_.return_address = accumulators[3];
    function_.argument_words = std::max(direct - accumulator_words, 0);
    std::vector<Value> words(accumulators.begin(), accumulators.begin() + std::min(direct, accumulator_words));
    for (int index = 0; index < function_.argument_words; ++index)
        words.push_back(emit({.op = Op::argument, .amount = index}, 1)[0]);
    emit({Op::enter}, 0);
    if (has_block) {
        Place block{words.back()};
        for (words.pop_back(); std::ssize(words) < count; ++block.offset) words.push_back(load_word(block));
        variadic_ = address_of(block);
    }

    auto next = words.begin();
    activations_.back().result = result_size > largest_returned_whole ? Place{*next++} : temporary(result_size);
    for (const c::Variable* parameter : definition_.parameters) {
        const Place home = place_of(*parameter);
        const int size = parameter->type->size();
        if (size > largest_passed_whole) copy(home, {*next++}, size);
        for (int at = 0; at < size && size <= largest_passed_whole; ++at) store_word(home + at, *next++);
    }
}

void FunctionBuilder::return_from(const c::Expression* value) {
    const Activation& activation = activations_.back();
    if (value != nullptr) evaluate_into(activation.result, *value);
    if (activation.exit >= 0) return jump(activation.exit);
    ir::Instruction last{Op::return_to, ir::operands(ir::none, ir::none, ir::none, function_.return_address)};
    const int size = definition_.type->target->size();
    for (int at = 0; at < size && size <= largest_returned_whole; ++at) last.in[at] = load_word(activation.result + at);
    emit({Op::leave}, 0);
    finish(last, {});
}

void FunctionBuilder::append_words(std::vector<Value>& words, const c::Expression& argument, bool is_named) {
    if (argument.type->is_scalar()) {
        const Scalar value = scalar(argument);
        if (value.is_long()) words.push_back(value.high);
        return words.push_back(value.low);
    }
    const Place source = place(argument);
    if (is_named && argument.type->size() > largest_passed_whole) return words.push_back(address_of(source));
    for (int at = 0; at < argument.type->size(); ++at) words.push_back(load_word(source + at));
}

std::array<ir::Value, 4> FunctionBuilder::emit_call(Value target, const std::vector<Value>& words, int results) {
    ir::Instruction instruction{Op::call, ir::operands(ir::none, ir::none, ir::none, target)};
    for (int index = static_cast<int>(words.size()) - 1; index >= 0; --index) {
        if (index < accumulator_words) {
            instruction.in[index] = words[index];
        } else {
            store_word({function_.constant(Target::temp(index - accumulator_words))}, words[index]);
        }
    }
    function_.argument_words = std::max(function_.argument_words, static_cast<int>(words.size()) - accumulator_words);
    return emit(instruction, results);
}

FunctionBuilder::Scalar FunctionBuilder::runtime_call(std::string_view name, const std::vector<Value>& words) {
    const auto results = emit_call(function_.constant(Target::symbol(unit_.runtime_symbol(name))), words, 2);
    return {results[1], results[0]};
}

FunctionBuilder::Place FunctionBuilder::call(const c::Expression& node) {
    const c::Expression& callee = *node.left;
    if (callee.kind == c::Expression::Kind::address && callee.left->variable != nullptr &&
        should_inline(*callee.left->variable, node))
        return inline_call(*callee.left->variable, node);
    const c::Type& type = *callee.type->target;
    const int size = node.type->size();
    const Place result = temporary(size);
    std::vector<Value> words;
    std::vector<Value> extra;
    if (size > largest_returned_whole) words.push_back(result.base);
    for (std::size_t index = 0; index < node.arguments.size(); ++index) {
        const bool is_named = !type.is_variadic || index < type.parameters.size();
        append_words(is_named ? words : extra, *node.arguments[index], is_named);
    }
    const Value target = scalar(callee).low;
    if (words.size() > direct_words) {
        extra.insert(extra.begin(), words.begin() + direct_words, words.end());
        words.resize(direct_words);
    }
    if (!extra.empty()) {
        const Place block = argument_block(static_cast<int>(extra.size()));
        for (int at = 0; at < std::ssize(extra); ++at) store_word(block + at, extra[at]);
        words.push_back(block.base);
    } else if (type.is_variadic) {
        words.push_back(number(0));
    }
    const auto results = emit_call(target, words, size > largest_returned_whole ? 0 : size);
    for (int at = 0; at < size && size <= largest_returned_whole; ++at) store_word(result + at, results[at]);
    return result;
}

// It is filled just before each call, so one serves them all.
FunctionBuilder::Place FunctionBuilder::argument_block(int size) {
    if (argument_block_.base == ir::none) argument_block_ = temporary(size);
    int& room = function_.slots[function_.values[argument_block_.base].target.index].size;
    room = std::max(room, size);
    return argument_block_;
}

bool FunctionBuilder::should_inline(const c::Variable& callee, const c::Expression& node) const {
    const auto fits = [](const c::Variable* parameter, const c::Expression* argument) {
        return c::compatible(*parameter->type, *argument->type);
    };
    return unit_.optimizes() && callee.body != nullptr && !callee.type->is_variadic && !callee.is_interrupt_handler &&
           callee.body_nodes <= (callee.is_inline ? largest_inlined : largest_inlined_unasked) &&
           (callee.is_inline || callee.storage == c::Variable::Storage::internal) &&
           inlined_nodes_ < most_inlined_in_function && activations_.size() <= deepest_inlining &&
           std::ranges::count(activations_, &callee, &Activation::function) == 0 &&
           std::ranges::equal(callee.parameters, node.arguments, fits);
}

FunctionBuilder::Place FunctionBuilder::inline_call(const c::Variable& callee, const c::Expression& node) {
    inlined_nodes_ += callee.body_nodes + 1;
    Activation activation{.function = &callee, .result = temporary(node.type->size()), .exit = new_block()};
    for (std::size_t index = 0; index < node.arguments.size(); ++index) {
        const Place home = activation.variables[callee.parameters[index]] =
            temporary(callee.parameters[index]->type->size());
        evaluate_into(home, *node.arguments[index]);
    }
    activations_.push_back(activation);
    statement(*callee.body);
    activations_.pop_back();
    start(activation.exit);
    return activation.result;
}

}  // namespace alto::toolchain::lowering
