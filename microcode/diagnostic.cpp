#include "microcode/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace alto::mu {
namespace {

std::string excerpt(const Diagnostic& diagnostic) {
    constexpr unsigned reach = 100;  // Characters shown on each side of the mark.
    std::string shown;
    std::string indent;
    unsigned column = 0;
    for (const char byte : diagnostic.source_line) {
        if (starts_character(byte)) ++column;
        if (column + reach < diagnostic.column) continue;
        if (column > diagnostic.column + reach) break;
        shown += byte;
        if (starts_character(byte) && column < diagnostic.column) indent += byte == '\t' ? '\t' : ' ';
    }
    return fmt::format("        {}\n        {}^\n", without_controls(shown), indent);
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic) {
    const std::string place = diagnostic.line == 0
                                  ? diagnostic.file
                                  : fmt::format("{}:{}:{}", diagnostic.file, diagnostic.line, diagnostic.column);
    const char* severity = diagnostic.severity == Severity::error ? "error" : "warning";
    const std::string heading = without_controls(fmt::format("{}: {}: {}", place, severity, diagnostic.cause)) + '\n';
    return diagnostic.line == 0 ? heading : heading + excerpt(diagnostic);
}

std::string to_text(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += to_text(diagnostic);
    return text;
}

unsigned column_after(std::string_view start_of_line) {
    return static_cast<unsigned>(std::ranges::count_if(start_of_line, starts_character)) + 1;
}

}  // namespace alto::mu
