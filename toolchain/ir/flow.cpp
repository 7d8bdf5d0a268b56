#include "toolchain/ir/flow.hpp"

#include <algorithm>
#include <numeric>

namespace alto::toolchain::ir {
namespace {

std::vector<int> reverse_postorder(const Function& function) {
    std::vector<int> order;
    std::vector<bool> seen(function.blocks.size());
    std::vector<int> stack{0};  // A complemented entry finishes its block.
    while (!stack.empty()) {
        const int block = stack.back();
        stack.pop_back();
        if (block < 0) order.push_back(~block);
        if (block < 0 || seen[block]) continue;
        seen[block] = true;
        stack.push_back(~block);
        const auto& successors = function.blocks[block].successors;
        const auto added = stack.insert(stack.end(), successors.begin(), successors.end());
        std::sort(added, stack.end(), [&](int a, int b) {
            return std::pair(function.blocks[a].rank, a) < std::pair(function.blocks[b].rank, b);
        });
    }
    std::ranges::reverse(order);
    return order;
}

void renumber_predecessors(Block& block, const std::vector<int>& numbers) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < block.predecessors.size(); ++index) {
        if (numbers[block.predecessors[index]] < 0) continue;
        for (Phi& phi : block.phis) phi.in[kept] = phi.in[index];
        block.predecessors[kept++] = numbers[block.predecessors[index]];
    }
    block.predecessors.resize(kept);
    for (Phi& phi : block.phis) phi.in.resize(kept);
}

void rebuild_predecessors(Function& function) {
    for (Block& block : function.blocks) block.predecessors.clear();
    for (int index = 0; index < function.block_count(); ++index) {
        for (const int successor : function.blocks[index].successors)
            function.blocks[successor].predecessors.push_back(index);
    }
    reorder(function);
}

void bypass_empty_blocks(Function& function) {
    std::vector<int> destination(function.blocks.size());
    std::iota(destination.begin(), destination.end(), 0);
    for (int index = function.block_count() - 1; index > 0; --index) {
        const Block& block = function.blocks[index];
        if (block.code.size() == 1 && block.code.back().op == Op::jump)
            destination[index] = destination[block.successors[0]];
    }
    for (Block& block : function.blocks) {
        for (int& successor : block.successors) successor = destination[successor];
        if (block.code.back().op == Op::branch && block.successors[0] == block.successors[1]) {
            block.code.back() = {.op = Op::jump, .location = block.code.back().location};
            block.successors.pop_back();
        }
    }
}

}  // namespace

void reorder(Function& function) {
    const std::vector<int> order = reverse_postorder(function);
    std::vector<int> numbers(function.blocks.size(), -1);
    std::vector<Block> blocks;
    blocks.reserve(order.size());
    for (const int old : order) {
        numbers[old] = static_cast<int>(blocks.size());
        blocks.push_back(std::move(function.blocks[old]));
    }
    for (Block& block : blocks) {
        for (int& successor : block.successors) successor = numbers[successor];
        renumber_predecessors(block, numbers);
    }
    function.blocks = std::move(blocks);
}

void add_edge(Function& function, int from, int to) {
    function.blocks[from].successors.push_back(to);
    function.blocks[to].predecessors.push_back(from);
}

int predecessor_index(const Block& block, int predecessor) {
    return static_cast<int>(std::ranges::find(block.predecessors, predecessor) - block.predecessors.begin());
}

void keep_only_successor(Function& function, int block, int index) {
    Block& source = function.blocks[block];
    const int kept = source.successors[index];
    source.successors.erase(source.successors.begin() + index);
    for (const int successor : source.successors) {
        Block& other = function.blocks[successor];
        const int position = predecessor_index(other, block);
        other.predecessors.erase(other.predecessors.begin() + position);
        for (Phi& phi : other.phis) phi.in.erase(phi.in.begin() + position);
    }
    source.successors = {kept};
    source.table.clear();
    source.code.back() = {.op = Op::jump, .location = source.code.back().location};
}

void split_critical_edges(Function& function) {
    for (int join = function.block_count() - 1; join >= 0; --join) {
        const std::size_t count = function.blocks[join].predecessors.size();
        for (std::size_t index = 0; count > 1 && index < count; ++index) {
            const int fork = function.blocks[join].predecessors[index];
            if (function.blocks[fork].successors.size() < 2) continue;
            *std::ranges::find(function.blocks[fork].successors, join) = function.blocks[join].predecessors[index] =
                function.block_count();
            function.blocks.push_back(
                {.code = {{.op = Op::jump, .location = function.blocks[fork].code.back().location}},
                 .successors = {join},
                 .predecessors = {fork},
                 .rank = function.blocks[join].rank});
        }
    }
    reorder(function);
}

