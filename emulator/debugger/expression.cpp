#include "emulator/debugger/expression.hpp"

#include <cctype>
#include <limits>

#include "emulator/debugger/instant.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

using Evaluator = std::function<Operand(const Scope&)>;
using Integer = std::int64_t;

// Sums wrap, as no expression may be undefined.
Integer wrapped(std::uint64_t value) { return static_cast<Integer>(value); }
std::uint64_t as_unsigned(Integer value) { return static_cast<std::uint64_t>(value); }

// A register holds -1 as 177777.
bool same_number(Integer left, Integer right) {
    const auto fits = [](Integer value) { return value >= -0100000 && value <= all_ones; };
    return fits(left) && fits(right) ? word(left) == word(right) : left == right;
}

Integer divisor(Integer value) {
    if (value == 0) throw Error("division by zero");
    return value;
}

struct BinaryOperator {
    std::string_view symbol;
    int precedence;
    Integer (*apply)(Integer, Integer);
};

// A symbol comes before those that it starts with.
constexpr std::array<BinaryOperator, 18> binary_operators{{
    {"||", 1, [](Integer a, Integer b) -> Integer { return a != 0 || b != 0; }},
    {"&&", 2, [](Integer a, Integer b) -> Integer { return a != 0 && b != 0; }},
    {"|", 3, [](Integer a, Integer b) { return a | b; }},
    {"^", 4, [](Integer a, Integer b) { return a ^ b; }},
    {"&", 5, [](Integer a, Integer b) { return a & b; }},
    {"==", 6, [](Integer a, Integer b) -> Integer { return same_number(a, b); }},
    {"!=", 6, [](Integer a, Integer b) -> Integer { return !same_number(a, b); }},
    {"<<", 8, [](Integer a, Integer b) { return wrapped(as_unsigned(a) << (b & 63)); }},
    {">>", 8, [](Integer a, Integer b) { return a >> (b & 63); }},
    {"<=", 7, [](Integer a, Integer b) -> Integer { return a <= b; }},
    {">=", 7, [](Integer a, Integer b) -> Integer { return a >= b; }},
    {"<", 7, [](Integer a, Integer b) -> Integer { return a < b; }},
    {">", 7, [](Integer a, Integer b) -> Integer { return a > b; }},
    {"+", 9, [](Integer a, Integer b) { return wrapped(as_unsigned(a) + b); }},
    {"-", 9, [](Integer a, Integer b) { return wrapped(as_unsigned(a) - b); }},
    {"*", 10, [](Integer a, Integer b) { return wrapped(as_unsigned(a) * b); }},
    {"/", 10, [](Integer a, Integer b) { return b == -1 ? wrapped(-as_unsigned(a)) : a / divisor(b); }},
    {"%", 10, [](Integer a, Integer b) { return b == -1 ? 0 : a % divisor(b); }},
}};

CObject c_object(Operand operand, std::string_view use) {
    if (auto* object = std::get_if<CObject>(&operand)) return std::move(*object);
    throw Error("{} needs a C variable", use);
}

Operand address_of_operand(const Operand& operand) {
    if (const auto* place = std::get_if<Location>(&operand)) return Integer{address_of(*place)};
    const auto storage = c_object(operand, "&").storage(0);
    if (!storage || storage->is_accumulator) throw Error("that variable is not in memory here");
    return Integer{storage->where};
}

Operand apply_prefix(char symbol, const Operand& operand, const Scope& scope) {
    if (symbol == '&') return address_of_operand(operand);
    const auto* object = std::get_if<CObject>(&operand);
    if (symbol == '*' && object != nullptr) return scope.program().element(*object, 0);
    const Integer value = value_of(operand, scope);
    switch (symbol) {
        case '*': return emulator_location(scope.machine, word(value));
        case '-': return wrapped(-as_unsigned(value));
        case '~': return Integer{word(~value)};
        default: return Integer{value == 0};
    }
}

bool is_name_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '$';
}

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const Symbols& symbols) : rest_(text), symbols_(symbols) {}

    Evaluator whole() {
        Evaluator result = binary(1);
        if (!trim(rest_).empty()) fail("an operator");
        return result;
    }

