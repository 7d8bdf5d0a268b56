#pragma once

#include "emulator/debugger/scope.hpp"

namespace alto::debugger {

// C's operators over registers, memory and a program's variables. Numbers are octal, unless they end in a point.
class Expression {
public:
    static constexpr int deepest_nesting = 50;

    // Throws Error if the text is not one whole expression.
    Expression(std::string_view text, const Symbols& symbols);

    const std::string& text() const { return text_; }

    // These throw Error if it has no value in that scope.
    Operand evaluate(const Scope& scope) const { return meaning_(scope); }
    std::int64_t number(const Scope& scope) const { return value_of(evaluate(scope), scope); }

    // As `print` shows it.
    std::string show(const Scope& scope) const { return show_operand(evaluate(scope), scope); }

private:
    std::string text_;
    std::function<Operand(const Scope&)> meaning_;
};

}  // namespace alto::debugger
