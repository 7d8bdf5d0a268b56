#include <algorithm>

#include "toolchain/ir/flow.hpp"
#include "toolchain/lowering/function_builder.hpp"

namespace alto::toolchain::lowering {
namespace {

constexpr int deepest_repeated_test = 8;
constexpr std::size_t fewest_cases_for_table = 4;
constexpr int sparsest_table = 4;

}  // namespace

void FunctionBuilder::statement(const c::Statement& node) {
    using Kind = c::Statement::Kind;
    if (node.kind != Kind::block && node.kind != Kind::label && node.kind != Kind::case_label) locate(node.position);
    switch (node.kind) {
        case Kind::expression: return discard(*node.expression);
        case Kind::declaration: return initialize(*node.variable);
        case Kind::block:
            for (const c::Statement* child : node.children) statement(*child);
            return;
        case Kind::if_else: return if_else(node);
        case Kind::loop:
        case Kind::do_loop: return loop(node);
        case Kind::switch_on: return switch_on(node);
        case Kind::case_label: return start(activations_.back().cases.at(&node));
        case Kind::label: return start(label(node.label));
        case Kind::go_to: return jump(label(node.label));
        case Kind::break_out: return jump(breaks_.back());
        case Kind::continue_loop: return jump(continues_.back());
        case Kind::return_from: return return_from(node.expression);
    }
}

int FunctionBuilder::label(std::string_view name) {
    const auto [entry, is_new] = activations_.back().labels.try_emplace(name);
    if (is_new) entry->second = new_block();
    return entry->second;
}

void FunctionBuilder::initialize(const c::Variable& variable) {
    Place whole = place_of(variable);
    whole.is_volatile = variable.type->qualifiers.is_volatile;
    if (!variable.has_initializer) return;
    std::vector<bool> is_given(variable.type->size());
    for (const c::Initializer& part : variable.initializers)
        std::fill_n(is_given.begin() + part.offset, part.value->type->size(), true);
    const int first = static_cast<int>(std::find(is_given.begin(), is_given.end(), false) - is_given.begin());
    const int end = static_cast<int>(is_given.rend() - std::find(is_given.rbegin(), is_given.rend(), false));
    clear(whole + first, end - first);
    for (const c::Initializer& part : variable.initializers) evaluate_into(whole + part.offset, *part.value);
}

void FunctionBuilder::if_else(const c::Statement& node) {
    const int then = new_block();
    const int after = new_block();
    const int otherwise = node.otherwise == nullptr ? after : new_block();
    condition(*node.expression, then, otherwise);
    start(then);
    statement(*node.body);
    if (node.otherwise != nullptr) {
        jump(after);
        start(otherwise);
        statement(*node.otherwise);
    }
    start(after);
}

// The test is at the bottom, and once more before the first turn.
void FunctionBuilder::loop(const c::Statement& node) {
    const int before = new_block();
    const int top = new_block();
    const int after = breaks_.emplace_back(new_block());
    const int next = continues_.emplace_back(new_block());
    const bool tests_first = node.kind == c::Statement::Kind::loop && node.expression != nullptr;
    const bool tests_at_top = tests_first && node.expression->depth > deepest_repeated_test;
    if (tests_first && !tests_at_top) condition(*node.expression, before, after);
    start(before);
    start(top);
    if (tests_at_top) {
        const int body = new_block();
        condition(*node.expression, body, after);
        start(body);
    }
    statement(*node.body);
    start(next);
    locate(node.kind == c::Statement::Kind::do_loop ? node.expression->position : node.position);
    if (node.step != nullptr) discard(*node.step);
    if (node.expression != nullptr && !tests_at_top) {
        const int again = new_block();
        condition(*node.expression, again, after);
        start(again);
    }
    jump(top);
    start(after);
    breaks_.pop_back();
    continues_.pop_back();
}

void FunctionBuilder::switch_on(const c::Statement& node) {
    const Scalar value = scalar(*node.expression);
    const int after = breaks_.emplace_back(new_block());
    int otherwise = after;
    std::map<Word, std::vector<Case>> by_high_word;
    for (const c::Statement* label : node.children) {
        const int block = activations_.back().cases[label] = new_block();
        if (label->expression == nullptr) {
            otherwise = block;
        } else {
            by_high_word[value.is_long() ? word(label->expression->value >> 16) : 0].emplace_back(
                word(label->expression->value), block);
        }
    }
    for (auto& [high, cases] : by_high_word) {
        const int matches = new_block();
        const int differs = new_block();
        if (value.is_long()) branch(Condition::equal, value.high, number(high), matches, differs);
        start(matches);
        std::ranges::sort(cases);
        dispatch(value.low, cases, otherwise);
        start(differs);
    }
    jump(otherwise);
    statement(*node.body);
    start(after);
    breaks_.pop_back();
}

void FunctionBuilder::dispatch(Value value, std::span<const Case> cases, int otherwise) {
    if (cases.size() < fewest_cases_for_table) {
        for (const auto& [match, block] : cases) {
            const int next = new_block();
            branch(Condition::equal, value, number(match), block, next);
            start(next);
        }
        return jump(otherwise);
    }
    if (cases.back().first - cases.front().first < sparsest_table * std::ssize(cases))
        return jump_table(value, cases, otherwise);
    const std::size_t half = cases.size() / 2;
    const int lower = new_block();
    const int upper = new_block();
    branch(Condition::below, value, number(cases[half].first), lower, upper);
    start(lower);
    dispatch(value, cases.first(half), otherwise);
    start(upper);
    dispatch(value, cases.subspan(half), otherwise);
}

void FunctionBuilder::jump_table(Value value, std::span<const Case> cases, int otherwise) {
    const int first = cases.front().first <= 2 ? 0 : cases.front().first;
    const int length = cases.back().first - first + 1;
    const Value index = compute(Op::subtract, value, number(first));
    const int inside = new_block();
    branch(Condition::below, index, number(length), inside, otherwise);
    start(inside);
    finish({Op::table, ir::operands(index)}, {otherwise});
    function_.blocks[inside].table.resize(length);
    for (const auto& [match, block] : cases) {
        function_.blocks[inside].table[match - first] = static_cast<int>(function_.blocks[inside].successors.size());
        ir::add_edge(function_, inside, block);
    }
}

}  // namespace alto::toolchain::lowering
