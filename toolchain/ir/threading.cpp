#include <algorithm>

#include "toolchain/ir/flow.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

bool only_tests_its_phi(const Function& function, const Block& block, const std::vector<int>& uses) {
    if (block.phis.size() != 1 || block.code.size() != 1 || uses[block.phis[0].out] != 1) return false;
    const Instruction& test = block.code.back();
    return test.op == Op::branch && test.in[0] == block.phis[0].out && function.is_number(test.in[1]) &&
           function.blocks[block.successors[0]].phis.empty() && function.blocks[block.successors[1]].phis.empty();
}

bool redirect_known_edges(Function& function, Block& block) {
    const Instruction& test = block.code.back();
    const auto bits_of = [&](Value value) { return word(function.signed_number(value)); };
    std::vector<int> predecessors;
    std::vector<Value> values;
    for (std::size_t at = 0; at < block.predecessors.size(); ++at) {
        const int from = block.predecessors[at];
        const Value value = block.phis[0].in[at];
        if (function.is_number(value)) {
            function.blocks[from].successors.clear();
            add_edge(function, from,
                     block.successors[holds(test.condition, bits_of(value), bits_of(test.in[1])) ? 0 : 1]);
        } else {
            predecessors.push_back(from);
            values.push_back(value);
        }
    }
    block.predecessors = std::move(predecessors);
    return std::exchange(block.phis[0].in, values).size() != values.size();
}

}  // namespace

bool thread_jumps(Function& function) {
    const std::vector<int> uses = use_counts(function);
    bool changed = false;
    for (int index = 0; index < function.block_count(); ++index) {
        Block& block = function.blocks[index];
        const auto is_plain_way_in = [&](int from) {
            return from < index && function.blocks[from].successors.size() == 1;
        };
        if (only_tests_its_phi(function, block, uses) && std::ranges::all_of(block.predecessors, is_plain_way_in))
            changed |= redirect_known_edges(function, block);
    }
    if (!changed) return false;
    reorder(function);
    split_critical_edges(function);
    return true;
}

}  // namespace alto::toolchain::ir
