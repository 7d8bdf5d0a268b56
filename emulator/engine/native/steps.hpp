#pragma once

#include "emulator/engine/native/run.hpp"

// The portable back end's code is a row of steps, each of which goes straight on to the next. A step does part of a
// microinstruction, in a copy of Microcycle that was compiled for those fields' values.
namespace alto::native {

struct Step {
    // Returns a head that it did not enter, with the time in the machine.
    using Action = const Step* (*)(const Step*, Machine&, Run&, Number now, Number bus);

    Action action = nullptr;
    union {
        const ModelTraits* model = nullptr;
        Router router;
        const std::uint32_t* ir_table;
        mutable std::int64_t credit;
        const Step* own_head;
    };
    union {
        Decoded instruction{};
        const Step* target;  // Of a jump.
    };
    std::int32_t distance = 0;  // To where a branch goes, in steps.
    union {
        std::uint32_t link = 0;
        std::int32_t handover;  // The distance to go if the last TASK chose another task, where this ends the turn.
    };
    Word first = 0;  // Two operands; see the actions.
    Word second = 0;
    std::uint8_t cycles = 0;  // Have passed since the last step.
    Task task{};
    bool samples_late = false;  // That TASK ran in the cycle before, and left no sample.

    // A trace starts with a head, which holds its credit, its length in cycles in `first`, and the link by which to
    // come back if time is short. A gate is a head so long that time is always short.
    bool admits(Number now, Cycle end) const { return now + first <= to_number(end); }
    const Step* enter() const {
        ++credit;
        return this + 1;
    }
};

// What does an instruction: one action, two, or none for a NOP. `branches` is false if its modifier is known already.
// The first action goes its `distance` unless the modifier's bits in `first` are `second`.
using Actions = std::array<Step::Action, 2>;
Actions actions_for(const Decoded& instruction, const ModelTraits& model, Task task, bool branches);

namespace action {

// Marks an operand that is in the task's context already.
inline constexpr Word in_place = all_ones;

using Function = std::remove_pointer_t<Step::Action>;

// Before an instruction.
Function steer;            // Works out the address that follows it.
Function touch_tripwires;  // `first` is its address.
Step::Action sample(const ModelTraits& model, Task task);

Step::Action nop(Task task);

// After it.
Function switch_bank;  // `first` is the address that follows.
Function owe_bank_switch;

// Exits. Each but a route has a gate after it, and a doubt has a second one for when its credit runs out.
Function jump;
Function doubt;
Function by_ir;
Function route;  // To the address `first` with the modifier `second`. The argument is `link`, or the sample.
inline constexpr std::uint32_t sample_argument = ~std::uint32_t{0};

}  // namespace action
}  // namespace alto::native
