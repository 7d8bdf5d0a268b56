#include <random>
#include <utility>

#include "emulator/cli/interrupt.hpp"
#include "emulator/cli/run.hpp"
#include "emulator/debugger/debugger.hpp"
#include "emulator/lab/programs.hpp"
#include "emulator/ui/debugger/debugger_window.hpp"
#include "emulator/ui/launcher/launcher.hpp"
#include "emulator/ui/launcher/used_files.hpp"
#include "emulator/ui/main_window.hpp"
#include "support/error.hpp"

namespace alto::cli {
namespace {

// Of the command line, only what suits any run holds for those that the launcher starts.
RunOptions options_for(const ui::Launch& launch, const RunOptions& first) {
    RunOptions options{.roms = launch.roms, .model = launch.model, .settings = first.settings};
    options.session = {first.session.engine, first.session.threads, first.session.discard_writes};
    options.session.network.bridges = launch.bridges;
    if (lab::is_built_in(launch.image)) {
        options.machines = launch.players;
        options.with_opponents = true;
        options.parameters = {.seed = word(std::random_device()()), .name = launch.name};
    } else if (lab::is_saved_state(launch.image)) {
        options.load_state = launch.image;
        return options;
    }
    options.images = {launch.image};
    return options;
}

// A run does not fail for want of a list of recent files.
void write_down(ui::UsedFiles& used) {
    try {
        used.write_down();
    } catch (const std::exception& failure) {
        print_notice(fmt::format("recent files are not remembered: {}", failure.what()));
    }
}

// The scenes that share the window, and the runs that follow one another in it.
class FrontEnd {
public:
    // The settings and the display are looked at first, so that a run that cannot start touches no file.
    FrontEnd(const RunOptions& options, std::function<void(debugger::Debugger&)> prepare_debugger)
        : first_(options),
          prepare_debugger_(std::move(prepare_debugger)),
          settings_(ui::read_settings(options.settings)) {}

    void run() {
        if (!first_.at_launcher) next_ = {first_, open(first_)};
        if (first_.at_launcher) choose_from_nothing();
        while (next_) {
            Run run = std::move(*next_);
            next_.reset();
            if (run.session || notices_.attempt([&] { run.session = open(run.options); })) {
                run_and_close(*run.session, run.options, [&] { show(run.options, *run.session); });
            } else {
                choose_from_nothing();
            }
        }
    }

private:
    struct Run {
        RunOptions options;
        std::unique_ptr<lab::Session> session;  // Null if it has yet to be opened.
    };

    std::unique_ptr<lab::Session> open(const RunOptions& options) {
        return open_session(options, [this](const std::string& line) { notices_.tell(line); });
    }

    // What is running is given up only for what can start. But it may hold the very files that the next run will
    // write to, so that is only tried here, with its writes discarded.
    void prepare(const ui::Launch& launch) {
        const RunOptions options = options_for(launch, first_);
        const bool writes = !options.session.discard_writes && !lab::is_program(launch.image);
        RunOptions trial = options;
        trial.session.discard_writes = true;
        if (writes) open_session(trial, [](const std::string& /*line*/) {});
        next_ = {options, writes ? nullptr : open(options)};
    }

    void choose_from_nothing() {
        fill_display_at_first();
        launcher_.open(nullptr, interrupt_flag());
    }

    void fill_display_at_first() {
        if (std::exchange(shown_, true) || !settings_.typing.full_screen) return;
        window_.show(window_.largest_size());
        notices_.attempt([&] { window_.set_full_screen(true); });
    }

    // Until the user quits or the launcher has prepared another run.
    void show(const RunOptions& options, lab::Session& session) {
        const std::atomic<bool>& interrupted = interrupt_flag();
        if (options.load_state) session.lift_saved_keys();
        ui::LiveSettings settings(settings_);
        debugger::Debugger debugger(session);
        ui::Console console(session, options.speed.value_or(1), notices_);
        console.runner().set_debugger(debugger);
        console.use_controls = [&](ui::Controls controls) { settings.use(controls); };
        ui::Leave why = prepare_debugger_ ? ui::Leave::to_debugger : ui::Leave::back;
        if (prepare_debugger_) std::exchange(prepare_debugger_, nullptr)(debugger);

        ui::MainWindow main_window(gui_, console, settings.current(), notices_);
        if (options.with_opponents) main_window.show_one_machine();
        if (options.screenshot || options.save_state) main_window.keep_all_pictures();
        main_window.show();
        fill_display_at_first();

        ui::UsedFiles used(console);
        if (options.load_state || !options.images.empty())
            used.add(options.load_state ? *options.load_state : options.images.front());
        std::unique_ptr<ui::Scene> panels;
        while (why != ui::Leave::quit && !next_) {
            if (why == ui::Leave::to_debugger) {
                if (!panels) panels = ui::make_debugger_window(gui_, console, settings.current(), notices_, debugger);
                why = panels->run(interrupted);
            } else {
                why = why == ui::Leave::to_launcher ? launcher_.open(&console, interrupted)
                                                    : main_window.run(interrupted);
            }
            if (why == ui::Leave::to_launcher || why == ui::Leave::quit) write_down(used);
        }
    }

    const RunOptions& first_;
    std::function<void(debugger::Debugger&)> prepare_debugger_;
    ui::UserSettings settings_;
    ui::Window window_;
    ui::Gui gui_{window_, settings_.typing.interface_scale};
    ui::Notices notices_{print_notice};
    ui::Launcher launcher_{gui_, notices_, first_.session.network.bridges,
                           [this](const ui::Launch& launch) { prepare(launch); }};
    std::optional<Run> next_;
    bool shown_ = false;
};

}  // namespace

void run_in_window(const RunOptions& options, std::function<void(debugger::Debugger&)> prepare) {
    FrontEnd(options, std::move(prepare)).run();
}

}  // namespace alto::cli
