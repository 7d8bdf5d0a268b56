#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <thread>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/interrupt.hpp"
#include "emulator/cli/run.hpp"
#include "emulator/debugger/debugger.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

using debugger::ConsoleLine;
using debugger::Debugger;

struct DebugOptions {
    RunOptions run;
    std::optional<Path> commands;
};

// Standard input, read so that waiting for it can be interrupted.
class InputLines {
public:
    // Nothing at its end, or when interrupted.
    std::optional<std::string> next(const std::atomic<bool>& interrupted) {
        while (!ended_ && !interrupted && lines_.empty()) read_more(std::chrono::milliseconds{100});
        if (interrupted || lines_.empty()) return std::nullopt;
        std::string line = std::move(lines_.front());
        lines_.pop_front();
        return line;
    }

    // Whether Enter alone, or `stop`, has been typed since the last call. Other lines wait for their turn.
    bool take_stop() {
        const std::size_t known = lines_.size();
        read_more({});
        if (lines_.size() == known) return false;
        const std::string_view last = trim(lines_.back());
        const bool stops = last.empty() || equal_ignoring_case(last, "stop");
        if (stops) lines_.pop_back();
        return stops;
    }

private:
    void read_more(std::chrono::milliseconds patience) {
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
        if (ended_ || poll(&input, 1, static_cast<int>(patience.count())) <= 0) return;
        std::array<char, 4096> bytes{};
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        ended_ = count <= 0;
        if (!ended_) unfinished_.append(bytes.data(), count);
        const std::size_t whole = ended_ ? unfinished_.size() : unfinished_.find_last_of("\r\n") + 1;
        const std::string text = plain_text(std::string_view{unfinished_}.substr(0, whole), "standard input");
        std::vector<std::string_view> lines = split(text, '\n');
        if (lines.back().empty()) lines.pop_back();
        lines_.insert(lines_.end(), lines.begin(), lines.end());
        unfinished_.erase(0, whole);
        if (unfinished_.size() > mebibyte) throw Error("standard input: a line is far too long for a command");
    }

    std::deque<std::string> lines_;
    std::string unfinished_;
    bool ended_ = false;
};

// While it lasts, Ctrl-C does not end the program, and with it the history.
class CaughtControlC {
public:
    CaughtControlC() {
        pressed = false;
        struct sigaction action {};
        action.sa_handler = [](int /*signal*/) { pressed = true; };
        action.sa_flags = SA_RESTART;
        sigaction(SIGINT, &action, &before_);
    }
    ~CaughtControlC() { sigaction(SIGINT, &before_, nullptr); }
    CaughtControlC(const CaughtControlC&) = delete;
    CaughtControlC& operator=(const CaughtControlC&) = delete;

    static inline std::atomic<bool> pressed;

private:
    struct sigaction before_ {};
};

// Commands from a file, a pipe or a terminal, with answers on standard output. Only a person may make a mistake and
// go on.
class HeadlessDebugger {
public:
    HeadlessDebugger(lab::Session& session, const DebugOptions& options)
        : debugger_(session),
          speed_(headless_speed(options.run)),
          at_terminal_(!options.commands && isatty(STDIN_FILENO) != 0) {
        debugger_.stop();
        debugger_.on_console_line([this](const ConsoleLine& line) { show(line); });
    }

    void run_file(const debugger::CommandFile& file) {
        debugger_.execute_file(file);
        await_stop();
    }

    void run_input() {
        if (at_terminal_) fmt::print("'help' lists the commands, and Enter or Ctrl-C stops a run.\n");
        while (!debugger_.quit_requested()) {
            if (at_terminal_) fmt::print("(alto) ");
            std::fflush(stdout);
            const std::optional<std::string> line = input_.next(interrupted_);
            if (!line) return;
            std::optional<CaughtControlC> caught;
            if (at_terminal_) caught.emplace();
            debugger_.execute(*line);
            await_stop();
        }
    }

private:
    void show(const ConsoleLine& line) {
        if (line.kind == ConsoleLine::Kind::error && !at_terminal_) {
            failure_ += (failure_.empty() ? "" : "\n") + line.text;
        } else if (line.kind != ConsoleLine::Kind::command) {
            fmt::print("{}\n", line.text);
        }
    }

    void await_stop() {
        using HostClock = std::chrono::steady_clock;
        lab::Pacer pacer(speed_, debugger_.now(), HostClock::now());
        while (debugger_.state() != Debugger::State::stopped) {
            if (debugger_.state() == Debugger::State::busy) pacer = {speed_, debugger_.now(), HostClock::now()};
            if (!debugger_.advance_towards(pacer.target(debugger_.now(), HostClock::now())) &&
                debugger_.state() != Debugger::State::stopped) {
                std::fflush(stdout);
                std::this_thread::sleep_for(debugger_.session().longest_nap());
            }
            if (interrupted_ || (at_terminal_ && (CaughtControlC::pressed || input_.take_stop()))) debugger_.stop();
        }
        std::fflush(stdout);
        if (!failure_.empty()) throw Error("{}", failure_);
    }

    Debugger debugger_;
    lab::Speed speed_;
    bool at_terminal_;
    const std::atomic<bool>& interrupted_ = interrupt_flag();
    InputLines input_;
    std::string failure_;
};

void debug_without_window(const DebugOptions& options, const std::optional<debugger::CommandFile>& file) {
    const std::unique_ptr<lab::Session> session = open_session(options.run);
    for (std::size_t machine = 0; machine < session->lab().seats().size(); ++machine)
        session->set_watched(machine, options.run.screenshot || options.run.save_state);
    run_and_close(*session, options.run, [&] {
        HeadlessDebugger debugger(*session, options);
        file ? debugger.run_file(*file) : debugger.run_input();
    });
}

void debug(const DebugOptions& options) {
    std::optional<debugger::CommandFile> file;
    if (options.commands) file.emplace(*options.commands);  // Before a pack is opened.
    if (options.run.headless) return debug_without_window(options, file);
    run_in_window(options.run, [&](Debugger& debugger) {
        debugger.stop();
        if (file) debugger.execute_file(*file);
    });
}

}  // namespace

void add_debug_command(CLI::App& app) {
    const auto options = std::make_shared<DebugOptions>();
    CLI::App* command = app.add_subcommand("debug", "The same as run, but stopped in the debugger");
    add_run_options(*command, options->run);
    command
        ->add_option_function<std::string>(
            "--commands", [options](const std::string& path) { options->commands = path; },
            "Run these debugger commands; without it, a headless run reads standard input")
        ->type_name("FILE");
    command->callback([options] { debug(*options); });
}

}  // namespace alto::cli
