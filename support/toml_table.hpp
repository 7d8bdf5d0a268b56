#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>

#include "support/error.hpp"
#include "support/text.hpp"

// Reading our TOML files, with errors that give the file and line. Whoever includes this links toml++.
namespace alto {

inline std::string read_toml_text(const Path& path) {
    // toml++ limits the nesting of brackets, but recurses without limit over a key like a.b.c.
    constexpr int most_periods = 10'000;
    std::string text = read_text_file(path, 4 * mebibyte);
    if (std::ranges::count(text, '.') > most_periods)
        throw Error("{}: holds more than the limit of {} periods, each of which may nest a key", path.string(),
                    most_periods);
    return text;
}

// toml++ takes a word without quotes for a misspelt true, nan or the like.
inline std::string toml_cause(const toml::parse_error& error) {
    const std::string_view cause = error.description();
    constexpr std::array signs{"parsing boolean", "expected 'nan'", "expected 'inf'", "determine value type"};
    const bool bare_word =
        std::ranges::any_of(signs, [&](const char* sign) { return cause.find(sign) != std::string_view::npos; });
    return fmt::format("{}{}", cause, bare_word ? "; text goes in quotes" : "");
}

inline toml::table read_toml(const Path& path) {
    try {
        return toml::parse(read_toml_text(path), path.string());
    } catch (const toml::parse_error& error) {
        throw Error("{}:{}:{}: {}", path.string(), error.source().begin.line, error.source().begin.column,
                    toml_cause(error));
    }
}

inline Error toml_fault(const toml::node& node, std::string_view cause) {
    return Error("{}:{}: {}", *node.source().path, node.source().begin.line, cause);
}

// A misspelt key would otherwise be ignored in silence.
inline void allow_only(const toml::table& table, std::initializer_list<std::string_view> keys) {
    for (const auto& [key, node] : table) {
        if (std::ranges::count(keys, key.str()) != 0) continue;
        throw toml_fault(node, fmt::format("'{}' is not a key here; expected {}", key.str(), fmt::join(keys, ", ")));
    }
}

// The value of `key` if it is there. `convert` turns a node into an optional, empty if it is not what was `expected`.
auto toml_value(const toml::table& table, std::string_view key, std::string_view expected, const auto& convert) {
    const toml::node* node = table.get(key);
    auto value = node == nullptr ? std::nullopt : convert(*node);
    if (node != nullptr && !value) throw toml_fault(*node, fmt::format("'{}' must be {}", key, expected));
    return value;
}

template <typename Number>
std::optional<Number> toml_number(const toml::table& table, std::string_view key, Number least, Number most) {
    return toml_value(table, key, fmt::format("a number from {} to {}", least, most), [&](const toml::node& node) {
        const std::optional<Number> number = node.is_number() ? node.value<Number>() : std::nullopt;
        return number >= least && number <= most ? number : std::nullopt;
    });
}

// Files from a later release are refused. The key may be left out.
inline void require_toml_version(const toml::table& table, std::int64_t latest) {
    const auto version = toml_number<std::int64_t>(table, "version", 1, 1'000'000);
    if (version > latest)
        throw toml_fault(*table.get("version"), fmt::format("version {} needs a later Altissimo", *version));
}

}  // namespace alto
