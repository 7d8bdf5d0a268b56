#include "emulator/debugger/commands.hpp"
#include "emulator/debugger/reports.hpp"
#include "support/error.hpp"

namespace alto::debugger {
namespace {

constexpr std::int64_t most_steps = 1'000'000'000;

// [N] [UNIT]
struct Distance {
    Unit unit = Unit::cycle;
    std::int64_t count = 1;
};

Distance read_distance(Arguments& arguments) {
    Distance distance;
    Arguments as_count = arguments;
    const bool counted = arguments.count_follows();
    if (counted) distance.count = arguments.duration().count();
    if (!arguments.empty()) distance.unit = static_cast<Unit>(arguments.choice(unit_names));
    if (counted && distance.unit != Unit::cycle) distance.count = as_count.count(1, most_steps);
    arguments.finish();
    return distance;
}

void go_to(Workbench& bench, Cycle moment) {
    if (moment < bench.history.earliest()) bench.transcript.say("the history starts here");
    bench.history.go_to(moment);
    report_place(bench);
}

void run(Workbench& bench, Arguments& arguments) {
    const std::optional<Cycles> span = arguments.empty() ? std::nullopt : std::optional(arguments.duration());
    arguments.finish();
    bench.halt();
    bench.set_out(run_freely(bench, span ? bench.history.now() + *span : never));
}

void run_on(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    run(bench, arguments);
}

void stop(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    bench.halt();
    if (bench.nesting == 0) bench.queue.clear();
    report_place(bench);
}

void step(Workbench& bench, Arguments& arguments) {
    const Distance distance = read_distance(arguments);
    bench.halt();
    const std::optional<Cycles> length = length_of(distance.unit, distance.count, Direction::forwards, bench.machine());
    bench.set_out(length ? run_quickly(bench, bench.history.now() + *length)
                         : step_forwards(bench, distance.unit, distance.count));
}

void back(Workbench& bench, Arguments& arguments) {
    const Distance distance = read_distance(arguments);
    bench.halt();
    if (const std::optional<Cycles> length =
            length_of(distance.unit, distance.count, Direction::backwards, bench.machine()))
        return go_to(bench, bench.history.now() - *length);
    bench.set_out(step_backwards(bench, distance.unit, distance.count));
}

void reverse(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    std::optional<Rule> only;
    if (!arguments.empty()) only = read_rule(bench, arguments);
    const auto stops = [](const Rule& rule) { return rule.breakpoint.stops(); };
    if (only ? !stops(*only) : std::ranges::none_of(bench.breakpoints.rules(), stops))
        throw Error("there is no breakpoint to stop at; set one, or name an event, as in 'reverse write 420'");
    bench.halt();
    bench.set_out(search_backwards(bench, std::move(only)));
}

void go_to_cycle(Workbench& bench, Arguments& arguments) {
    const bool start = arguments.take("start");
    const std::optional<Cycles> time =
        start || arguments.take("present") ? std::nullopt : std::optional(arguments.duration());
    arguments.finish();
    bench.halt();
    const Cycle moment = time ? Cycle{*time} : (start ? bench.history.earliest() : bench.history.latest());
    if (moment <= bench.history.latest()) return go_to(bench, moment);
    bench.history.go_to(moment);
    bench.set_out(run_quickly(bench, moment));
}

constexpr std::string_view units_help =
    R"(N is decimal, or a time such as 20ms. The units are:
  cycle      the usual one; a stall counts
  micro      a microinstruction, of whichever task
  task       a task switch
  nova       a Nova instruction, into calls and interrupts
  over       a Nova instruction, over calls and interrupts
  out        out of this subroutine
  line       a line of C, into calls
  next       a line of C, over calls
  scanline   to the start of a scan line
  field      to the start of a field
Breakpoints stop a step forwards, and not one back.)";

constexpr std::array moving{
    Command{"run", "", "[N]", "Run for N cycles, or until a breakpoint", run, Offers::nothing,
            "N is decimal, or a time such as 2s. In the past this replays what happened, and then goes on."},
    Command{"continue", "c", "", "Run until a breakpoint", run_on},
    Command{"stop", "", "", "Stop all the machines", stop},
    Command{"step", "s", "[N] [UNIT]", "Go forwards by N cycles, or by another unit", step, Offers::units, units_help},
    Command{"back", "", "[N] [UNIT]", "Go backwards by N cycles, or by another unit", back, Offers::units, units_help},
    Command{"reverse", "", "[EVENT] [if CONDITION]", "Run backwards to a breakpoint, or to an event", reverse,
            Offers::events, "'reverse write 420' finds the last write of that word. 'help break' lists the events."},
    Command{"goto", "", "CYCLE|start|present", "Go to a cycle or a time, or to an end of the history", go_to_cycle},
};

}  // namespace

std::span<const Command> moving_commands() { return moving; }

}  // namespace alto::debugger
