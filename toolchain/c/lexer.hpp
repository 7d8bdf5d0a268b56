#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "toolchain/c/preprocessor.hpp"

namespace alto::toolchain::c {

// `file` and `line` follow #include and #line; `offset` is into the preprocessed text.
struct Position {
    int file = 0;
    int line = 0;
    std::uint32_t offset = 0;
};

struct Token {
    enum class Kind : std::uint8_t { end, name, keyword, number, character, string, punctuation };
    Kind kind = Kind::end;
    std::string_view text;
    Position position;
};

// Without its comments.
std::vector<std::string_view> tokens_of_line(std::string_view line);

// The text of a translation unit, which tokens and the syntax tree point into.
class Source {
public:
    explicit Source(Preprocessed preprocessed) : preprocessed_(std::move(preprocessed)) {}

    std::vector<Token> tokenize();

    // The tokens of a line that a generator adds. Messages and debug information put them all at `position`.
    std::vector<Token> generated_tokens(std::string line, Position position);

    const std::string& name() const { return preprocessed_.name; }
    const std::vector<std::string>& files() const { return files_; }
    const std::vector<EmbeddedFile>& headers() const { return preprocessed_.headers; }
    std::string original(int file) const { return preprocessed_.original(files_[file]); }

    // Shows the line as its author wrote it, with a caret at the token, or at the macro that made it.
    Error error(Position position, std::string_view message) const;

private:
    void line_marker(std::string_view line, Position& position);

    Preprocessed preprocessed_;
    std::vector<std::string> files_;
    std::deque<std::string> generated_;
};

}  // namespace alto::toolchain::c
