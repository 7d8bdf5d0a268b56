#include "emulator/cli/hosted.hpp"

#include <fmt/core.h>

#include <random>

#include "emulator/cli/interrupt.hpp"
#include "emulator/cli/run_options.hpp"
#include "emulator/lab/screenshot.hpp"
#include "emulator/ui/hosted/site_window.hpp"
#include "support/error.hpp"

namespace alto::cli {
namespace {

// Of the options of `alto run`, these need no Alto.
constexpr std::array site_options{"--help",  "--net",       "--net-login", "--net-trust", "--host",
                                  "--name",  "--autopilot", "--skill",     "--seed",      "--headless",
                                  "--speed", "--seconds",   "--settings",  "--screenshot"};

hosted::LiveOptions live_options(const RunOptions& options) {
    hosted::LiveOptions live{options.host, options.parameters, options.session.network.bridges,
                             options.headless ? headless_speed(options) : options.speed.value_or(1),
                             options.session.duration};

    // A site's clock always starts at 0, so nothing else would tell one run from the next.
    if (!live.parameters.seed && (!options.headless || !live.bridges.routes.empty()))
        live.parameters.seed = word(std::random_device()());
    return live;
}

void finish_site(hosted::LiveSite& live, const RunOptions& options) {
    print_bridge_counts(live.network());
    if (options.screenshot) lab::write_screenshot(*options.screenshot, live.site().picture());
    if (const int status = live.site().exit_status().value_or(0); status != 0)
        throw Error("the game stopped itself with status {}; its last screen, which --screenshot keeps, may say why",
                    status);
}

void run_site_headless(std::string_view shared_object, const RunOptions& options) {
    if (options.settings) ui::read_settings(options.settings);
    const std::atomic<bool>& interrupted = interrupt_flag();
    hosted::LiveSite live(shared_object, live_options(options), print_notice);
    live.site().set_watched(options.screenshot.has_value());
    while (!live.time_is_up() && !live.site().exit_status() && !interrupted) {
        if (live.advance()) live.nap();
    }
    finish_site(live, options);
}

void run_site_in_window(const std::string& name, std::string_view shared_object, const RunOptions& options) {
    const ui::Settings settings = ui::read_settings(options.settings).game;
    ui::Window window;
    ui::Gui gui(window, settings.interface_scale);
    ui::Notices notices(print_notice);
    hosted::LiveSite live(shared_object, live_options(options), [&](const std::string& line) { notices.tell(line); });
    window.set_title(fmt::format("{} - site {:o}", name, static_cast<unsigned>(live.site().host())));
    ui::SiteWindow(gui, live, settings, notices).run(interrupt_flag());
    finish_site(live, options);
}

}  // namespace

void host_game(CLI::App& app, std::string shared_object) {
    const Path file = std::filesystem::read_symlink("/proc/self/exe");
    app.name(file.filename());
    app.description(
        "A game built for this computer by Altissimo. With --net it plays with Altos and with its own kind");
    const auto options = std::make_shared<RunOptions>();
    add_run_options(app, *options);
    for (CLI::Option* option : app.get_options()) {
        if (std::ranges::count(site_options, option->get_name()) == 0) app.remove_option(option);
    }
    app.get_option("--host")->description("The Ethernet address (default 42; with --net, a free one)");
    app.get_option("--name")->description("The player");
    app.get_option("--autopilot")->description("Let the computer play");
    app.get_option("--skill")->description("How well the computer plays");
    app.get_option("--seed")->description("The random seed");
    app.get_option("--seconds")->description("Stop after S seconds of play");
    app.get_option("--screenshot")->description("At exit, write the screen");
    app.callback([file, options, shared_object = std::move(shared_object)] {
        check_outputs(*options, {file});
        options->headless ? run_site_headless(shared_object, *options)
                          : run_site_in_window(file.filename(), shared_object, *options);
    });
}

}  // namespace alto::cli
