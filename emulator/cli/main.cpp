#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <exception>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/help.hpp"
#include "emulator/cli/hosted.hpp"
#include "support/error.hpp"
#include "toolchain/host/host.hpp"

namespace {

constexpr int job_failed = 1;
constexpr int wrong_usage = 2;

// Each pack being written holds two files open, and a file size limit must pause the machine rather than kill it.
void prepare_process() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    std::signal(SIGXFSZ, SIG_IGN);
}

// `alto help run` is `alto run --help`. With no command, the options are those of `play`.
void supply_command(std::vector<std::string>& arguments) {
    const std::string first = arguments.empty() ? "--" : arguments.front();
    if (first == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    } else if (first.starts_with("--") && first != "--help" && first != "--version") {
        arguments.insert(arguments.begin(), "play");
    }
}

void add_commands(CLI::App& app) {
    app.set_version_flag("--version", "Altissimo " ALTO_VERSION, "Print the release");
    app.require_subcommand(1);
    alto::cli::add_play_command(app);
    alto::cli::add_run_command(app);
    alto::cli::add_debug_command(app);
    alto::cli::add_kiosk_command(app);
    alto::cli::add_pack_command(app);
    alto::cli::add_mu_command(app);
    alto::cli::add_asm_command(app);
    alto::cli::add_cc_command(app);
    alto::cli::add_gdl_command(app);
    alto::cli::add_bench_command(app);
    alto::cli::add_manual_command(app);
    alto::cli::add_complete_command(app);
}

void run_command_line(std::vector<std::string> arguments) {
    CLI::App app("Altissimo, a cycle-accurate Xerox Alto", "alto");
    app.formatter_fn([](const CLI::App* command, const std::string& /*name*/, CLI::AppFormatMode /*mode*/) {
        return alto::cli::help_page(*command);
    });
    if (const auto game = alto::toolchain::host::carried_program()) {
        alto::cli::host_game(app, *game);
    } else {
        add_commands(app);
        supply_command(arguments);
    }
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));  // CLI11 takes them last first.
    } catch (const CLI::Success& request) {
        app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw alto::UsageError("{}", alto::cli::explain_mistake(app, error));
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw alto::Error("cannot write to standard output");
}

}  // namespace

int main(int argc, char** argv) {
    prepare_process();
    try {
        run_command_line({argv + std::min(argc, 1), argv + argc});
        return 0;
    } catch (const std::bad_alloc&) {
        std::fputs("alto: out of memory\n", stderr);
        return job_failed;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "alto: %s\n", error.what());
        return dynamic_cast<const alto::UsageError*>(&error) != nullptr ? wrong_usage : job_failed;
    }
}
