#pragma once

#include <optional>
#include <span>

#include "toolchain/c/syntax_tree.hpp"

namespace alto::toolchain::c {

// Of brackets, statements, declarators and chains of operators alike.
inline constexpr int deepest_nesting = 1000;

// Nothing for a division by zero. The result is not yet wrapped to `type`.
std::optional<std::int64_t> fold(Operator operation, std::int64_t left, std::int64_t right, const Type& type);

// The function or array that a pointer plainly leads to, if any.
const Variable* variable_behind(const Expression* pointer);

// Builds expressions by C's rules of type.
class Checker {
public:
    using Node = const Expression*;

    explicit Checker(TranslationUnit& unit) : unit_(unit), types_(unit.types) {}

    template <typename... Arguments>
    [[noreturn]] void fail(Position at, fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw unit_.source.error(at, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    Node number(Position at, std::int64_t value, const Type* type);
    Node variable(Position at, const Variable* variable, Expression::Kind kind = Expression::Kind::variable);
    Node variadic_start(Position at);
    Node member(const Token& name, Node record);
    Node dereference(Position at, Node pointer);
    Node address(Position at, Node place);
    Node unary(const Token& operation, Node operand);
    Node size_of(Position at, const Type* type);
    Node cast(Position at, Node operand, const Type* type);
    Node binary(Position at, Operator operation, Node left, Node right);
    Node conditional(Position at, Node condition, Node left, Node right);
    Node comma(Position at, Node left, Node right);
    Node assign(Position at, Node place, Node source);
    Node update(Position at, Operator operation, Node place, Node operand, bool is_postfix = false);
    Node call(Position at, Node function, std::vector<Node> arguments);

    // Arrays and functions become pointers.
    Node value(Node operand);
    Node truth(Node operand);
    Node promoted_integer(Node operand);

    // As by assignment.
    Node converted(Node source, const Type* type);

private:
    Node make(Expression expression);
    Node convert(Node operand, const Type* type);
    Node logical(Position at, Operator operation, Node left, Node right);
    Node pointer_operation(Position at, Operator operation, Node left, Node right);
    const Type* common_pointer(Position at, Node left, Node right);
    void require_assignable(Position at, Node place) const;
    void require_steppable(Position at, const Type& pointer) const;
    [[noreturn]] void bad_operands(Position at, Operator operation, Node left, Node right) const;

    // formats.cpp
    void check_format(Node function, std::span<const Node> arguments) const;
    void check_conversion(Position at, std::string_view conversion, bool scans, std::span<const Node>& arguments) const;

    // width_warnings.cpp
    void warn(Position at, std::string_view message);
    void warn_if_cut(Node source, const Type& type);
    void warn_if_too_narrow(Position at, Operator operation, Node left, Node right, const Type& worked_in);

    TranslationUnit& unit_;
    Types& types_;
};

}  // namespace alto::toolchain::c
