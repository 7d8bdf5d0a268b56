#include "emulator/debugger/commands.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

constexpr std::int64_t largest_count = std::numeric_limits<std::int64_t>::max();

bool place_follows(const Arguments& arguments) {
    return !arguments.empty() && std::ranges::none_of(rule_options, [&](std::string_view option) {
        return equal_ignoring_case(option, arguments.peek());
    });
}

Breakpoint::Range only(auto thing) { return {static_cast<std::uint32_t>(thing), static_cast<std::uint32_t>(thing)}; }

Register read_register_name(Workbench& bench, Arguments& arguments) {
    const std::string_view name = arguments.word("a register");
    if (const std::optional<Register> which = register_named(name, bench.symbols())) return *which;
    throw Error("'{}' is not a register; 'registers' lists them", name);
}

// Before a function, a label or FILE:LINE it goes without saying.
Breakpoint::Kind read_kind(Arguments& arguments) {
    const auto is_next = [&](std::string_view name) { return equal_ignoring_case(name, arguments.peek()); };
    const auto implied = std::ranges::any_of(event_names, is_next) ? std::nullopt : arguments.code_follows();
    return implied ? *implied : static_cast<Breakpoint::Kind>(arguments.choice(event_names));
}

void read_event(Workbench& bench, Arguments& arguments, Breakpoint& point) {
    point.kind = read_kind(arguments);
    const bool placed = place_follows(arguments);
    switch (point.kind) {
        case Breakpoint::Kind::micro:
            point.ranges = {{0, bank_words - 1}};
            point.any_bank = !placed;
            if (placed) std::tie(point.bank, point.ranges.front()) = arguments.micro_range();
            break;
        case Breakpoint::Kind::nova:
            point.ranges = placed ? arguments.nova_ranges() : std::vector<Breakpoint::Range>{{0, all_ones}};
            break;
        case Breakpoint::Kind::task:
            point.ranges = {placed ? only(arguments.task()) : Breakpoint::Range{0, task_count - 1}};
            break;
        case Breakpoint::Kind::change: point.ranges = {only(read_register_name(bench, arguments))}; break;
        case Breakpoint::Kind::packet:
        case Breakpoint::Kind::collision: point.machine.reset(); break;
        default: point.ranges = {placed ? arguments.memory_range() : Breakpoint::Range{0, Memory::size - 1}};
    }
}

void announce(Workbench& bench, const Rule& rule) {
    const Breakpoint& point = rule.breakpoint;
    std::string line = fmt::format("{} {}, {}", rule.trace ? "trace" : "breakpoint", point.id, point.text);
    if (point.kind == Breakpoint::Kind::micro && point.ranges.front().first == point.ranges.front().last)
        line += fmt::format(", at {}:{:04o}", name_of(point.bank), point.ranges.front().first);
    if (point.machine && bench.session.lab().seats().size() > 1)
        line += fmt::format(", on machine {:o}", to_number(bench.seat(*point.machine).machine().ethernet.host()));
    if (point.hits > 0) line += fmt::format(", hit {} time{}", point.hits, point.hits == 1 ? "" : "s");
    if (!point.enabled) line += ", disabled";
    bench.transcript.say("{}{}", line, rule.trace ? "; " + rule.trace->flush() : "");
}

void set_breakpoint(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    announce(bench, bench.breakpoints.add(read_rule(bench, arguments)));
}

void trace(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    Path path = arguments.file();
    const std::uint64_t limit =
        arguments.count_follows() ? arguments.count(1, TraceFile::highest_limit) : TraceFile::usual_limit;
    Rule rule = read_rule(bench, arguments);
    for (const Rule& other : bench.breakpoints.rules()) {
        if (other.trace && other.trace->is_at(path))
            throw Error("{}: trace {} is writing to it", path.string(), other.breakpoint.id);
    }
    rule.breakpoint.log_only = true;
    rule.trace = std::make_unique<TraceFile>(std::move(path), limit, rule.breakpoint.text);
    announce(bench, bench.breakpoints.add(std::move(rule)));
}

