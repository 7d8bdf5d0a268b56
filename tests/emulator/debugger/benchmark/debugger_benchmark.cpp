// debugger_benchmark [IMAGE [SCRIPT]]: what the debugger costs one machine, by default a computer playing our Trek.
// debugger_benchmark --commands MACHINES SECONDS: what each command costs after that many have played for that long.

#include <fmt/core.h>
#include <sys/resource.h>

#include <random>

#include "emulator/debugger/debugger.hpp"
#include "emulator/debugger/goals.hpp"
#include "emulator/lab/report.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace {

using namespace alto;
using debugger::Debugger;

void perform(Debugger& debugger, std::string_view command) {
    if (!debugger.execute(command)) throw Error("{}", debugger.console().back().text);
    while (debugger.state() != Debugger::State::stopped) debugger.advance_towards(never);
}

Seconds cpu_time_of(const auto& job) {
    const Seconds before = lab::cpu_time();
    job();
    return lab::cpu_time() - before;
}

// All run the same minute in turns, so that they meet the same host. No picture is drawn, as in `alto bench`.
void compare_speeds(const lab::LabPlan& plan) {
    const std::vector<std::string_view> breakpoints{"", "break micro Parity", "break nova 177100",
                                                    "break write 3:177100", "break micro DisplayField if cycle < 0"};
    std::deque<lab::Session> sessions;
    std::deque<Debugger> debuggers;
    for (std::size_t number = 0; number <= breakpoints.size(); ++number) {
        sessions.emplace_back(plan, lab::SessionOptions{.discard_writes = true}).set_watched(0, false);
        if (number == breakpoints.size()) break;
        debuggers.emplace_back(sessions.back()).stop();
        perform(debuggers.back(), breakpoints[number]);
        debuggers.back().resume();
    }
    std::vector<Seconds> times(sessions.size());
    for (Cycle until; until < Cycle{std::chrono::minutes{1}};) {
        until += std::chrono::milliseconds{500};
        times.back() += cpu_time_of([&] {
            while (sessions.back().lab().now() < until && !sessions.back().finished())
                sessions.back().advance_towards(until);
        });
        for (std::size_t number = 0; number < debuggers.size(); ++number)
            times[number] += cpu_time_of([&] {
                while (debuggers[number].advance_towards(until)) continue;
            });
    }
    for (const Debugger& debugger : debuggers) {
        if (debugger.now() != sessions.back().lab().now()) throw Error("a breakpoint stopped its machine");
    }
    for (std::size_t number = 0; number < debuggers.size(); ++number)
        fmt::print("{:5.1f}% of full speed with {}\n", 100 * times.back() / times[number],
                   number == 0 ? "no breakpoint" : breakpoints[number]);
}

void print_peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("the whole process took at most {} MB\n", usage.ru_maxrss / 1024);
}

// Each starts from the same moment, just before the present.
void time_commands(const lab::LabPlan& plan, std::string_view seconds) {
    lab::Session session(plan, {.threads = 1, .discard_writes = true});
    for (std::size_t machine = 1; machine < plan.machines.size(); ++machine) session.set_watched(machine, false);
    Debugger debugger(session);
    const auto time = [&](std::string_view command) {
        fmt::print("{:9.1f} ms  {}\n", 1000 * cpu_time_of([&] { perform(debugger, command); }).count(), command);
    };
    const auto time_each = [&](std::string_view commands) {
        for (const std::string_view command : split(commands, ',')) {
            perform(debugger, "goto present");
            perform(debugger, "back 100ms");
            time(command);
        }
    };
    time(fmt::format("run {}s", seconds));
    for (const std::string_view unit : debugger::unit_names) time_each(fmt::format("step {0},back {0}", unit));
    time_each("back 3s,goto start,tasks,registers,datapath,stack,globals,memory 0 1000,nova main 1000,cable 1000,hash");
    time_each("profile 1s,reverse write world.now,reverse packet,reverse write 3:0,reverse collision,reverse read 3:0");
    time_each("step 10000 nova");
    for (int number = 0; number < 1000; ++number) perform(debugger, fmt::format("break write 3:{:o}", number));
    fmt::print("with 1,000 breakpoints\n");
    time_each("step 10000 nova");
    print_peak_memory();
}

void time_steps_back(const lab::LabPlan& plan) {
    constexpr int trials = 40;
    lab::Session session(plan, {.discard_writes = true});
    Debugger debugger(session);
    perform(debugger, "run 610s");
    const Cycles span = debugger.latest() - debugger.earliest();
    fmt::print("{:.0f} s of history in {} MB\n", Seconds(span).count(), debugger.history_bytes() / mebibyte);

    std::mt19937_64 random(1973);
    for (const std::string_view unit : {"far", "cycle", "micro", "task", "nova", "line", "scanline", "field"}) {
        if (unit == "line" && !debugger.execute("globals")) continue;
        std::vector<Seconds> times;
        for (int trial = 0; trial < trials; ++trial) {
            const Cycles distance{random() % (span.count() * 99 / 100)};
            const Seconds far = cpu_time_of([&] { perform(debugger, fmt::format("back {}", distance.count())); });
            times.push_back(unit == "far" ? far
                                          : cpu_time_of([&] { perform(debugger, fmt::format("back {}", unit)); }));
            perform(debugger, "goto present");
        }
        std::ranges::sort(times);
        fmt::print("back {:<9} median {:4.1f} ms, worst {:4.1f} ms\n", unit, 1000 * times[trials / 2].count(),
                   1000 * times.back().count());
    }
    print_peak_memory();
}

}  // namespace

int main(int count, char** arguments) try {
    lab::MachinePlan machine{.images = {"trek"}, .parameters = {.autopilot = true}};
    if (count == 4 && std::string_view(arguments[1]) == "--commands") {
        time_commands(lab::plan_alike(machine, std::stoul(arguments[2])), arguments[3]);
        return 0;
    }
    if (count > 1) machine = {.images = {arguments[1]}};
    if (count > 2) machine.script = arguments[2];
    time_steps_back(lab::plan_alike(machine, 1));
    compare_speeds(lab::plan_alike(machine, 1));
    return 0;
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
