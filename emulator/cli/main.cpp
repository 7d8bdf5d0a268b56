#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <exception>

#include "emulator/cli/commands.hpp"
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

// CLI11 takes them last first. With no subcommand, the options are those of `play`.
std::vector<std::string> reversed_arguments(int argc, char** argv) {
    std::vector<std::string> arguments(std::reverse_iterator(argv + argc),
                                       std::reverse_iterator(argv + std::min(argc, 1)));
    const std::string first = arguments.empty() ? "--" : arguments.back();
    if (first.starts_with("--") && first != "--help" && first != "--version") arguments.emplace_back("play");
    return arguments;
}

int run_command_line(int argc, char** argv) {
    CLI::App app("Altissimo, a cycle-accurate Xerox Alto", "alto");
    app.set_version_flag("--version", "Altissimo " ALTO_VERSION);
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
    try {
        app.parse(reversed_arguments(argc, argv));
    } catch (const CLI::ParseError& error) {
        if (argc > 1 && app.get_subcommands().empty() && error.get_exit_code() != 0) {
            throw alto::UsageError("'{}' is not a command; 'alto --help' lists them, and 'alto run' boots an image",
                                   argv[1]);
        }
        return app.exit(error) == 0 ? 0 : wrong_usage;
    }
    return 0;
}

int run_game(const std::string& shared_object, int argc, char** argv) {
    CLI::App app;
    alto::cli::host_game(app, shared_object);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrong_usage;
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    prepare_process();
    try {
        if (const auto game = alto::toolchain::host::carried_program()) return run_game(*game, argc, argv);
        return run_command_line(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("alto: out of memory\n", stderr);
        return job_failed;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "alto: %s\n", error.what());
        return dynamic_cast<const alto::UsageError*>(&error) != nullptr ? wrong_usage : job_failed;
    }
}
