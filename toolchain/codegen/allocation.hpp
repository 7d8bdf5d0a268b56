#pragma once

#include <vector>

#include "toolchain/codegen/holding.hpp"
#include "toolchain/ir/flow.hpp"

namespace alto::toolchain::codegen {

struct Decision {
    int form = -1;
    std::array<std::uint8_t, accumulators> accumulator_of{};  // For each role.
    Holding before;
    Holding after;
};

struct BlockPlan {
    Holding entry;
    std::vector<Decision> decisions;  // One for each step; empty until the block is decided.

    bool is_decided() const { return !decisions.empty(); }
    const Holding& exit() const { return decisions.back().after; }
};

// A function, with all that has been worked out about it.
struct Analysis {
    explicit Analysis(ir::Function& analysed)
        : function(analysed),
          selection(select_forms(analysed)),
          liveness(analysed),
          loops(analysed, ir::Dominators(analysed)) {}

    // Without what is dead on entry to the block.
    Holding entering(Holding holding, int block) const {
        holding.keep_if([&](Value value) { return !function.is_computed(value) || liveness.is_live_in(block, value); });
        return holding;
    }

    const ir::Function& function;
    Selection selection;
    ir::Liveness liveness;
    ir::Loops loops;
};

// allocation.cpp
std::vector<BlockPlan> allocate(const Analysis& analysis);

// homes.cpp
struct Homes {
    std::vector<Target> of_value;  // A number, for a value that never needs one.
    std::vector<Value> left_over;  // Those for which page zero has no room.
};
Homes assign_homes(const Analysis& analysis, const std::vector<BlockPlan>& plans);
void move_to_stack(ir::Function& function, const std::vector<Value>& values);

// emitter.cpp
Section emit(const Analysis& analysis, const std::vector<BlockPlan>& plans, const Homes& homes);

}  // namespace alto::toolchain::codegen
