#pragma once

#include "toolchain/ir/definitions.hpp"
#include "toolchain/ir/flow.hpp"

namespace alto::toolchain::ir {

// What the loop passes share: one loop at a time, with one way in and one way round.
class LoopEditor {
protected:
    explicit LoopEditor(Function& edited)
        : function(edited), dominators(edited), loops(edited, dominators), definitions(edited) {}

    int loop_count() const { return static_cast<int>(loops.all.size()); }

    // Returns false if the loop has some other shape.
    bool select(int index) {
        index_ = index;
        loop = &loops.all[index];
        const auto& predecessors = header().predecessors;
        if (predecessors.size() != 2) return false;
        back = loops.contains(index, predecessors[0]) ? 0 : 1;
        preheader = predecessors[1 - back];
        return true;
    }

    Block& header() { return function.blocks[loop->header]; }
    bool is_invariant(Value value) const { return !loops.contains(index_, definitions.block(value)); }
    Value start_of(const Phi& phi) const { return phi.in[1 - back]; }
    Value next_of(const Phi& phi) const { return phi.in[back]; }

    void before_loop(const Instruction& instruction) {
        auto& code = function.blocks[preheader].code;
        code.insert(code.end() - 1, instruction);
        for (const Value value : instruction.out) definitions.move(value, preheader);
    }

    Value before_loop(Op op, Value a, Value b = none, int amount = 0) {
        const Value result = function.new_value();
        before_loop({.op = op,
                     .in = operands(a, b),
                     .amount = amount,
                     .out = operands(result),
                     .location = function.blocks[preheader].code.back().location});
        return result;
    }

    Function& function;
    Dominators dominators;
    Loops loops;
    Definitions definitions;
    const Loop* loop = nullptr;
    int back = 0;  // Which predecessor of the header is in the loop.
    int preheader = 0;

private:
    int index_ = 0;
};

}  // namespace alto::toolchain::ir
