#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "toolchain/object/object.hpp"

// The compiler's middle language: blocks of operations on 16-bit words. A long is two values.
namespace alto::toolchain::ir {

using Value = int;
inline constexpr Value none = -1;

// Of two words a and b. Each is next to its opposite.
enum class Condition : std::uint8_t {
    equal,
    not_equal,
    less,
    greater_equal,  // Signed, which the Nova has no one instruction for.
    below,
    above_equal,
    difference_negative,
    difference_not_negative,  // Stands for `less` where a - b cannot overflow.
    bits_clear,
    bits_set,  // a & b
    carry,
    no_carry,  // a + b
};

constexpr Condition opposite(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) ^ 1); }
constexpr Condition family(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) & ~1); }
bool holds(Condition condition, Word a, Word b);

enum class Op : std::uint8_t {
    // These depend only on their operands.
    copy,
    add,
    subtract,
    bit_and,
    bit_or,
    bit_xor,
    negate,
    complement,
    shift_left,
    shift_right,
    shift_signed,  // By `amount`.
    rotate,        // Left, by the second operand.
    funnel,        // The high word of a:b shifted left by `amount`.
    multiply,
    multiply_wide,  // Unsigned: the low word, then the high.
    divide_unsigned,
    divide_signed,  // The quotient, then the remainder.
    add_if,
    subtract_if,  // c, with d added or subtracted if the condition holds of a and b.

    argument,    // The page-zero temporary `amount`, on entry.
    load,        // From a + `amount`.
    store,       // b, at a + `amount`.
    count,       // Adds b, which is 1 or -1, to the word at a + `amount`.
    fill,        // BLKS: the value, the last address, minus the length.
    move,        // BLT: the word before the source, the last address, minus the length.
    call,        // Of d, with a, b and c in accumulators.
    parameters,  // The four accumulators on entry.
    enter,
    leave,  // Take and give back the function's stack words.

    jump,
    branch,  // To the first successor if the condition holds, and otherwise to the second.
    table,
    return_to,  // Address d, with results a and b.
};

struct Location {
    int file = 0;
    int line = 0;
    bool operator==(const Location&) const = default;
};

inline constexpr int any_object = -1;

// For a signed comparison, `amount` says which operands are known not to be negative.
inline constexpr int a_not_negative = 1;
inline constexpr int b_not_negative = 2;

struct Instruction {
    Op op = Op::copy;
    std::array<Value, 4> in{none, none, none, none};
    int amount = 0;
    Condition condition = Condition::equal;
    bool is_volatile = false;
    int object = any_object;  // The variable that a memory operation stays within.
    std::array<Value, 4> out{none, none, none, none};
    Location location;

    bool is_pure() const { return op < Op::argument; }
    bool is_removable() const { return op <= Op::load && !is_volatile; }
    bool has_address() const { return op >= Op::load && op <= Op::count; }
    bool has_condition() const { return op == Op::add_if || op == Op::subtract_if || op == Op::branch; }
    bool writes_memory() const { return op >= Op::store && op <= Op::call; }
    bool calls() const { return op == Op::call || op == Op::divide_signed; }
    bool has_two_results() const { return op >= Op::multiply_wide && op <= Op::divide_signed; }
};

constexpr std::array<Value, 4> operands(Value a = none, Value b = none, Value c = none, Value d = none) {
    return {a, b, c, d};
}

struct ValueInfo {
    enum class Kind : std::uint8_t {
        computed,
        constant,  // `target`
        slot,      // An address in the slot `target.index`; gone once slots are placed.
        fixed,     // The word at `target`, which stays the same throughout the function.
        borrowed,  // The word at `target`, which stays the same for as long as this value is in use.
    };
    Kind kind = Kind::computed;
    Target target;
    int local = -1;  // For the debugger: which word of which variable this is.
    int part = 0;
};

struct Phi {
    Value out = none;
    std::vector<Value> in;  // One for each predecessor.
};

struct Block {
    std::vector<Phi> phis;
    std::vector<Instruction> code;  // Ends with a jump, branch, table or return.
    std::vector<int> successors;
    std::vector<int> predecessors;
    std::vector<int> table;  // For each index, which of the successors.
    int rank = 0;            // Its place in the source.
};

// Room for a local variable or a temporary.
struct Slot {
    int size = 1;
    int local = -1;
    bool stays_in_memory = false;
};

struct Function {
    std::vector<Block> blocks;  // After `reorder`, in reverse postorder.
    std::vector<ValueInfo> values;
    std::vector<Slot> slots;
    std::vector<debug::Local> locals;
    Value return_address = none;
    Value stack_base = none;
    int stack_words = 0;
    int argument_words = 0;  // Temporaries that carry arguments, in or out.
    int divide_symbol = 0;

    Value new_value(const ValueInfo& info = {});
    Value constant(Target target);
    Value number(int value) { return constant(Target::number(value)); }
    bool is_computed(Value value) const { return value != none && values[value].kind == ValueInfo::Kind::computed; }
    bool is_constant(Value value) const { return value != none && values[value].kind == ValueInfo::Kind::constant; }
    bool is_number(Value value) const {
        return is_constant(value) && values[value].target.kind == Target::Kind::number;
    }
    bool is(Value value, int number) const { return is_number(value) && values[value].target.offset == word(number); }
    int signed_number(Value value) const { return static_cast<std::int16_t>(values[value].target.offset); }
    int block_count() const { return static_cast<int>(blocks.size()); }

    // Whether `writer` may change the word that `reader` loads.
    bool may_change(const Instruction& writer, const Instruction& reader) const;

    std::unordered_map<std::uint64_t, Value> constants;
};

}  // namespace alto::toolchain::ir
