#include <fmt/core.h>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/run_options.hpp"
#include "emulator/lab/case_file.hpp"
#include "emulator/lab/report.hpp"
#include "emulator/lab/session.hpp"

namespace alto::cli {
namespace {

// Ends a workload whose script never quits.
constexpr Cycles longest_workload = std::chrono::minutes{10};

struct BenchOptions {
    std::vector<std::string> folders;
    std::string roms;
    std::size_t machines = 1;
    lab::SessionOptions session{.discard_writes = true, .duration = longest_workload};
};

void time_workload(const lab::Case& workload, const BenchOptions& options) {
    lab::LabPlan plan = lab::plan_alike(workload.machine, options.machines);
    if (!options.roms.empty()) plan.roms = options.roms;
    lab::Session session(plan, options.session);

    for (std::size_t machine = 0; machine < options.machines; ++machine) session.set_watched(machine, false);

    const Seconds before = lab::cpu_time();
    while (!session.finished()) session.advance_towards(never);
    const Seconds cost = lab::cpu_time() - before;

    const Cycles emulated = session.lab().now().time_since_epoch();
    const auto cycles = static_cast<double>(emulated.count() * options.machines);
    fmt::print("{:<28}{:>12.1f}{:>10.2f}{:>12.1f}{:>17.1f}\n", workload.name, Seconds(emulated).count(), cost.count(),
               cycles / cost.count() / 1e6, emulated / cost);
    std::fflush(stdout);
}

void run_bench(const BenchOptions& options) {
    std::vector<lab::Case> workloads;
    for (const Path folder : options.folders) {
        std::error_code absent;
        const bool is_corpus = std::filesystem::is_directory(folder / "workloads", absent);
        for (lab::Case& workload : lab::read_cases(is_corpus ? folder / "workloads" : folder))
            workloads.push_back(std::move(workload));
    }
    fmt::print("{:<28}{:>12}{:>10}{:>12}{:>17}\n", "workload", "emulated s", "CPU s", "Mcycles/s", "times real time");
    for (const lab::Case& workload : workloads) time_workload(workload, options);
}

}  // namespace

void add_bench_command(CLI::App& app) {
    CLI::App* command = app.add_subcommand("bench", "Time workloads, and print the speed table");
    const auto options = std::make_shared<BenchOptions>();
    command->add_option("FOLDER", options->folders, "A workload with its case.txt, or a folder of them")
        ->required()
        ->type_name("");
    command->add_option("--roms", options->roms, "Run Xerox's PROM dumps, found at any depth in DIR")->type_name("DIR");
    command->add_option("--machines", options->machines, "Run each workload on N Altos on one cable")
        ->check(CLI::Range(std::size_t{1}, ethernet::most_machines).description(""))
        ->type_name("N");
    add_engine_options(*command, options->session);
    command->callback([options] { run_bench(*options); });
}

}  // namespace alto::cli
