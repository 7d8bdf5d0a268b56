#include <cstdlib>
#include <random>
#include <utility>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/headless.hpp"
#include "emulator/cli/interrupt.hpp"
#include "emulator/cli/run_options.hpp"
#include "emulator/ui/main_window.hpp"
#include "support/error.hpp"

namespace alto::cli {
namespace {

std::function<void()> close_after_mishap;

// However the run ends, the packs are closed and the files asked for are written. If the display goes away, as it does
// at logout, Xlib calls exit().
void run_and_close(lab::Session& session, const RunOptions& options, const std::function<void()>& run) {
    close_after_mishap = [&] {
        try {
            close_session(session, options);
        } catch (const std::exception& also) {
            print_notice(also.what());
        }
    };
    std::atexit([] {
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

void run_without_window(const RunOptions& options) {
    if (options.settings) ui::read_settings(options.settings);
    const std::unique_ptr<lab::Session> session = open_session(options);
    for (std::size_t machine = 0; machine < session->lab().seats().size(); ++machine) {
        session->set_watched(machine, options.screenshot || options.save_state);
    }
    run_and_close(*session, options, [&] { run_headless(*session, headless_speed(options), interrupt_flag()); });
}

// Programs from our toolchain are the ones that have a parameter block.
ui::Controls controls_for(const lab::Session& session) {
    std::optional<media::Pack> pack = session.lab().seats().front().machine().disk.drives().pack(0);
    return pack && toolchain::set_parameters(*pack, {}) ? ui::Controls::game : ui::Controls::typing;
}

// The settings and the display are looked at first, so that a run that cannot start touches no file.
void run_in_window(const RunOptions& options) {
    ui::read_settings(options.settings);
    ui::Window window;
    ui::Notices notices(print_notice);
    const std::unique_ptr<lab::Session> session =
        open_session(options, [&](const std::string& line) { notices.tell(line); });
    const ui::Settings settings = ui::read_settings(options.settings, controls_for(*session));
    if (options.load_state) session->lift_saved_keys();
    run_and_close(*session, options, [&] {
        const std::atomic<bool>& interrupted = interrupt_flag();
        ui::Gui gui(window, settings.interface_scale);
        ui::Console console(*session, options.speed.value_or(1), notices);
        ui::MainWindow main_window(gui, console, settings, notices);
        if (options.with_opponents) main_window.show_one_machine();
        main_window.show();
        main_window.run(interrupted);
    });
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

void add_command(CLI::App& app, const std::string& name, const std::string& help,
                 std::function<void(const RunOptions&)> job) {
    CLI::App* command = app.add_subcommand(name, help);
    const auto options = std::make_shared<RunOptions>();
    add_run_options(*command, *options);
    command->callback([options, job = std::move(job)] { job(*options); });
}

}  // namespace

void add_play_command(CLI::App& app) {
    add_command(app, "play", "Trek, against five computer players; this is what alto alone does", play);
}

void add_run_command(CLI::App& app) {
    add_command(app, "run", "Boot packs, a program or a lab, in a window or headless", run);
}

}  // namespace alto::cli
