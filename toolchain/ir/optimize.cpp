#include <algorithm>

#include "toolchain/ir/flow.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

std::vector<bool> needed_values(const Function& function) {
    std::vector<std::span<const Value>> sources(function.values.size());
    std::vector<Value> work;
    for (const Block& block : function.blocks) {
        for (const Phi& phi : block.phis) sources[phi.out] = phi.in;
        for (const Instruction& instruction : block.code) {
            for (const Value value : instruction.out) {
                if (value != none) sources[value] = instruction.in;
            }
            if (!instruction.is_removable()) std::ranges::copy(instruction.in, std::back_inserter(work));
        }
    }
    std::vector<bool> needed(function.values.size());
    while (!work.empty()) {
        const Value value = work.back();
        work.pop_back();
        if (value == none || needed[value]) continue;
        needed[value] = true;
        std::ranges::copy(sources[value], std::back_inserter(work));
    }
    return needed;
}

// Giving back the stack takes four instructions, so the returns of a function that has one share them.
void share_returns(Function& function) {
    std::vector<int> returning;
    for (int index = 0; index < function.block_count(); ++index) {
        if (function.blocks[index].code.back().op == Op::return_to) returning.push_back(index);
    }
    if (function.stack_words == 0 || returning.size() < 2) return;
    const int exit = function.block_count();
    Block shared{.rank = INT32_MAX};
    Instruction last = function.blocks[returning.back()].code.back();
    for (std::size_t at = 0; at < 2 && last.in[at] != none; ++at)
        last.in[at] = shared.phis.emplace_back(Phi{function.new_value()}).out;
    shared.code = {{.op = Op::leave, .location = last.location}, last};
    for (const int index : returning) {
        auto& code = function.blocks[index].code;
        for (std::size_t at = 0; at < shared.phis.size(); ++at) shared.phis[at].in.push_back(code.back().in[at]);
        code.back() = {.op = Op::jump, .location = code.back().location};
        std::erase_if(code, [](const Instruction& one) { return one.op == Op::leave; });
    }
    function.blocks.push_back(std::move(shared));
    for (const int index : returning) add_edge(function, index, exit);
}

bool has_loop(const Function& function) {
    for (int index = 0; index < function.block_count(); ++index) {
        if (std::ranges::any_of(function.blocks[index].successors, [&](int next) { return next <= index; }))
            return true;
    }
    return false;
}

}  // namespace

void remove_dead_code(Function& function) {
    const std::vector<bool> needed = needed_values(function);
    for (Block& block : function.blocks) {
        std::erase_if(block.phis, [&](const Phi& phi) { return !needed[phi.out]; });
        for (Instruction& instruction : block.code) {
            std::ranges::replace_if(
                instruction.out, [&](Value value) { return value != none && !needed[value]; }, none);
            if (instruction.op == Op::multiply_wide && instruction.out[1] == none) instruction.op = Op::multiply;
        }
        std::erase_if(block.code, [](const Instruction& one) { return one.is_removable() && one.out == operands(); });
    }
}

void optimize(Function& function) {
    const auto clean = [&](bool is_last) {
        simplify(function, is_last);
        remove_dead_code(function);
    };
    enter_ssa(function);
    clean(false);
    if (thread_jumps(function)) clean(false);
    const bool loops = has_loop(function);
    if (loops) {
        hoist_invariants(function);
        clean(false);
    }
    use_ranges(function);
    if (loops) {
        bias_loop_comparisons(function);
        reduce_induction_variables(function);
        clean(false);
        use_block_instructions(function);
    }
    clean(true);
    share_returns(function);
}

}  // namespace alto::toolchain::ir
