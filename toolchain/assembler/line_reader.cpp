#include "toolchain/assembler/line_reader.hpp"

#include <algorithm>
#include <array>

#include "toolchain/object/source_text.hpp"

namespace alto::toolchain {
namespace {

constexpr int deepest_operand = 200;

// From the loosest to the tightest, as in C.
constexpr std::array<std::array<std::string_view, 3>, 6> operator_levels{
    {{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}};

}  // namespace

void LineReader::skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\f"), rest_.size()));
    if (rest_.starts_with(';')) rest_.remove_suffix(rest_.size());
}

void LineReader::fail(std::string_view message) const {
    throw source_error(file_, number_, static_cast<int>(mark_) + 1, text_, message);
}

bool LineReader::at_end() {
    skip_blanks();
    if (!rest_.empty()) mark_ = rest_.data() - text_.data();
    return rest_.empty();
}

bool LineReader::accept(std::string_view punctuation) {
    skip_blanks();
    if (!rest_.starts_with(punctuation)) return false;
    rest_.remove_prefix(punctuation.size());
    return true;
}

void LineReader::expect(std::string_view punctuation) {
    if (accept(punctuation)) return;
    mark_ = rest_.data() - text_.data();
    fail(fmt::format("expected '{}'", punctuation));
}

std::string_view LineReader::name() {
    if (at_end() || is_digit(rest_.front())) return {};
    std::size_t length = rest_.front() == '.' ? 1 : 0;
    while (length < rest_.size() && is_name_character(rest_[length])) ++length;
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return found;
}

std::vector<Word> LineReader::quoted(char quote) {
    if (at_end() || rest_.front() != quote) fail("expected text in quotes");
    const std::size_t length = quoted_length(rest_);
    if (length == 0) fail("the closing quote is missing");
    std::vector<Word> characters;
    for (std::string_view inside = rest_.substr(1, length - 2); !inside.empty();) {
        const auto character = take_character(inside);
        if (!character) fail("unknown escape sequence");
        characters.push_back(word(*character));
    }
    rest_.remove_prefix(length);
    return characters;
}

void LineReader::skip_operand() {
    while (!at_end() && rest_.front() != ',')
        rest_.remove_prefix(rest_.front() == '\'' ? std::max<std::size_t>(quoted_length(rest_), 1) : 1);
}

Operand LineReader::expression() {
    at_end();
    const std::size_t start = mark_;
    const Operand value = binary(0);
    mark_ = start;
    return value;
}

int LineReader::constant(int least, int most, std::string_view what) {
    const Operand value = expression();
    if (!value.is_number() || value.number < least || value.number > most)
        fail(fmt::format("{} must be a number from {} to {}", what, least, most));
    return static_cast<int>(value.number);
}

Operand LineReader::binary(std::size_t level) {
    if (level == operator_levels.size()) return unary();
    Operand value = binary(level + 1);
    for (;;) {
        const auto& choices = operator_levels[level];
        const auto* found = std::ranges::find_if(choices, [&](auto text) { return !text.empty() && accept(text); });
        if (found == choices.end()) return value;
        value = combine(*found, value, binary(level + 1));
    }
}

Operand LineReader::combine(std::string_view operation, Operand left, const Operand& right) const {
    if (operation == "+" && left.is_number() && !right.is_number()) return combine(operation, right, left);
    if (operation == "-" && !left.is_number() && !right.is_number())
        return {.number = names_->distance(right, left) + left.number - right.number};
    if (!right.is_number() || (!left.is_number() && operation != "+" && operation != "-"))
        fail("an address can only have a number added to it or taken from it");
    left.number = calculate(operation.front(), left.number, right.number);
    if (left.number != static_cast<std::int32_t>(left.number)) fail("the value passes 32 bits");
    return left;
}

std::int64_t LineReader::calculate(char operation, std::int64_t left, std::int64_t right) const {
    if ((operation == '/' || operation == '%') && right == 0) fail("division by zero");
    if ((operation == '<' || operation == '>') && (right < 0 || right > 31)) fail("a shift must be by 0 to 31 bits");
    switch (operation) {
        case '|': return left | right;
        case '^': return left ^ right;
        case '&': return left & right;
        case '<': return left << right;
        case '>': return left >> right;
        case '+': return left + right;
        case '-': return left - right;
        case '*': return left * right;
        case '/': return left / right;
        default: return left % right;
    }
}

Operand LineReader::unary() {
    if (++depth_ > deepest_operand) fail("the expression is nested too deeply");
    Operand value;
    if (accept("-")) {
        value = combine("-", {}, unary());
    } else if (accept("~")) {
        value = combine("^", unary(), {.number = -1});
    } else if (accept("(")) {
        value = binary(0);
        expect(")");
    } else {
        value = accept("+") ? unary() : primary();
    }
    --depth_;
    return value;
}

Operand LineReader::primary() {
    if (const std::string_view found = name(); !found.empty()) return names_->value(found);
    if (rest_.starts_with('\'')) {
        const std::vector<Word> characters = quoted('\'');
        if (characters.size() != 1) fail("expected one character between the quotes");
        return {.number = characters.front()};
    }
    if (rest_.empty() || !is_digit(rest_.front())) fail("expected a number or a name");
    const auto value = take_number(rest_);
    if (!value || *value > INT32_MAX || (!rest_.empty() && is_name_character(rest_.front())))
        fail("this is not a number; write decimal 255, octal 0377, or 0xFF");
    return {.number = *value};
}

}  // namespace alto::toolchain
