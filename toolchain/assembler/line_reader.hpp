#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "toolchain/object/object.hpp"

namespace alto::toolchain {

// The value of an expression: a number, or a number of words from something that the linker places.
struct Operand {
    Target::Kind kind = Target::Kind::number;
    int index = 0;
    std::int64_t number = 0;
    bool is_dot = false;  // `.+2` counts instructions, wherever literal pools fall.

    bool is_number() const { return kind == Target::Kind::number; }
};

// Reads the names, punctuation and expressions of one line of assembly.
class LineReader {
public:
    struct Names {
        std::function<Operand(std::string_view)> value;
        std::function<std::int64_t(const Operand& from, const Operand& to)> distance;
    };

    LineReader(std::string_view file, int number, std::string_view text, const Names& names)
        : file_(file), number_(number), text_(text), rest_(text), names_(&names) {}

    int number() const { return number_; }
    bool at_end();
    bool accept(std::string_view punctuation);
    void expect(std::string_view punctuation);
    std::string_view name();  // Empty if none is next.
    std::vector<Word> quoted(char quote);
    void skip_operand();  // Up to the next comma.
    Operand expression();
    int constant(int least, int most, std::string_view what);

    // Points at the last thing read.
    [[noreturn]] void fail(std::string_view message) const;

private:
    void skip_blanks();
    Operand binary(std::size_t level);
    Operand combine(std::string_view operation, Operand left, const Operand& right) const;
    std::int64_t calculate(char operation, std::int64_t left, std::int64_t right) const;
    Operand unary();
    Operand primary();

    std::string_view file_;
    int number_;
    std::string_view text_;
    std::string_view rest_;
    const Names* names_;
    std::size_t mark_ = 0;
    int depth_ = 0;
};

}  // namespace alto::toolchain
