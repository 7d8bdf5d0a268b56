#include <set>

#include "emulator/debugger/commands.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

using Words = std::vector<std::string>;

Words command_names() {
    Words names;
    for (const auto& group : command_groups()) {
        for (const Command& command : group.second) names.emplace_back(command.name);
    }
    return names;
}

Words microcode_labels(const Symbols& symbols) {
    Words labels;
    for (unsigned bank = 0; bank < bank_count; ++bank) {
        for (const mu::Symbol& symbol : symbols.microcode(static_cast<Bank>(bank)).assembly.program.symbols) {
            if (symbol.memory == mu::Memory::instructions) labels.push_back(symbol.name);
        }
    }
    return labels;
}

Words function_names(const Symbols& symbols) {
    Words names;
    if (symbols.program() == nullptr) return names;
    for (const toolchain::debug::Function& function : symbols.program()->functions) names.push_back(function.name);
    return names;
}

// A name with spaces goes in quotation marks.
Words file_names(std::string_view start) {
    const bool quoted = start.starts_with('"');
    start.remove_prefix(quoted ? 1 : 0);
    const std::string folder(start.substr(0, start.rfind('/') + 1));
    Words names;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        std::error_code unknown;
        const std::string name = folder + entry->path().filename().string();
        const bool is_folder = entry->is_directory(unknown);
        const std::string mark = quoted || name.find(' ') != std::string::npos ? "\"" : "";
        names.push_back(fmt::format("{}{}{}", mark, name, is_folder ? "/" : mark));
    }
    return names;
}

// `words` are those before the one being typed, without the command's name.
Words for_event(std::span<const std::string> words, const Symbols& symbols) {
    const auto event = std::ranges::find_first_of(words, event_names);
    if (event == words.end()) return {event_names.begin(), event_names.end()};
    if (std::find(event, words.end(), "if") != words.end() || words.back() == "show") return expression_names(symbols);
    if (event + 1 != words.end() || *event == "packet" || *event == "collision")
        return {rule_options.begin(), rule_options.end()};
    if (*event == "micro") return microcode_labels(symbols);
    if (*event == "nova") return function_names(symbols);
    if (*event == "register") return register_names(symbols);
    if (*event != "task") return expression_names(symbols);
    Words tasks;
    for (unsigned number = 0; number < task_count; ++number) tasks.emplace_back(name_of(static_cast<Task>(number)));
    return tasks;
}

Words offered(Workbench& bench, const Words& words, std::string_view start) {
    if (words.empty()) return command_names();
    const Command* command = command_named(words.front());
    switch (command != nullptr ? command->offers : Offers::nothing) {
        case Offers::units: return {unit_names.begin(), unit_names.end()};
        case Offers::events: return for_event(std::span(words).subspan(1), bench.symbols());
        case Offers::expressions: return expression_names(bench.symbols());
        case Offers::microcode: return microcode_labels(bench.symbols());
        case Offers::nova_code: return function_names(bench.symbols());
        case Offers::files: return file_names(start);
        case Offers::commands: return command_names();
        default: return {};
    }
}

}  // namespace

std::vector<std::string> complete(Workbench& bench, std::string_view line) {
    const bool in_quotation = std::ranges::count(line, '"') % 2 != 0;
    const std::size_t last_word = in_quotation ? line.rfind('"') : line.rfind(' ') + 1;
    Words words;
    for (const std::string_view before : split(line.substr(0, last_word), ' ')) {
        if (!before.empty()) words.push_back(lower_case(before));
    }

    // Within an expression, a name may start after an operator.
    const Words candidates = offered(bench, words, line.substr(last_word));
    std::set<std::string> lines;
    for (const std::size_t start : {last_word, line.find_last_of(" ([+-*&|=<>!~:") + 1}) {
        const std::string typed = lower_case(line.substr(start));
        for (const std::string& candidate : candidates) {
            if (!candidate.empty() &&
                (lower_case(candidate).starts_with(typed) || lower_case(candidate).starts_with('"' + typed)))
                lines.insert(std::string(line.substr(0, start)) + candidate);
        }
        if (!lines.empty()) break;
    }
    return {lines.begin(), lines.end()};
}

}  // namespace alto::debugger
