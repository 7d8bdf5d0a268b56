#pragma once

#include <span>

#include "emulator/debugger/arguments.hpp"

namespace alto::debugger {

// What completion offers for a command's words.
enum class Offers : std::uint8_t { nothing, units, events, expressions, microcode, nova_code, files, commands };

struct Command {
    std::string_view name;
    std::string_view short_name;
    std::string_view arguments;
    std::string_view summary;
    void (*run)(Workbench&, Arguments&);
    Offers offers = Offers::nothing;
    std::string_view details;
};

std::span<const Command> moving_commands();
std::span<const Command> breakpoint_commands();
std::span<const Command> machine_commands();
std::span<const Command> program_commands();
std::span<const Command> editing_commands();

// The group's title, and its commands.
std::vector<std::pair<std::string_view, std::span<const Command>>> command_groups();

// Null if there is none.
const Command* command_named(std::string_view name);

// Throws Error if the line is refused.
void run_command(Workbench& bench, std::string_view line);

std::vector<std::string> complete(Workbench& bench, std::string_view line);

// In the order of Breakpoint::Kind.
inline constexpr std::array<std::string_view, 9> event_names{"micro",  "nova",     "task",   "read",     "write",
                                                             "access", "register", "packet", "collision"};
inline constexpr std::array<std::string_view, 5> rule_options{"after", "log", "show", "everywhere", "if"};

// EVENT [OPTION]... [if CONDITION], which is all the rest of the line.
Rule read_rule(Workbench& bench, Arguments& arguments);

}  // namespace alto::debugger
