#include "emulator/cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "support/text.hpp"

namespace alto::cli {
namespace {

constexpr std::size_t page_width = 79;
constexpr std::size_t option_column = 24;
constexpr std::size_t command_column = 10;

// The heading, and from `column` on the text, in as many lines as it takes.
std::string help_row(std::string heading, std::size_t column, std::string_view text) {
    std::string done;
    std::string line = std::move(heading);
    if (!line.empty() && line.size() + 2 > column) done = std::exchange(line, "") + '\n';
    for (const std::string_view piece : split(text, ' ')) {
        if (line.size() > column && line.size() + 1 + piece.size() > page_width) done += std::exchange(line, "") + '\n';
        line.resize(line.size() > column ? line.size() + 1 : column, ' ');
        line += piece;
    }
    return done + line + '\n';
}

std::string group_of(const CLI::Option* option) { return option->get_positional() ? "Arguments" : option->get_group(); }

std::string option_rows(const CLI::App& command) {
    std::vector<const CLI::Option*> options = listed_options(command);
    std::stable_partition(options.begin(), options.end(), std::mem_fn(&CLI::Option::get_positional));
    std::string rows;
    std::string group;
    for (const CLI::Option* option : options) {
        if (std::exchange(group, group_of(option)) != group_of(option)) rows += fmt::format("\n{}:\n", group);
        const std::string heading = fmt::format("{} {}", spellings(*option), value_name(*option));
        rows += help_row(fmt::format("  {}", trim(heading)), option_column, option->get_description());
    }
    return rows;
}

std::string command_rows(const CLI::App& parent) {
    std::string rows;
    for (const CLI::App* command : listed_commands(parent))
        rows += help_row("  " + command->get_name(), command_column, command->get_description());
    if (rows.empty()) return rows;
    return fmt::format("\nCommands:\n{}\n'{} COMMAND --help' describes one.\n", rows, full_name(parent));
}

// CLI11 says "--seconds: 1 required S missing" and "--model: At Most 1 required but received 2".
std::string in_plain_words(const std::string& complaint) {
    const std::string option = complaint.substr(0, complaint.find(':'));
    if (complaint.ends_with(" missing")) return option + " needs a value";
    return complaint.find(": At Most 1 ") == option.size() ? option + " is given twice" : complaint;
}

std::string mistake_in(const CLI::App& command, const CLI::ParseError& error) {
    const std::vector<std::string> strays = command.remaining();
    std::vector<std::string> names;
    for (const CLI::App* inner : listed_commands(command)) names.push_back(inner->get_name());
    if (!names.empty()) {
        if (strays.empty()) return fmt::format("give one of the commands {}", fmt::join(names, ", "));
        const bool is_file = command.get_parent() == nullptr && strays.front().find('.') != std::string::npos;
        return fmt::format("'{}' is not a command{}", strays.front(), is_file ? ", but 'alto run' boots an image" : "");
    }
    if (strays.empty()) return in_plain_words(error.what());
    const auto option = std::ranges::find_if(strays, [](const std::string& stray) { return stray.starts_with('-'); });
    if (option != strays.end()) return fmt::format("there is no option {}", *option);
    return fmt::format("'{}' is one argument too many", strays.front());
}

}  // namespace

std::vector<const CLI::App*> listed_commands(const CLI::App& parent) {
    return parent.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<const CLI::Option*> listed_options(const CLI::App& command) {
    return command.get_options(
        [&](const CLI::Option* option) { return !option->get_group().empty() && option != command.get_help_ptr(); });
}

std::string full_name(const CLI::App& command) {
    const CLI::App* parent = command.get_parent();
    return parent == nullptr ? command.get_name() : full_name(*parent) + ' ' + command.get_name();
}

std::string synopsis(const CLI::App& command) {
    std::string text = full_name(command) + (listed_commands(command).empty() ? "" : " COMMAND");
    for (const CLI::Option* option : listed_options(command)) {
        if (option->get_positional()) {
            const std::string argument = option->get_name() + (option->get_items_expected_max() > 1 ? "..." : "");
            text += option->get_required() ? " " + argument : " [" + argument + "]";
        } else if (option->get_required()) {
            text += fmt::format(" {} {}", split(spellings(*option), ',').front(), value_name(*option));
        }
    }
    return text;
}

std::string spellings(const CLI::Option& option) {
    if (option.get_positional()) return option.get_name();
    std::vector<std::string> names;
    for (const std::string& name : option.get_snames()) names.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
    return fmt::format("{}", fmt::join(names, ", "));
}

// After a colon, CLI11 adds what its checks allow.
std::string value_name(const CLI::Option& option) {
    if (option.get_positional() || option.get_items_expected_max() == 0) return "";
    return std::string(split(option.get_type_name(), ':').front());
}

std::string help_page(const CLI::App& command) {
    const std::string commands = command_rows(command);
    return fmt::format("{}\nUsage: {}{}\n{}{}", help_row("", 0, command.get_description() + '.'), synopsis(command),
                       commands.empty() ? " [OPTION...]" : "", option_rows(command), commands);
}

std::string explain_mistake(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App* command = &app;
    while (command->remaining().empty() && !command->get_subcommands().empty())
        command = command->get_subcommands().front();
    return fmt::format("{}; see '{} --help'", mistake_in(*command, error), full_name(*command));
}

}  // namespace alto::cli
