#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace alto::mu {

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;
    unsigned line = 0;    // From 1; 0 if the file as a whole is meant.
    unsigned column = 0;  // In characters, from 1.
    std::string cause;
    std::string source_line;
};

// "FILE:LINE:COLUMN: error: CAUSE", then the line with a mark under the column. Ends in a line feed.
std::string to_text(const Diagnostic& diagnostic);
std::string to_text(std::span<const Diagnostic> diagnostics);

// The column of the character that follows `start_of_line`.
unsigned column_after(std::string_view start_of_line);

}  // namespace alto::mu
