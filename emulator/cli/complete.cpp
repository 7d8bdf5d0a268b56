#include <fmt/core.h>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/help.hpp"
#include "emulator/machine/model.hpp"
#include "emulator/ui/launcher/launch.hpp"
#include "support/text.hpp"

// What the shells' completion scripts ask, answered from the same definitions as --help.
namespace alto::cli {
namespace {

struct Completions {
    std::vector<std::string> words;
    bool files = false;
};

Completions values_of(const CLI::Option& option) {
    const std::string type = value_name(option);
    Completions values;
    if (type == "MODEL") {
        for (const ModelTraits& model : models) values.words.emplace_back(model.name);
    } else if (type == "BRIDGE") {
        values.words = {"local"};
    } else if (type.find('|') == std::string::npos) {
        values.files = true;
    } else {
        for (const std::string_view choice : split(type, '|')) {
            if (choice == lower_case(choice)) values.words.emplace_back(choice);  // Capitals stand for a value.
        }
    }
    return values;
}

// `before` are the words after the program's name.
Completions completions(const CLI::App& app, const std::vector<std::string_view>& before, std::string_view begun) {
    const CLI::App* command = &app;
    for (const std::string_view word : before) {
        for (const CLI::App* inner : listed_commands(*command)) {
            if (inner->get_name() == word) command = inner;
        }
    }
    if (command == &app && (!before.empty() || begun.starts_with('-'))) command = app.get_subcommand("play");

    const bool after_option = !before.empty() && before.back().starts_with('-');
    const CLI::Option* last = after_option ? command->get_option_no_throw(std::string(before.back())) : nullptr;
    if (last != nullptr && last->get_items_expected_max() > 0) return values_of(*last);

    Completions found;
    if (begun.starts_with('-')) {
        found.words = {"--help"};
        for (const CLI::Option* option : listed_options(*command)) found.words.push_back(option->get_name());
        return found;
    }
    for (const CLI::App* inner : listed_commands(*command)) found.words.push_back(inner->get_name());
    found.files = found.words.empty();
    if (command->get_name() != "play" && command->get_option_no_throw("--machines") != nullptr &&
        command->get_option_no_throw("IMAGE") != nullptr) {
        for (const ui::Game& game : ui::games) found.words.emplace_back(game.name);
    }
    return found;
}

void print_completions(const CLI::App& app, const std::string& line) {
    std::vector<std::string_view> words = split(line, ' ');
    const std::string_view begun = words.back();
    words.pop_back();
    std::erase(words, "");
    if (!words.empty()) words.erase(words.begin());

    const Completions found = completions(app, words, begun);
    fmt::print("{}\n", found.files ? "files" : "words");
    for (const std::string& word : found.words) {
        if (word.starts_with(begun)) fmt::print("{}\n", word);
    }
}

}  // namespace

void add_complete_command(CLI::App& app) {
    app.add_subcommand("complete", "Print 'files' if a file may end the line, or else 'words'; then the words that may")
        ->group("")
        ->add_option_function<std::string>(
            "LINE", [&app](const std::string& line) { print_completions(app, line); }, "As far as the cursor")
        ->required();
}

}  // namespace alto::cli
