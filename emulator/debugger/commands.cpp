#include "emulator/debugger/commands.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

constexpr std::size_t longest_line = 1000;

constexpr std::string_view expression_help =
    R"(Addresses and values are octal; 19. is decimal and 0x13 hexadecimal. Counts and cycles are decimal.
An expression has C's operators, and these:
  r0-r37 s1-s37 t l m ir carry skip ac0-ac3 pc, and the microcode's own names for registers
  cycle task mpc scanline host
  [ADDRESS] [BANK:ADDRESS]       a word of memory
  name a[i] a.b p->b *p &a       a C program's variables, labels and enumerators; $t is T beside a variable t
  'a'                            a character
  address bank value             in a breakpoint on memory or a register
  source destination type length packet[N]    in one on packets or collisions
Where more words may follow, write it without spaces or in quotation marks.)";

std::string usage_of(const Command& command) {
    return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

// What other debuggers call ours.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> foreign_names{{
    {"n", "step next"},
    {"finish", "step out"},
    {"watch", "break write ADDRESS"},
    {"up", "frame N"},
    {"down", "frame N"},
    {"where", "stack"},
    {"backtrace", "stack"},
    {"exit", "quit"},
}};

const Command& known_command(std::string_view name) {
    if (const Command* command = command_named(name)) return *command;
    const std::string lowered = lower_case(name);
    if (std::ranges::count(unit_names, lowered) != 0)
        throw Error("'{}' is not a command; try 'step {}'", name, lowered);
    for (const auto& [theirs, ours] : foreign_names) {
        if (theirs == lowered) throw Error("'{}' is not a command; try '{}'", name, ours);
    }
    throw Error("'{}' is not a command; 'help' lists them", name);
}

void help(Workbench& bench, Arguments& arguments) {
    if (arguments.take("expressions")) return bench.transcript.say("{}", expression_help);
    if (!arguments.empty()) {
        const Command& command = known_command(arguments.word("a command"));
        bench.transcript.say("{}{}", usage_of(command),
                             command.short_name.empty() ? "" : fmt::format("    ({} for short)", command.short_name));
        bench.transcript.say("{}.", command.summary);
        if (!command.details.empty()) bench.transcript.say("{}", command.details);
        return;
    }
    for (const auto& [title, commands] : command_groups()) {
        bench.transcript.say("{}", title);
        for (const Command& command : commands) bench.transcript.say("  {:<33} {}", usage_of(command), command.summary);
    }
    bench.transcript.say("Addresses are octal, and counts decimal. 'help COMMAND' and 'help expressions' say more.");
}

void list_commands_typed(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    for (const std::string& line : bench.transcript.commands()) bench.transcript.say("{}", line);
}

void source(Workbench& bench, Arguments& arguments) {
    const Path path = arguments.file();
    arguments.finish();
    bench.queue_file(CommandFile(path));
}

void expect(Workbench& bench, Arguments& arguments) {
    const Expression condition(arguments.rest("a condition"), bench.symbols());
    if (condition.number(bench.scope()) == 0)
        throw Error("{} is false at cycle {}", condition.text(), cycle_number(bench.history.now()));
}

void quit(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    bench.halt();
    bench.queue.clear();
    bench.quit = true;
}

constexpr std::array console_commands{
    Command{"help", "h", "[COMMAND]", "List the commands, or explain one", help, Offers::commands},
    Command{"history", "", "", "List the commands typed so far", list_commands_typed},
    Command{"source", "", "FILE", "Run a file of commands", source, Offers::files,
            "Each waits until the machines have stopped. Lines that start with # are comments."},
    Command{"expect", "", "CONDITION", "Fail unless a condition holds", expect, Offers::expressions},
    Command{"quit", "q", "", "Close the packs and leave", quit},
};

}  // namespace

std::vector<std::pair<std::string_view, std::span<const Command>>> command_groups() {
    return {{"Moving", moving_commands()},       {"Breakpoints", breakpoint_commands()},
            {"The machine", machine_commands()}, {"The program", program_commands()},
            {"Editing", editing_commands()},     {"The console", console_commands}};
}

const Command* command_named(std::string_view name) {
    for (const auto& group : command_groups()) {
        for (const Command& command : group.second) {
            if (equal_ignoring_case(name, command.name) ||
                (!name.empty() && equal_ignoring_case(name, command.short_name)))
                return &command;
        }
    }
    return nullptr;
}

void run_command(Workbench& bench, std::string_view line) {
    Arguments arguments(bench, line);
    if (arguments.empty() || arguments.peek().starts_with('#')) return;
    if (line.size() > longest_line) throw Error("a command may have {} characters", longest_line);
    const Command& command = known_command(arguments.word("a command"));
    try {
        command.run(bench, arguments);
    } catch (const Error& error) {
        throw Error("{}: {}", command.name, error.what());
    }
}

}  // namespace alto::debugger
