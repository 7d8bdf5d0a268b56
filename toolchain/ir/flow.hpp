#pragma once

#include <vector>

#include "toolchain/ir/ir.hpp"

// The shape of a function's control flow, and what is live in it.
namespace alto::toolchain::ir {

// Drops what cannot be reached, and numbers the rest in reverse postorder, as near to source order as that allows.
void reorder(Function& function);

void add_edge(Function& function, int from, int to);

// Ends the block with a jump to that one of its successors.
void keep_only_successor(Function& function, int block, int index);

// Gives every edge from a fork to a join a block of its own.
void split_critical_edges(Function& function);

// Makes one block of each pair that is always run together.
void join_chains(Function& function);

// Bypasses blocks that only jump, and joins chains of blocks. There must be no phis.
void tidy_blocks(Function& function);

int predecessor_index(const Block& block, int predecessor);

class Dominators {
public:
    explicit Dominators(const Function& function);

    int parent(int block) const { return parents_[block]; }
    bool dominates(int upper, int lower) const {
        return starts_[upper] <= starts_[lower] && starts_[lower] < ends_[upper];
    }
    const std::vector<int>& preorder() const { return preorder_; }

private:
    int common_parent(const std::vector<int>& blocks, std::vector<int>& marks, int mark) const;

    std::vector<int> parents_;
    std::vector<int> starts_;
    std::vector<int> ends_;
    std::vector<int> preorder_;
};

struct Loop {
    int header = 0;
    int parent = -1;
    int depth = 1;
    bool is_innermost = true;
    std::vector<int> blocks;  // In order, without those of inner loops.
};

struct Loops {
    Loops(const Function& function, const Dominators& dominators);

    int depth(int block) const { return of_block[block] < 0 ? 0 : all[of_block[block]].depth; }
    bool contains(int loop, int block) const;

    std::vector<Loop> all;      // Inner before outer.
    std::vector<int> of_block;  // The innermost, or -1.
};

// Positions run through the blocks in order: instruction n reads at 2n and writes at 2n + 1.
struct Interval {
    int from;
    int to;
};

struct Liveness {
    explicit Liveness(const Function& function);

    bool is_live_in(int block, Value value) const;

    std::vector<std::vector<Value>> live_in;       // Computed values, in order.
    std::vector<std::vector<Interval>> intervals;  // For each value, in order.
    std::vector<int> first_instruction;            // For each block, and one more for the end.
};

std::vector<int> use_counts(const Function& function);

}  // namespace alto::toolchain::ir
