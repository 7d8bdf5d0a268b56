#include "emulator/cli/run.hpp"

#include <cstdlib>
#include <random>
#include <utility>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/headless.hpp"
#include "emulator/cli/interrupt.hpp"
#include "emulator/ui/settings.hpp"
#include "support/error.hpp"

namespace alto::cli {
namespace {

std::function<void()> close_after_mishap;

void run_without_window(const RunOptions& options) {
    if (options.settings) ui::read_settings(options.settings);
    const std::unique_ptr<lab::Session> session = open_session(options);
    for (std::size_t machine = 0; machine < session->lab().seats().size(); ++machine) {
        session->set_watched(machine, options.screenshot || options.save_state);
    }
    run_and_close(*session, options, [&] { run_headless(*session, headless_speed(options), interrupt_flag()); });
}

void run(const RunOptions& options) { options.headless ? run_without_window(options) : run_in_window(options); }

// With a bridge, the opponents are whoever is there.
void play(RunOptions options) {
    constexpr std::size_t players = 6;
    if (!options.images.empty())
        throw UsageError("'alto play' is Trek; to boot {}, use 'alto run'", options.images.front().string());
    options.images = {"trek"};
    options.with_opponents = true;
    if (!options.machines && !options.load_state && options.session.network.bridges.routes.empty())
        options.machines = players;
    if (!options.parameters.seed && !options.headless && !options.session.recording && !options.script)
        options.parameters.seed = word(std::random_device()());
    run(options);
}

// The launcher chooses the rest.
void require_only_lasting_options(const CLI::App& command) {
    constexpr std::array<std::string_view, 8> lasting{"--launcher", "--settings", "--discard-writes", "--engine",
                                                      "--threads",  "--net",      "--net-login",      "--net-trust"};
    for (const CLI::Option* option : command.parse_order()) {
        if (std::ranges::count(lasting, option->get_name()) == 0)
            throw UsageError("{} does not go with --launcher", option->get_name());
    }
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      const std::shared_ptr<RunOptions>& options, std::function<void(const RunOptions&)> job) {
    CLI::App& command = *app.add_subcommand(name, help);
    add_run_options(command, *options);
    command.callback([options, job = std::move(job)] { job(*options); });
    return command;
}

}  // namespace

// If the display goes away, as it does at logout, Xlib calls exit().
void run_and_close(lab::Session& session, const RunOptions& options, const std::function<void()>& run) {
    close_after_mishap = [&] {
        try {
            close_session(session, options);
        } catch (const std::exception& also) {
            print_notice(also.what());
        }
    };
    [[maybe_unused]] static const int once = std::atexit([] {
        if (close_after_mishap) close_after_mishap();
    });
    try {
        run();
    } catch (const std::exception&) {
        std::exchange(close_after_mishap, nullptr)();
        throw;
    }
    close_after_mishap = nullptr;
    close_session(session, options);
}

void add_play_command(CLI::App& app) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command =
        add_command(app, "play", "Trek, against five computer players; this is what alto alone does", options, play);
    command.get_option("IMAGE")->group("");  // Taken only to be refused with advice.
    command.add_flag("--launcher", options->at_launcher, "Start at the launcher, with no game running");
    command.parse_complete_callback([&command, options] {
        if (options->at_launcher) require_only_lasting_options(command);
    });
}

void add_run_command(CLI::App& app) {
    add_command(app, "run", "Boot packs, a program or a lab, in a window or headless", std::make_shared<RunOptions>(),
                run);
}

}  // namespace alto::cli
