#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "support/error.hpp"

namespace alto::cli {

struct OptionText {
    std::string name;
    std::string value;
    std::string help;
    std::string expected;  // To follow "is not".
};

// `parse` returns an optional, which is empty for a bad value.
template <typename Target>
CLI::Option* add_parsed(CLI::App& command, const OptionText& text, Target& target, auto parse) {
    const auto store = [text, &target, parse](const std::string& written) {
        const auto value = parse(written);
        if (!value) throw UsageError("{}: '{}' is not {}", text.name, written, text.expected);
        target = *value;
    };
    return command.add_option_function<std::string>(text.name, store, text.help)->type_name(text.value);
}

}  // namespace alto::cli
