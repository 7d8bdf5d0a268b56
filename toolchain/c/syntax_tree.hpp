#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/c/lexer.hpp"
#include "toolchain/c/types.hpp"

// A checked C program. Every expression has its type, every conversion is a `cast` node, every decay of an array or
// function is an `address` node, and integer constant expressions are already numbers. It knows nothing of the Nova.
namespace alto::toolchain::c {

struct Expression;
struct Statement;

// One scalar, or one whole struct, of an initialiser. Words that none covers are zero, and later ones win.
struct Initializer {
    int offset = 0;
    const Expression* value = nullptr;
};

// An object or a function. String literals and compound literals are variables with no name.
struct Variable {
    enum class Storage : std::uint8_t { automatic, internal, external };
    std::string_view name;
    const Type* type = nullptr;
    Position position;
    Storage storage = Storage::automatic;
    bool is_defined = false;
    bool is_parameter = false;
    bool is_string = false;
    bool has_initializer = false;
    std::vector<Initializer> initializers;
    const Variable* owner = nullptr;  // The function whose body declares it.
    int last_line = 0;                // Of its scope, or of a function's body.

    bool is_interrupt_handler = false;
    bool is_inline = false;
    bool is_only_inline = false;  // Every declaration says `inline` and none `extern`, so other files cannot call it.
    std::vector<const Variable*> parameters;
    const Statement* body = nullptr;
    std::size_t body_nodes = 0;

    bool is_static() const { return storage != Storage::automatic; }
};

enum class Operator : std::uint8_t {
    multiply,
    divide,
    remainder,
    add,
    subtract,
    shift_left,
    shift_right,
    less,
    greater,
    less_equal,
    greater_equal,
    equal,
    not_equal,
    bit_and,
    bit_xor,
    bit_or,
    logical_and,
    logical_or,
};

std::string_view spelling(Operator operation);
constexpr bool is_comparison(Operator operation) {
    return operation >= Operator::less && operation <= Operator::not_equal;
}
constexpr bool is_shift(Operator operation) {
    return operation == Operator::shift_left || operation == Operator::shift_right;
}

struct Expression {
    enum class Kind : std::uint8_t {
        number,  // `value`, within the range of the type
        variable,
        compound_literal,  // Initialises `variable`, and is that variable.
        member,            // left.member
        dereference,
        address,
        cast,
        negate,
        complement,
        logical_not,
        binary,       // Pointer arithmetic has the pointer on the left, and counts elements.
        conditional,  // condition ? left : right
        comma,
        assign,
        update,          // left = left OP right, worked in `operation_type`; also ++ and --
        call,            // `left` points to the function.
        variadic_start,  // Points to the first argument after the named ones.
    };
    Kind kind = Kind::number;
    Operator operation = Operator::add;
    bool is_postfix = false;  // An update that gives the old value.
    int depth = 1;
    const Type* type = nullptr;
    Position position;
    const Expression* left = nullptr;  // Or the only operand.
    const Expression* right = nullptr;
    const Expression* condition = nullptr;
    std::int64_t value = 0;
    const Variable* variable = nullptr;
    const Member* member = nullptr;
    const Type* operation_type = nullptr;
    std::vector<const Expression*> arguments;

    bool is_number() const { return kind == Kind::number; }
};

struct Statement {
    enum class Kind : std::uint8_t {
        expression,
        declaration,  // Of the automatic `variable`.
        block,
        if_else,
        loop,  // while or for: `expression` may be null; a for's first clause goes before, in a block.
        do_loop,
        switch_on,   // `children` lists its case and default labels, which also stand in `body`.
        case_label,  // `expression` is a number, or null for default.
        label,
        go_to,
        break_out,
        continue_loop,
        return_from,
    };
    Kind kind = Kind::block;
    Position position;
    const Expression* expression = nullptr;
    const Expression* step = nullptr;
    const Statement* body = nullptr;
    const Statement* otherwise = nullptr;
    std::vector<const Statement*> children;
    const Variable* variable = nullptr;
    std::string_view label;
};

struct TranslationUnit {
    explicit TranslationUnit(Preprocessed text) : source(std::move(text)) {}

    Source source;
    Types types;
    std::vector<const Variable*> statics;  // Functions and static objects, in order of first declaration.
    std::deque<Variable> variables;
    std::deque<Expression> expressions;
    std::deque<Statement> statements;
    std::vector<std::string> warnings;
};

// Throws Error at the first fault.
std::unique_ptr<TranslationUnit> parse(Preprocessed text);

// A number, or a number of words from a static variable: what can initialise a static object.
struct StaticValue {
    bool is_known = false;
    const Variable* base = nullptr;
    std::int64_t number = 0;
};
StaticValue static_value(const Expression& expression);

}  // namespace alto::toolchain::c