private:
    [[noreturn]] void fail(std::string_view wanted) const {
        const std::string_view rest = trim(rest_);
        throw rest.empty() ? Error("expected {} at the end", wanted) : Error("expected {} at '{}'", wanted, rest);
    }

    bool take(std::string_view symbol) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }

    std::string_view take_name() {
        rest_ = trim(rest_);
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_name_character));
        if (name.empty()) fail("a number or a name");
        rest_.remove_prefix(name.size());
        return name;
    }

    Evaluator closed_by(std::string_view symbol) {
        Evaluator inner = binary(1);
        if (!take(symbol)) fail(fmt::format("'{}'", symbol));
        return inner;
    }

    // binary = unary (operator binary)*
    Evaluator binary(int least_precedence) {
        Evaluator left = unary();
        for (;;) {
            rest_ = trim(rest_);
            const auto* next = std::ranges::find_if(
                binary_operators, [&](const BinaryOperator& one) { return rest_.starts_with(one.symbol); });
            if (next == binary_operators.end() || next->precedence < least_precedence) return left;
            take(next->symbol);
            left = [next, first = std::move(left), second = binary(next->precedence + 1)](const Scope& scope) {
                const Integer value = value_of(first(scope), scope);
                const bool settled = next->symbol == (value != 0 ? "||" : "&&");
                return next->apply(value, settled ? value : value_of(second(scope), scope));
            };
        }
    }

    // unary = ('-' | '~' | '!' | '*' | '&') unary | postfix
    Evaluator unary() {
        if (++depth_ > Expression::deepest_nesting)
            throw Error("an expression may nest {} deep", Expression::deepest_nesting);
        Evaluator result;
        for (const char symbol : {'-', '~', '!', '*', '&'}) {
            if (result || !take({&symbol, 1})) continue;
            result = [symbol, inner = unary()](const Scope& scope) {
                return apply_prefix(symbol, inner(scope), scope);
            };
        }
        if (!result) result = postfix();
        --depth_;
        return result;
    }

    // postfix = primary ('[' binary ']' | '.' name | '->' name)*
    Evaluator postfix() {
        Evaluator whole = primary();
        for (;;) {
            if (take("[")) {
                whole = [array = std::move(whole), index = closed_by("]")](const Scope& scope) {
                    return scope.program().element(c_object(array(scope), "an index"), value_of(index(scope), scope));
                };
                continue;
            }
            const bool through_pointer = take("->");
            if (!through_pointer && !take(".")) return whole;
            whole = [through_pointer, record = std::move(whole), name = std::string(take_name())](const Scope& scope) {
                const CObject object = c_object(record(scope), "a member");
                return scope.program().member(through_pointer ? scope.program().element(object, 0) : object, name);
            };
        }
    }

    // primary = '(' binary ')' | memory | 'packet' '[' binary ']' | character | number | name
    Evaluator primary() {
        if (take("(")) return closed_by(")");
        if (take("[")) return memory();
        if (take("'")) return character();
        const std::string_view name = take_name();
        if (std::isdigit(static_cast<unsigned char>(name.front())) != 0)
            return [value = number(name)](const Scope& /*scope*/) { return value; };
        const bool programs_own = symbols_.program() != nullptr && CProgram::declares(*symbols_.program(), name);
        if (programs_own || (name != "packet" && name != "$packet")) return look_up(name, symbols_);
        if (!take("[")) fail("'['");
        return
            [index = closed_by("]")](const Scope& scope) { return scope.packet_word(value_of(index(scope), scope)); };
    }

    // memory = '[' (binary ':')? binary ']'
    Evaluator memory() {
        Evaluator first = binary(1);
        if (take("]"))
            return [first](const Scope& scope) { return apply_prefix('*', value_of(first(scope), scope), scope); };
        if (!take(":")) fail("']'");
        return [bank = std::move(first), address = closed_by("]")](const Scope& scope) {
            return location(word(value_of(address(scope), scope)), memory_bank(value_of(bank(scope), scope)));
        };
    }

    Evaluator character() {
        if (rest_.find('\'', 1) != 1) fail("one character and a closing '");
        const Integer code = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(2);
        return [code](const Scope& /*scope*/) { return code; };
    }

    Integer number(std::string_view digits) {
        constexpr Integer most = std::numeric_limits<Integer>::max();
        const bool hexadecimal = lower_case(digits).starts_with("0x");
        const bool decimal = !hexadecimal && rest_.starts_with('.') && take(".");
        const auto value = hexadecimal ? parse_integer(digits.substr(2), 0, most, 16)
                                       : parse_integer(digits, 0, most, decimal ? 10 : 8);
        if (!value) throw Error("'{}' is not a number; write octal, decimal as in 19., or 0x13", digits);
        return *value;
    }

    std::string_view rest_;
    const Symbols& symbols_;
    int depth_ = 0;
};

}  // namespace

Expression::Expression(std::string_view text, const Symbols& symbols)
    : text_(trim(text)), meaning_(ExpressionParser(text, symbols).whole()) {}

}  // namespace alto::debugger
