#include <algorithm>
#include <array>

#include "support/text.hpp"
#include "toolchain/c/parser.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain::c {
namespace {

// In the order of Operator; higher binds tighter.
constexpr std::array<int, 18> precedences{10, 10, 10, 9, 9, 8, 8, 7, 7, 7, 7, 6, 6, 5, 4, 3, 2, 1};

std::optional<Operator> operator_named(std::string_view text) {
    static const auto operators = [] {
        std::unordered_map<std::string_view, Operator> table;
        for (std::size_t index = 0; index < precedences.size(); ++index)
            table.emplace(spelling(static_cast<Operator>(index)), static_cast<Operator>(index));
        return table;
    }();
    const auto found = operators.find(text);
    return found == operators.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

// expression = assignment ("," assignment)*
Checker::Node Parser::expression() {
    Node result = assignment();
    while (at(",")) {
        const Position position = take().position;
        result = check_.comma(position, result, assignment());
    }
    return result;
}

// assignment = conditional (("=" | operator "=") assignment)?
Checker::Node Parser::assignment() {
    const Node left = conditional();
    if (peek().kind != Token::Kind::punctuation || !peek().text.ends_with('=')) return left;
    const Nesting nesting(*this);
    const Token& token = take();
    const Node right = assignment();
    if (const auto operation = operator_named(token.text.substr(0, token.text.size() - 1)))
        return check_.update(token.position, *operation, left, right);
    return check_.assign(token.position, left, right);
}

// conditional = binary ("?" expression ":" conditional)?
Checker::Node Parser::conditional() {
    const Node condition = binary(1);
    if (!at("?")) return condition;
    const Nesting nesting(*this);
    const Position position = take().position;
    const Node left = expression();
    expect(":");
    return check_.conditional(position, condition, left, conditional());
}

std::int64_t Parser::integer_constant() {
    const Position position = here();
    const Node value = conditional();
    if (!value->is_number() || !value->type->is_integer()) check_.fail(position, "expected an integer constant");
    return value->value;
}

// binary = cast (operator cast)*
Checker::Node Parser::binary(int loosest) {
    Node left = cast();
    for (;;) {
        const auto operation = operator_named(peek().text);
        const int precedence = operation ? precedences[static_cast<std::size_t>(*operation)] : 0;
        if (precedence < loosest) return left;
        const Position position = take().position;
        left = check_.binary(position, *operation, left, binary(precedence + 1));
    }
}

// cast = "(" type-name ")" (cast | braced-list postfix*) | unary
Checker::Node Parser::cast() {
    const Nesting nesting(*this);
    if (!at("(") || !starts_type(peek(1))) return unary();
    const Position position = take().position;
    const Type* type = type_name();
    expect(")");
    return at("{") ? postfix(compound_literal(type, position)) : check_.cast(position, cast(), type);
}

// unary = ("+" | "-" | "~" | "!" | "*" | "&" | "++" | "--" | "sizeof") cast | "sizeof" "(" type-name ")"
//       | primary postfix*
Checker::Node Parser::unary() {
    const Token& token = peek();
    const Position position = token.position;
    if (token.kind == Token::Kind::name) return postfix(named_value());
    if (accept("+") || accept("-") || accept("~") || accept("!")) return check_.unary(token, cast());
    if (accept("*")) return check_.dereference(position, cast());
    if (accept("&")) return check_.address(position, cast());
    if (accept("++") || accept("--"))
        return check_.update(position, token.text == "++" ? Operator::add : Operator::subtract, cast(),
                             check_.number(position, 1, types_.int_type()));
    if (!accept("sizeof")) return postfix(primary());
    if (!at("(") || !starts_type(peek(1))) return check_.size_of(position, cast()->type);
    take();
    const Type* type = type_name();
    expect(")");
    return check_.size_of(position, at("{") ? postfix(compound_literal(type, position))->type : type);
}

// postfix = "[" expression "]" | "(" arguments ")" | ("." | "->") name | "++" | "--"
Checker::Node Parser::postfix(Node operand) {
    for (;;) {
        const Position position = here();
        if (accept("[")) {
            operand = check_.dereference(position, check_.binary(position, Operator::add, operand, expression()));
            expect("]");
        } else if (accept("(")) {
            operand = call(operand);
        } else if (accept(".")) {
            operand = check_.member(expect_name(), operand);
        } else if (accept("->")) {
            if (operand->type->is_record())
                check_.fail(position, "'{}' is not a pointer; write '.'", spelling(*operand->type));
            operand = check_.member(expect_name(), check_.dereference(position, operand));
        } else if (at("++") || at("--")) {
            operand = check_.update(position, take().text == "++" ? Operator::add : Operator::subtract, operand,
                                    check_.number(position, 1, types_.int_type()), true);
        } else {
            return operand;
        }
    }
}

Checker::Node Parser::call(Node function) {
    std::vector<Node> arguments;
    if (!at(")")) {
        do arguments.push_back(assignment());
        while (accept(","));
    }
    expect(")");
    return check_.call(function->position, function, std::move(arguments));
}

Checker::Node Parser::compound_literal(const Type* type, Position position) {
    const bool is_static = function_ == nullptr;
    Variable* variable = new_variable({.position = position}, type,
                                      is_static ? Variable::Storage::internal : Variable::Storage::automatic);
    variable->is_defined = true;
    initialize(*variable);
    return check_.variable(position, variable,
                           is_static ? Expression::Kind::variable : Expression::Kind::compound_literal);
}

// primary = number | character | string+ | "(" expression ")" | "__func__" | "__va_start"
Checker::Node Parser::primary() {
    const Position position = here();
    if (peek().kind == Token::Kind::number) return number_literal(take());
    if (peek().kind == Token::Kind::character) return character_literal(take());
    if (peek().kind == Token::Kind::string) {
        std::vector<unsigned> characters;
        while (peek().kind == Token::Kind::string)
            std::ranges::copy(characters_of(take()), std::back_inserter(characters));
        return string_literal(characters, position);
    }
    if (at("(") && peek(1).text == "{") unsupported(position, "statement expressions are", "use a function");
    if (at("(")) return parenthesized();
    if (function_ != nullptr && accept("__func__"))
        return string_literal({function_->name.begin(), function_->name.end()}, position);
    if (!accept("__va_start")) expected("an expression");
    if (function_ == nullptr || !function_->type->is_variadic)
        check_.fail(position, "va_start needs a function with '...'");
    return check_.variadic_start(position);
}

Checker::Node Parser::named_value() {
    const Token& name = peek();
    const Meaning* meaning = meaning_of(name.text);
    if (meaning == nullptr && at("asm")) unsupported(here(), "inline assembly is", "put it in a .asm file");
    if (meaning == nullptr) unknown_name("declared");
    if (meaning->type_name != nullptr) expected("an expression");
    take();
    if (meaning->enumerator != nullptr)
        return check_.number(name.position, meaning->enumerator->value, meaning->enumerator->type);
    return check_.variable(name.position, meaning->variable);
}

Checker::Node Parser::number_literal(const Token& token) {
    const std::string text = lower_case(token.text);
    if (text.find_first_of(text.starts_with("0x") ? ".p" : ".e") != std::string::npos)
        unsupported(token.position, "floating point is", "use fixed point");
    std::string_view suffix = text;
    const auto value = take_number(suffix);
    if (suffix.find("ll") != std::string_view::npos)
        unsupported(token.position, "'long long' is", "the widest type is the 32-bit long");
    constexpr std::array<std::string_view, 5> suffixes{"", "u", "l", "ul", "lu"};
    if (text.front() == '0' && (suffix.starts_with('8') || suffix.starts_with('9')))
        check_.fail(token.position, "'{:.40}' is not a number, since a leading 0 means octal", token.text);
    if (!value || std::ranges::count(suffixes, suffix) == 0)
        check_.fail(token.position, "'{:.40}' is not a number of at most 32 bits", token.text);
    const bool says_unsigned = suffix.find('u') != std::string_view::npos;
    const bool may_be_unsigned = says_unsigned || text.front() == '0';
    const bool is_long = suffix.find('l') != std::string_view::npos || *value > (may_be_unsigned ? 0xFFFFU : 0x7FFFU);
    const bool is_unsigned = says_unsigned || *value > (is_long ? 0x7FFFFFFFU : 0x7FFFU);
    if (is_unsigned && !may_be_unsigned)
        check_.fail(token.position, "{} is too large for a long; add the suffix U", *value);
    return check_.number(token.position, *value,
                         types_.basic(is_long ? Type::Kind::long_int : Type::Kind::plain_int, is_unsigned));
}

std::vector<unsigned> Parser::characters_of(const Token& token) const {
    std::string_view text = token.text.substr(token.text.front() == 'L' ? 2 : 1);
    text.remove_suffix(1);
    std::vector<unsigned> characters;
    while (!text.empty()) {
        const auto character = take_character(text);
        if (!character) check_.fail(token.position, "this has an unknown escape sequence, or one beyond 16 bits");
        characters.push_back(*character);
    }
    return characters;
}

Checker::Node Parser::character_literal(const Token& token) {
    const std::vector<unsigned> characters = characters_of(token);
    if (characters.size() != 1)
        check_.fail(token.position, "expected one character between the quotes; a string goes in double quotes");
    return check_.number(token.position, characters.front(), types_.int_type());
}

Checker::Node Parser::string_literal(const std::vector<unsigned>& characters, Position position) {
    const Type* element = types_.basic(Type::Kind::plain_char);
    Variable* text = new_variable({.position = position}, sized_array(element, std::ssize(characters) + 1, position),
                                  Variable::Storage::internal);
    text->is_defined = text->is_string = text->has_initializer = true;
    for (int offset = 0; offset <= std::ssize(characters); ++offset)
        text->initializers.push_back(
            {offset, check_.number(position, offset < std::ssize(characters) ? characters[offset] : 0, element)});
    return check_.variable(position, text);
}

}  // namespace alto::toolchain::c
