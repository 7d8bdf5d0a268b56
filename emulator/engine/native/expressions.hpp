#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "emulator/engine/native/trace.hpp"

namespace alto::native {

class Expressions;

// A number that native code will compute. Operating on one adds to its trace, unless the result is known already.
class Symbolic {
public:
    Symbolic(Number constant = 0) : operand_{Operand::none, constant} {}
    Symbolic(Expressions& owner, std::int32_t node) : owner_(&owner), operand_{node, 0} {}

    const Operand& operand() const { return operand_; }
    bool is_constant() const { return operand_.is_constant(); }
    Number constant() const { return operand_.constant; }
    bool operator==(const Symbolic& other) const { return operand_ == other.operand_; }

    // The bits that may be 1, and those that must.
    Number may() const;
    Number must() const;

    // What it would be if the machine went on from its present state. This is only a guess, to steer the trace by.
    Number sample() const;

    friend Symbolic operator+(Symbolic left, Symbolic right) { return apply(Operation::add, left, right); }
    friend Symbolic operator-(Symbolic left, Symbolic right) { return apply(Operation::subtract, left, right); }
    friend Symbolic operator&(Symbolic left, Symbolic right) { return apply(Operation::bit_and, left, right); }
    friend Symbolic operator|(Symbolic left, Symbolic right) { return apply(Operation::bit_or, left, right); }
    friend Symbolic operator^(Symbolic left, Symbolic right) { return apply(Operation::bit_xor, left, right); }
    friend Symbolic operator<<(Symbolic value, Number count) { return apply(Operation::shift_left, value, count); }
    friend Symbolic operator>>(Symbolic value, Number count) { return apply(Operation::shift_right, value, count); }
    friend Symbolic maximum(Symbolic left, Symbolic right) { return apply(Operation::maximum, left, right); }
    friend Symbolic is_less(Symbolic left, Symbolic right) { return apply(Operation::less, left, right); }
    friend Symbolic is_zero(Symbolic value) { return apply(Operation::zero, value, 0); }
    friend Symbolic choose(Symbolic condition, Symbolic if_true, Symbolic if_false) {
        if (condition.is_constant()) return condition.constant() != 0 ? if_true : if_false;
        return if_false ^ ((if_true ^ if_false) & (0 - condition));
    }

private:
    static Symbolic apply(Operation operation, Symbolic left, Symbolic right);

    Expressions* owner_ = nullptr;
    Operand operand_;
};

// The nodes of a trace in the making. It folds constants, drops operations that change nothing, and computes nothing
// twice.
class Expressions {
public:
    struct Knowledge {
        Number may = -1;
        Number must = 0;
        Number sample = 0;
    };

    explicit Expressions(std::vector<Node>& nodes) : nodes_(nodes) {}

    Symbolic append(const Node& node, Knowledge knowledge);
    Symbolic compute(Operation operation, Symbolic left, Symbolic right);

    // For a node that has no effect and always gives the same result.
    Symbolic append_once(const Node& node, Knowledge knowledge);

    const Knowledge& knowledge(std::int32_t node) const { return knowledge_[node]; }
    Symbolic value_of(const Operand& operand) {
        return operand.is_constant() ? Symbolic(operand.constant) : Symbolic(*this, operand.node);
    }

    // The node that makes `value`, if it is of that operation.
    const Node* made_by(Symbolic value, Operation operation) const;

    // Takes `value` apart as another value, `operation`, and a constant; which is `neutral` if it is not of that form.
    std::pair<Symbolic, Number> split(Symbolic value, Operation operation, Number neutral);

private:
    std::optional<Symbolic> simplify(Operation operation, Symbolic left, Symbolic right);
    std::optional<Symbolic> simplify_with_constant(Operation operation, Symbolic left, Number right);

    bool at_least(Symbolic value, Symbolic bound, Number margin = 0);

    std::vector<Node>& nodes_;
    std::vector<Knowledge> knowledge_;
    std::array<std::uint16_t, 1024> recent_{};  // By hash, a node plus one. Forgetting one only costs speed.
};

}  // namespace alto::native
