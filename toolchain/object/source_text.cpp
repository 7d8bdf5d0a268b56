#include "toolchain/object/source_text.hpp"

#include <algorithm>
#include <charconv>

#include "support/text.hpp"

namespace alto::toolchain {
namespace {

std::optional<std::uint32_t> take_digits(std::string_view& text, int base, std::size_t most = std::string_view::npos) {
    std::uint32_t value = 0;
    const auto result = std::from_chars(text.data(), text.data() + std::min(most, text.size()), value, base);
    if (result.ec != std::errc{}) return std::nullopt;
    text.remove_prefix(result.ptr - text.data());
    return value;
}

}  // namespace

Error source_error(std::string_view file, int line, int column, std::string_view line_text, std::string_view message) {
    constexpr std::size_t margin = 100;  // Of a very long line, only this much is shown on each side.
    const std::size_t at = std::min<std::size_t>(column - 1, line_text.size());
    const std::size_t first = at > margin ? at - margin : 0;
    std::string indent;
    for (const char c : line_text.substr(first, at - first)) {
        if (starts_character(c)) indent += c == '\t' ? '\t' : ' ';
    }
    return Error("{}:{}:{}: {}\n    {}\n    {}^", file, line, column, message,
                 without_controls(line_text.substr(first, at - first + margin)), indent);
}

std::optional<unsigned> take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (first != '\\') return first;
    if (text.empty()) return std::nullopt;
    if (is_digit(text.front())) return take_digits(text, 8, 3);
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == 'x' || letter == 'u') {
        const auto value = take_digits(text, 16, letter == 'u' ? 4 : std::string_view::npos);
        return value && *value <= 0xFFFF ? value : std::nullopt;
    }
    const std::size_t index = std::string_view("abfnrtv\\'\"?").find(letter);
    if (index == std::string_view::npos) return std::nullopt;
    return "\a\b\f\n\r\t\v\\'\"?"[index];
}

std::size_t quoted_length(std::string_view text) {
    for (std::size_t at = 1; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == text.front()) return at + 1;
        if (text[at] == '\\') ++at;
    }
    return 0;
}

std::optional<std::uint32_t> take_number(std::string_view& text) {
    if (text.size() < 2 || text.front() != '0') return take_digits(text, 10);
    const int letter = text[1] | 0x20;
    if (letter != 'x' && letter != 'b') return take_digits(text, 8);
    text.remove_prefix(2);
    return take_digits(text, letter == 'x' ? 16 : 2);
}

}  // namespace alto::toolchain
