#include "emulator/cli/commands.hpp"
#include "emulator/cli/headless.hpp"
#include "emulator/cli/interrupt.hpp"
#include "emulator/cli/run_options.hpp"

namespace alto::cli {

void add_run_command(CLI::App& app) {
    CLI::App* command = app.add_subcommand("run", "Boot packs or a lab, in a window or headless");
    const auto options = std::make_shared<RunOptions>();
    add_run_options(*command, *options);
    command->callback([options] {
        const std::unique_ptr<lab::Session> session = open_session(*options);
        run_headless(*session, options->speed.value_or(lab::flat_out), interrupt_flag());
        close_session(*session, *options);
    });
}

}  // namespace alto::cli
