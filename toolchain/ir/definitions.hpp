#pragma once

#include <vector>

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain::ir {

// Where each value of a function in SSA form was made, at the time of asking. Later values count as made on entry.
class Definitions {
public:
    explicit Definitions(const Function& function)
        : blocks_(function.values.size()), instructions_(function.values.size(), unknown) {
        for (int index = 0; index < function.block_count(); ++index) {
            for (const Phi& phi : function.blocks[index].phis) blocks_[phi.out] = index;
            for (const Instruction& instruction : function.blocks[index].code) {
                for (const Value value : instruction.out) {
                    if (value == none) continue;
                    blocks_[value] = index;
                    instructions_[value] = instruction;
                }
            }
        }
    }

    int block(Value value) const { return knows(value) ? blocks_[value] : 0; }
    const Instruction& instruction(Value value) const { return knows(value) ? instructions_[value] : unknown; }
    void move(Value value, int block) {
        if (value == none) return;
        if (!knows(value)) {
            blocks_.resize(value + 1);
            instructions_.resize(value + 1, unknown);
        }
        blocks_[value] = block;
    }

    // What `next` adds to `value`; none if it is not such a sum.
    Value step(Value value, Value next) const {
        const Instruction& sum = instruction(next);
        if (sum.op != Op::add || (sum.in[0] != value && sum.in[1] != value)) return none;
        return sum.in[sum.in[0] == value ? 1 : 0];
    }

private:
    static constexpr Instruction unknown{.op = Op::argument};

    bool knows(Value value) const { return static_cast<std::size_t>(value) < blocks_.size(); }

    std::vector<int> blocks_;
    std::vector<Instruction> instructions_;
};

}  // namespace alto::toolchain::ir
