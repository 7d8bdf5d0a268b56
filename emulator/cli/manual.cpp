#include <fmt/format.h>

#include <map>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/help.hpp"

// The manual page, from the same definitions as --help.
namespace alto::cli {
namespace {

constexpr std::string_view manual_opening = R"(.SH NAME
alto \- a cycle-accurate Xerox Alto, with its Ethernet, games and tools
.SH SYNOPSIS
.B alto
[\fICOMMAND\fR] [\fIOPTION\fR]... [\fIARGUMENT\fR]...
.SH DESCRIPTION
Altissimo emulates the Xerox Alto, and needs no file of Xerox's.
With no command it plays Trek in a window, where F10 shows the launcher.
Each command also takes \fB\-\-help\fR, and \fBalto \-\-version\fR gives the release.
.SH COMMANDS
)";

constexpr std::string_view manual_closing = R"(.SH FILES
.TP
.I $XDG_CONFIG_HOME/altissimo/
The window's settings.toml, and the kiosk's kiosk.toml and PIN. By default under ~/.config.
.TP
.I $XDG_DATA_HOME/altissimo/
The originals and working copies of packs. By default under ~/.local/share.
.TP
.I $XDG_STATE_HOME/altissimo/
What the launcher remembers, the debugger's layout and the kiosk's log. By default under ~/.local/state.
.SH ENVIRONMENT
.TP
.B ALTO_NATS_LOGIN
USER:PASSWORD for a cable's server.
.SH EXIT STATUS
0 when done or interrupted, 1 if the job failed, and 2 for wrong usage.
.SH SEE ALSO
The whole manual is in share/doc/altissimo, under the prefix where this is installed.
)";

constexpr std::size_t few_options = 12;

std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) {
        if (letter == '-' || letter == '\\') escaped += '\\';
        escaped += letter == '\\' ? 'e' : letter;
    }
    return escaped;
}

std::string heading_of(const CLI::Option& option) {
    if (option.get_positional()) return fmt::format("\\fI{}\\fR", roff(option.get_name()));
    return fmt::format(R"(\fB{}\fR \fI{}\fR)", roff(spellings(option)), roff(value_name(option)));
}

class ManualWriter {
public:
    void add_commands(const CLI::App& parent) {
        for (const CLI::App* command : listed_commands(parent)) {
            add_command(*command);
            add_commands(*command);
        }
    }

    const std::string& text() const { return text_; }

private:
    // The many options that the commands which run machines share are described once.
    void add_command(const CLI::App& command) {
        text_ += fmt::format(".SS {}\n{}.\n", roff(synopsis(command)), roff(command.get_description()));
        std::map<std::string, std::vector<std::string>> shared;
        for (const CLI::Option* option : listed_options(command)) {
            const std::string entry =
                fmt::format(".TP\n{}\n{}\n", heading_of(*option), roff(option->get_description()));
            const auto [first, is_new] = described_under_.try_emplace(entry, full_name(command));
            if (is_new || option->get_positional() || listed_options(command).size() <= few_options) {
                text_ += entry;
            } else {
                shared[first->second].push_back("\\%" + roff(option->get_name()));
            }
        }
        for (const auto& [other, names] : shared)
            text_ += fmt::format(".PP\nAs for \\fB{}\\fR: {}.\n", other, fmt::join(names, ", "));
    }

    std::string text_;
    std::map<std::string, std::string> described_under_;
};

}  // namespace

void add_manual_command(CLI::App& app) {
    app.add_subcommand("manual", "Print the manual page")->group("")->callback([&app] {
        ManualWriter writer;
        writer.add_commands(app);
        fmt::print(".TH ALTO 1 \"\" \"Altissimo {}\"\n.ad l\n{}{}{}", ALTO_VERSION, manual_opening, writer.text(),
                   manual_closing);
    });
}

}  // namespace alto::cli