void join_chains(Function& function) {
    for (int index = 0; index < function.block_count(); ++index) {
        Block& block = function.blocks[index];
        while (!block.code.empty() && block.code.back().op == Op::jump) {
            const int absorbed = block.successors[0];
            if (function.blocks[absorbed].predecessors.size() != 1 || !function.blocks[absorbed].phis.empty()) break;
            Block next = std::exchange(function.blocks[absorbed], {});
            block.code.pop_back();
            block.code.insert(block.code.end(), next.code.begin(), next.code.end());
            block.successors = std::move(next.successors);
            block.table = std::move(next.table);
            for (const int successor : block.successors)
                std::ranges::replace(function.blocks[successor].predecessors, absorbed, index);
        }
    }
    reorder(function);
}

void tidy_blocks(Function& function) {
    bypass_empty_blocks(function);
    rebuild_predecessors(function);
    join_chains(function);
}

// Marking each block that is passed keeps a join of many edges from walking the same chain for each.
int Dominators::common_parent(const std::vector<int>& blocks, std::vector<int>& marks, int mark) const {
    int common = -1;
    for (int block : blocks) {
        if (parents_[block] < 0) continue;
        if (common < 0) common = block;
        while (block != common && marks[block] != mark) {
            int& deeper = block > common ? block : common;
            marks[deeper] = mark;
            deeper = parents_[deeper];
        }
    }
    return common;
}

// Cooper, Harvey and Kennedy's iteration.
Dominators::Dominators(const Function& function) : parents_(function.blocks.size(), -1) {
    const int count = function.block_count();
    parents_[0] = 0;
    std::vector<int> marks(count);
    int mark = 0;
    for (bool changed = true; std::exchange(changed, false);) {
        for (int block = 1; block < count; ++block) {
            const int parent = common_parent(function.blocks[block].predecessors, marks, ++mark);
            changed |= std::exchange(parents_[block], parent) != parent;
        }
    }
    std::vector<int> sizes(count, 1);
    for (int block = count - 1; block > 0; --block) sizes[parents_[block]] += sizes[block];
    starts_.assign(count, 0);
    ends_.assign(count, 1);  // Grows as each child takes its share.
    preorder_.assign(count, 0);
    for (int block = 1; block < count; ++block) {
        starts_[block] = ends_[parents_[block]];
        ends_[parents_[block]] += sizes[block];
        ends_[block] = starts_[block] + 1;
        preorder_[starts_[block]] = block;
    }
}

Loops::Loops(const Function& function, const Dominators& dominators) : of_block(function.blocks.size(), -1) {
    for (int header = function.block_count() - 1; header >= 0; --header) {
        std::vector<int> work;
        std::ranges::copy_if(function.blocks[header].predecessors, std::back_inserter(work),
                             [&](int other) { return dominators.dominates(header, other); });
        if (work.empty()) continue;
        const int loop = of_block[header] = static_cast<int>(all.size());
        all.push_back({header});
        while (!work.empty()) {
            int block = work.back();
            work.pop_back();
            int inner = of_block[block];
            while (inner >= 0 && all[inner].parent >= 0) inner = all[inner].parent;
            if (inner == loop) continue;
            if (inner < 0) {
                of_block[block] = loop;
            } else {
                all[inner].parent = loop;
                all[loop].is_innermost = false;
                block = all[inner].header;
            }
            std::ranges::copy(function.blocks[block].predecessors, std::back_inserter(work));
        }
    }
    for (auto loop = all.rbegin(); loop != all.rend(); ++loop)
        loop->depth = loop->parent < 0 ? 1 : all[loop->parent].depth + 1;
    for (int block = 0; block < function.block_count(); ++block) {
        if (of_block[block] >= 0) all[of_block[block]].blocks.push_back(block);
    }
}

bool Loops::contains(int loop, int block) const {
    int inner = of_block[block];
    while (inner >= 0 && inner < loop) inner = all[inner].parent;
    return inner == loop;
}

std::vector<int> use_counts(const Function& function) {
    std::vector<int> counts(function.values.size());
    for (const Block& block : function.blocks) {
        for (const Phi& phi : block.phis) {
            for (const Value value : phi.in) ++counts[value];
        }
        for (const Instruction& instruction : block.code) {
            for (const Value value : instruction.in) {
                if (value != none) ++counts[value];
            }
        }
    }
    return counts;
}

}  // namespace alto::toolchain::ir
