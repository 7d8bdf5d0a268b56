#include "microcode/scanner.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace alto::mu {
namespace {

constexpr std::size_t name_length_limit = 255;
constexpr std::size_t statement_token_limit = 10'000;  // A predefinition of a whole bank has about 2,050.
constexpr char bravo_trailer = '\x1A';

// The length of the blank or mark with which `text` starts, or 0.
std::size_t blank_length(std::string_view text) {
    if (text.front() == ' ' || (text.front() >= '\t' && text.front() <= '\r')) return 1;
    return text.starts_with("\u00A0") ? 2 : 0;
}

std::size_t mark_length(std::string_view text) {
    if (std::string_view("$!%#,:_;").find(text.front()) != std::string_view::npos) return 1;
    if (text.starts_with("<-")) return 2;
    return text.starts_with("←") ? 3 : 0;
}

}  // namespace

Diagnostic Complaint::diagnose(Severity severity, std::string_view file, std::string_view text) const {
    constexpr std::size_t kept_after_place = 1000;
    const std::size_t start = text.substr(0, place.offset).rfind('\n') + 1;  // npos + 1 is 0.
    const std::string_view before = text.substr(start, place.offset - start);
    const std::string_view after = text.substr(place.offset, kept_after_place);
    const std::string line = std::string(before).append(after.substr(0, after.find('\n')));
    return {severity, std::string(file), place.line, column_after(before), cause, line};
}

bool is_plain_name(std::string_view text) {
    if (text.empty() || text.size() > name_length_limit / 2 || text.ends_with('<')) return false;
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.front() <= ' ' || text.front() > '~' || mark_length(text) != 0) return false;
    }
    return true;
}

std::optional<unsigned> parse_octal(std::string_view digits) {
    if (digits.starts_with('-')) return std::nullopt;
    return parse_integer(digits, 0, UINT32_MAX, 8);
}

void Scanner::skip_to_line_end() {
    here_.offset = static_cast<unsigned>(std::min(text_.find('\n', here_.offset), text_.size()));
}

void Scanner::skip_blanks() {
    while (!rest().empty()) {
        if (rest().front() == bravo_trailer) {
            skip_to_line_end();
            continue;
        }
        const std::size_t length = blank_length(rest());
        if (length == 0) return;
        if (rest().front() == '\n') ++here_.line;
        here_.offset += static_cast<unsigned>(length);
    }
}

void Scanner::skip_statement() {
    for (skip_blanks(); !rest().empty() && rest().front() != ';'; skip_blanks()) ++here_.offset;
    skip_to_line_end();
}

Token Scanner::scan_token() {
    Token token{.place = here_};
    if (const std::size_t length = mark_length(rest()); length != 0) {
        token.mark = length == 1 ? rest().front() : '_';
        token.written = rest().substr(0, length);
        here_.offset += static_cast<unsigned>(length);
        return token;
    }
    for (; !rest().empty() && mark_length(rest()) == 0; skip_blanks()) {
        if (token.name.size() == name_length_limit) {
            skip_statement();
            throw Complaint(token.place, "a name has at most {} characters; is a ';' missing?", name_length_limit);
        }
        token.name += text_[here_.offset++];
        token.written = text_.substr(token.place.offset, here_.offset - token.place.offset);
    }
    return token;
}

std::span<const Token> Scanner::next_statement() {
    tokens_.clear();
    for (skip_blanks(); !rest().empty(); skip_blanks()) {
        if (tokens_.size() == statement_token_limit) {
            skip_statement();
            throw Complaint(tokens_.front().place, "a statement has at most {} names and marks", statement_token_limit);
        }
        tokens_.push_back(scan_token());
        if (tokens_.back().mark != ';') continue;
        skip_to_line_end();
        if (tokens_.size() > 1) return tokens_;
        tokens_.clear();
    }
    if (!tokens_.empty()) throw Complaint(tokens_.front().place, "the file ends before this statement's ';'");
    return {};
}

const Token& Cursor::take() {
    const Token& token = peek();
    if (!at_end()) rest_ = rest_.subspan(1);
    return token;
}

bool Cursor::accept(char mark) {
    if (peek().mark != mark) return false;
    take();
    return true;
}

void Cursor::expect(char mark, std::string_view wanted) {
    if (accept(mark)) return;
    throw Complaint(peek().place, "expected {}, not '{}'", wanted, peek().is_name() ? peek().name : peek().written);
}

const Token& Cursor::name(std::string_view wanted) {
    const Token& token = peek();
    expect(Token::no_mark, wanted);
    return token;
}

unsigned Cursor::number(std::string_view wanted, unsigned highest, std::size_t prefix_length) {
    const Token& token = name(wanted);
    const std::optional<unsigned> value = parse_octal(token.name.substr(prefix_length));
    if (value && *value <= highest) return *value;
    throw Complaint(token.place, "expected {} in octal, from 0 to {:o}, not '{}'", wanted, highest, token.name);
}

}  // namespace alto::mu
