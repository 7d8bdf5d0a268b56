#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/machine/circuit.hpp"
#include "emulator/machine/decoded.hpp"
#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

// A trace is one path through one task's microcode, as a straight list of simple operations. Wherever the machine
// could leave that path, a guard leads to an exit, which brings the machine's state up to date and goes elsewhere.
namespace alto::native {

// Where a trace starts, and what it may assume there.
struct Entry {
    enum Flag : std::uint8_t {
        just_switched = 1,
        choosing = 2,         // The last instruction was TASK, and left its sample in the Run.
        stored_modifier = 4,  // The modifier is whatever the task's context holds.
        careful = 8,          // The first instruction takes its rare paths.
        switching_bank = 16,  // The last instruction was SWMODE.
        knows_ir = 32,
    };
    static constexpr unsigned looked_up_flags = just_switched | choosing | stored_modifier;

    MicroAddress mpc = 0;
    Word modifier = 0;
    Word ir = 0;  // Its control bits.
    Task task{};
    std::uint8_t flags = 0;

    bool has(Flag flag) const { return (flags & flag) != 0; }
    bool operator==(const Entry&) const = default;
};

// The bits of IR that can steer anything: the rest of an instruction that is not arithmetic is only a displacement.
constexpr Word control_mask(Word ir) { return bit<0>(ir) ? all_ones : 0177400; }

// Numbers those cases densely.
template <typename Value>
constexpr Value ir_case(Value ir) {
    return maximum(ir >> 8, ir - 077600);
}
inline constexpr std::size_t ir_case_count = ir_case(Number{all_ones}) + 1;

// A node's result, or a constant.
struct Operand {
    static constexpr std::int32_t none = -1;

    std::int32_t node = none;
    Number constant = 0;

    bool is_constant() const { return node == none; }
    bool operator==(const Operand&) const = default;
};

// The objects that native code holds pointers to. A table's offset is its whole address.
enum class Base : std::uint8_t { machine, memory, outputs, run, table };

// The place at base + offset + index * scale.
struct Address {
    Base base{};
    std::uint8_t size = 0;
    std::uint8_t scale = 0;
    std::intptr_t offset = 0;

    bool operator==(const Address&) const = default;
};

enum class Operation : std::uint8_t {
    start_time,
    add,
    subtract,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,  // Shifts are by a constant.
    shift_right,
    maximum,
    less,
    zero,
    load,           // From address[a].
    store,          // Of b to address[a].
    call,           // Of helper(run, time c, a, b).
    leave_if_zero,  // These four take `exit`.
    leave_if_not_zero,
    leave_if_less,
    leave_if_not_less,
};

constexpr bool is_arithmetic(Operation operation) {
    return operation >= Operation::add && operation <= Operation::zero;
}
constexpr bool has_effect(Operation operation) { return operation >= Operation::store; }
constexpr bool is_guard(Operation operation) { return operation >= Operation::leave_if_zero; }

struct Run;
using Helper = Number (*)(Run&, Number now, Number a, Number b);
using Code = const std::uint8_t*;
using Router = Code (*)(Run&, Number now, Number argument);

struct Node {
    Operation operation{};
    Operand a;
    Operand b;
    Operand c;
    Address address;
    Helper helper = nullptr;
    std::size_t exit = 0;
};

struct Store {
    Address address;
    Operand value;
};

struct Exit {
    enum class Kind : std::uint8_t {
        jump,         // To the trace for `target`.
        by_ir,        // The same, by the case of IR in `argument`.
        route,        // To the code that `router` returns.
        interpret,    // Back to the engine, for an instruction that is never translated.
        out_of_time,  // Back to the engine, as the run may end before this trace would.
    };

    Kind kind{};
    bool other_way = false;  // It is the way of a two-way branch that the trace did not expect.
    Entry target;
    Router router = nullptr;
    Operand argument;
    Operand now;
    std::vector<Store> stores;

    // Filled in by whoever links traces together.
    std::uint32_t link = 0;
    std::uint32_t doubt_link = 0;  // Taken in place of `link` when the trace's credit runs out.
    std::uint32_t known_code = 0;
    const std::uint32_t* ir_table = nullptr;
};

// An instruction of a trace, and what was settled about it.
struct Followed {
    struct Branch {
        Word bits = 0;  // Of the modifier.
        Word expected = 0;
        std::size_t exit = 0;
    };

    Decoded instruction;
    MicroAddress address = 0;
    bool chooses = false;
    bool switches_bank = false;
    std::optional<MicroAddress> next;  // These two where they are known.
    std::optional<Word> modifier;
    std::optional<std::size_t> handover;  // The exit for when another task has been chosen.
    std::optional<Branch> branch;
};

struct Trace {
    bool careful = false;  // Asked for by the back end: every instruction takes its rare paths, and none is retried.
    const ModelTraits* model = nullptr;
    bool has_tripwires = false;
    Number longest = 0;  // In cycles.

    // If it has one, it gains 1 on each entry and loses 2 at each branch that goes the other way.
    std::int64_t* credit = nullptr;

    std::vector<Followed> path;
    std::vector<Node> nodes;
    std::vector<Exit> exits;  // The first is taken if time is short, and the last at the end of the nodes.
};

}  // namespace alto::native
