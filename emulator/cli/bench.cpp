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
    std::optional<std::size_t> machines;
    lab::SessionOptions session{.discard_writes = true};
};

struct Workload {
    std::string name;
    lab::MachinePlan machine;
    std::size_t machines = 1;
    Cycles duration = longest_workload;
};

// Computer players fight. The crowds play for less long, but for several times as long as they take to start.
std::vector<Workload> built_in_workloads(std::optional<std::size_t> machines) {
    std::vector<Workload> workloads;
    for (const std::size_t count : machines ? std::vector{*machines} : std::vector<std::size_t>{1, 8, 64, 250}) {
        workloads.push_back({"our-trek",
                             {.images = {"trek"}, .parameters = {.autopilot = true}},
                             count,
                             std::chrono::seconds{count <= 8 ? 60 : 10}});
    }
    return workloads;
}

std::vector<Workload> workloads_in(const std::vector<std::string>& folders, std::size_t machines) {
    std::vector<Workload> workloads;
    for (const Path folder : folders) {
        std::error_code absent;
        const bool is_corpus = std::filesystem::is_directory(folder / "workloads", absent);
        for (const lab::Case& scripted : lab::read_cases(is_corpus ? folder / "workloads" : folder)) {
            workloads.push_back({scripted.name, scripted.machine, machines});
        }
    }
    return workloads;
}

void time_workload(const Workload& workload, BenchOptions options) {
    lab::LabPlan plan = lab::plan_alike(workload.machine, workload.machines);
    if (!options.roms.empty()) plan.roms = options.roms;
    options.session.duration = workload.duration;
    lab::Session session(plan, options.session);
    for (std::size_t machine = 0; machine < workload.machines; ++machine) session.set_watched(machine, false);

    const Seconds cpu_before = lab::cpu_time();
    const auto wall_before = std::chrono::steady_clock::now();
    while (!session.finished()) session.advance_towards(never);
    const Seconds wall = std::chrono::steady_clock::now() - wall_before;
    const Seconds cpu = lab::cpu_time() - cpu_before;

    const Cycles emulated = session.lab().now().time_since_epoch();
    const Cycles on_all_machines = emulated * workload.machines;
    fmt::print("{:<27}{:>9}{:>12.1f}{:>8.2f}{:>8.2f}{:>11.1f}{:>17.1f}\n", workload.name, workload.machines,
               Seconds(emulated).count(), cpu.count(), wall.count(),
               static_cast<double>(on_all_machines.count()) / cpu.count() / 1e6, on_all_machines / cpu);
    std::fflush(stdout);
}

void run_bench(const BenchOptions& options) {
    const std::vector<Workload> workloads = options.folders.empty()
                                                ? built_in_workloads(options.machines)
                                                : workloads_in(options.folders, options.machines.value_or(1));
    fmt::print("{:<27}{:>9}{:>12}{:>8}{:>8}{:>11}{:>17}\n", "workload", "machines", "emulated s", "CPU s", "wall s",
               "Mcycles/s", "times real time");
    for (const Workload& workload : workloads) time_workload(workload, options);
}

}  // namespace

void add_bench_command(CLI::App& app) {
    CLI::App* command = app.add_subcommand("bench", "Time workloads, and print the speed table");
    const auto options = std::make_shared<BenchOptions>();
    command
        ->add_option("FOLDER", options->folders,
                     "A workload with its case.txt, or a folder of them; by default, our Trek")
        ->type_name("");
    command->add_option("--roms", options->roms, "Run Xerox's PROM dumps, found at any depth in DIR")->type_name("DIR");
    command->add_option("--machines", options->machines, "Run each workload on N Altos on one cable")
        ->check(CLI::Range(std::size_t{1}, ethernet::most_machines).description(""))
        ->type_name("N");
    add_engine_options(*command, options->session);
    command->callback([options] { run_bench(*options); });
}

}  // namespace alto::cli
