#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "microcode/diagnostic.hpp"

namespace alto::mu {

struct Place {
    unsigned file = 0;
    unsigned line = 1;
    unsigned offset = 0;
};

// Something to tell the author about a place. Thrown, it gives up one statement.
struct Complaint {
    template <typename... Arguments>
    Complaint(Place where, fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : place(where), cause(fmt::format(format, std::forward<Arguments>(arguments)...)) {}

    Diagnostic diagnose(Severity severity, std::string_view file, std::string_view text) const;

    Place place;
    std::string cause;
};

// A name, or one of the marks $ ! % # , : _ ;
struct Token {
    static constexpr char no_mark = 0;

    char mark = no_mark;
    Place place;
    std::string_view written;  // As in the source, inner blanks included.
    std::string name;          // Without blanks.

    bool is_name() const { return mark == no_mark; }
};

// Whether the text would be read back as one name, unchanged, even with an ALU function such as -1 after it.
bool is_plain_name(std::string_view text);

std::optional<unsigned> parse_octal(std::string_view digits);

// Cuts text with LF line ends into statements, dropping comments, blanks and Bravo's trailers.
class Scanner {
public:
    Scanner(std::string_view text, unsigned file) : text_(text), here_{file} {}

    // The next statement that is not empty, with its semicolon; none at the end of the text. The tokens last until the
    // next call. After a Complaint, scanning goes on with the next statement.
    std::span<const Token> next_statement();

private:
    std::string_view rest() const { return text_.substr(here_.offset); }
    void skip_to_line_end();
    void skip_blanks();
    void skip_statement();
    Token scan_token();

    std::string_view text_;
    Place here_;
    std::vector<Token> tokens_;
};

// Reads one statement from left to right. It never moves past the semicolon.
class Cursor {
public:
    explicit Cursor(std::span<const Token> statement) : rest_(statement) {}

    const Token& peek() const { return rest_.front(); }
    bool at_label() const { return peek().is_name() && rest_[1].mark == ':'; }
    bool at_end() const { return rest_.size() == 1; }
    const Token& take();
    bool accept(char mark);

    // These throw a Complaint that says what was `wanted`.
    void expect(char mark, std::string_view wanted);
    const Token& name(std::string_view wanted);
    unsigned number(std::string_view wanted, unsigned highest, std::size_t prefix_length = 0);

private:
    std::span<const Token> rest_;
};

}  // namespace alto::mu