void list_breakpoints(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    if (bench.breakpoints.rules().empty()) bench.transcript.say("there are no breakpoints");
    for (const Rule& rule : bench.breakpoints.rules()) announce(bench, rule);
}

std::vector<int> read_ids(Workbench& bench, Arguments& arguments) {
    if (arguments.empty()) throw Error("expected the numbers of breakpoints, or 'all'");
    std::vector<int> all;
    for (const Rule& rule : bench.breakpoints.rules()) all.push_back(rule.breakpoint.id);
    std::vector<int> chosen =
        arguments.take("all") ? all
                              : std::vector<int>{static_cast<int>(arguments.count(1, std::numeric_limits<int>::max()))};
    while (!arguments.empty()) chosen.push_back(static_cast<int>(arguments.count(1, std::numeric_limits<int>::max())));
    for (const int id : chosen) {
        if (std::ranges::count(all, id) == 0) throw Error("there is no breakpoint {}; 'breakpoints' lists them", id);
    }
    bench.halt_unless_free();
    return chosen;
}

void delete_breakpoints(Workbench& bench, Arguments& arguments) {
    const std::vector<int> ids = read_ids(bench, arguments);
    bench.breakpoints.remove_if([&](Rule& rule) {
        const bool chosen = std::ranges::count(ids, rule.breakpoint.id) != 0;
        if (chosen && rule.trace) bench.transcript.say("{}", rule.trace->flush());
        return chosen;
    });
}

template <bool Enabled>
void switch_breakpoints(Workbench& bench, Arguments& arguments) {
    for (const int id : read_ids(bench, arguments)) bench.breakpoints.set_enabled(id, Enabled);
}

constexpr std::string_view events_help =
    R"(The machines stop just before the cycle in which it happens. Without a place, it is anywhere.
  micro [BANK:]ADDRESS|LABEL|FILE:LINE    that microinstruction runs
  nova ADDRESS|FUNCTION|FILE:LINE         that Nova instruction is fetched
  task TASK                               that task takes the processor
  read|write|access [BANK:]ADDRESS        any task uses that word; a C variable means all its words
  register NAME                           that register changes
  packet, collision                       one ends on the cable; they stop just after
Before a function, a label or FILE:LINE, 'nova' and 'micro' may be left out.
FIRST..LAST is a range of addresses. The options are:
  after N            only from the Nth hit on
  log                print a line and go on
  show EXPRESSION    print that too
  everywhere         on every machine, and not only this one
  if CONDITION       comes last; see 'help expressions')";

constexpr std::array on_breakpoints{
    Command{"break", "b", "EVENT [OPTION]...", "Stop, or log, when something happens", set_breakpoint, Offers::events,
            events_help},
    Command{"trace", "", "FILE [N] EVENT [OPTION]...", "Write a line to a file for each of the next N events", trace,
            Offers::events,
            "N is 100000 unless given. 'help break' lists the events; 'trace t.txt nova' logs every Nova instruction."},
    Command{"breakpoints", "", "", "List the breakpoints and traces, with their hits", list_breakpoints},
    Command{"delete", "", "ID...|all", "Remove breakpoints, or end traces", delete_breakpoints},
    Command{"disable", "", "ID...|all", "Set breakpoints aside", switch_breakpoints<false>},
    Command{"enable", "", "ID...|all", "Bring them back", switch_breakpoints<true>},
};

}  // namespace

Rule read_rule(Workbench& bench, Arguments& arguments) {
    Rule rule{{.machine = bench.selected, .text = std::string(arguments.remaining())}};
    read_event(bench, arguments, rule.breakpoint);
    while (!arguments.empty()) {
        const std::string_view option = rule_options.at(arguments.choice(rule_options));
        if (option == "after") rule.first_hit = arguments.count(1, largest_count);
        if (option == "log") rule.breakpoint.log_only = true;
        if (option == "show") rule.shown.emplace_back(arguments.word("an expression"), bench.symbols());
        if (option == "everywhere") rule.breakpoint.machine.reset();
        if (option == "if") rule.condition.emplace(arguments.rest("a condition"), bench.symbols());
    }
    return rule;
}

std::span<const Command> breakpoint_commands() { return on_breakpoints; }

}  // namespace alto::debugger
