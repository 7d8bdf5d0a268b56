#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace alto {

// The whole of `text` as a number from `least` to `most`, or nothing.
inline std::optional<std::int64_t> parse_integer(std::string_view text, std::int64_t least, std::int64_t most,
                                                 int base = 10) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), value, base);
    if (failure != std::errc{} || end != text.end() || value < least || value > most) return std::nullopt;
    return value;
}

inline std::optional<double> parse_real(std::string_view text, double least, double most) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
    if (failure == std::errc{} && end == text.end() && value >= least && value <= most) return value;
    return std::nullopt;
}

}  // namespace alto
