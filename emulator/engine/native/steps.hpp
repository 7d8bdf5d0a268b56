#pragma once

#include <span>

#include "emulator/engine/native/run.hpp"

// The portable back end's code: a row of steps, each a small function that does an operation on numbered slots and
// goes on to the next. Going on costs more than most operations, so a step also adds a constant to each operand and
// masks its result, and neighbours are fused in pairs.
namespace alto::native {

using Slot = std::uint16_t;

// The slots that every trace shares. After the bases come tables' addresses, and then a trace's own results.
inline constexpr Slot zero_slot = 0, time_slot = 1, scratch_slot = 2, first_base_slot = 3;

constexpr Slot slot_of(Base base) { return first_base_slot + static_cast<Slot>(base); }

enum class StepKind : std::uint8_t {
    // to = (a OP b) & mask
    add,
    subtract,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    maximum,
    less,
    equal,

    // At base + a's slot * size + a's constant: to = that & mask, or that = b.
    load_byte,
    load_word,
    load_long,
    load_number,
    store_byte,
    store_word,
    store_long,
    store_number,

    // Go `mask` steps on if a OP b.
    leave_if_equal,
    leave_if_not_equal,
    leave_if_less,
    leave_if_not_less,

    // These are followed by a step that only holds a pointer. All but `call` end the trace, at the time in `a`.
    call,   // to = helper(time in the second step's a, a, b)
    route,  // With the argument b.
    by_ir,  // The same. Where the table is empty, it goes `mask` steps on.
    doubt,  // Takes from the credit, and goes `mask` steps on, or three if that runs out.
    jump,   // Goes `mask` steps on, and needs no second step.
};

struct alignas(32) Step {
    // Returns the head of the trace to run next.
    using Action = const Step* (*)(const Step*, Number* slots);

    union {
        Action action;
        Helper helper;
        Router router;
        const std::uint32_t* ir_table;
        std::int64_t* credit;
    };
    std::int32_t a_plus = 0;
    std::int32_t b_plus = 0;
    std::int32_t mask = -1;
    Slot a = zero_slot;
    Slot b = zero_slot;
    Slot to = zero_slot;
    Slot base = zero_slot;
    StepKind kind{};
};

// Fills in the actions of steps that follow one another, the last of which ends the trace.
void choose_actions(std::span<Step> steps);

}  // namespace alto::native
