#include <fmt/format.h>

#include "emulator/debugger/commands.hpp"
#include "emulator/debugger/decoders/control_blocks.hpp"
#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/debugger/decoders/packets.hpp"
#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/profiler.hpp"
#include "emulator/debugger/reports.hpp"
#include "ethernet/addresses.hpp"
#include "support/error.hpp"

namespace alto::debugger {
namespace {

void status(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    report_place(bench);
    const History& history = bench.history;
    bench.transcript.say("the history holds cycles {} to {} ({:.1f} s) in {:.1f} MB", cycle_number(history.earliest()),
                         cycle_number(history.latest()), Seconds(history.latest() - history.earliest()).count(),
                         static_cast<double>(history.bytes()) / mebibyte);
}

void hash(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    bench.transcript.say("{:016x}", state_hash(bench.machine()));
}

void choose_machine(Workbench& bench, Arguments& arguments) {
    const std::vector<lab::Seat>& seats = bench.session.lab().seats();
    const auto host_of = [](const lab::Seat& seat) { return seat.machine().ethernet.host(); };
    if (arguments.empty()) {
        for (std::size_t number = 0; number < seats.size(); ++number) {
            bench.transcript.say("{} {:>3o}  {}  {}", number == bench.selected ? '*' : ' ',
                                 to_number(host_of(seats[number])), seats[number].running() ? "running" : "stopped",
                                 bench.session.pack_sources(number).front());
        }
        return;
    }
    const std::string_view host = arguments.word("an address");
    arguments.finish();
    const auto found = std::ranges::find(seats, ethernet::parse_host(host), host_of);
    if (found == seats.end()) throw Error("no machine has the address {}; 'machine' lists them", host);
    bench.halt_unless_free();
    bench.select(found - seats.begin());
    report_place(bench);
}

void registers(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    const Processor& cpu = bench.machine().cpu;
    bench.transcript.say("T {:06o}  L {:06o}  M {:06o}  IR {:06o}  CARRY {:d}  SKIP {:d}", cpu.t, cpu.l, cpu.m, cpu.ir,
                         cpu.carry, cpu.skip);
    constexpr unsigned rows = 16;
    for (unsigned row = 0; row < rows; ++row) {
        std::vector<std::string> cells;
        for (unsigned number = row; number < mu::register_count; number += rows) {
            const auto which = static_cast<Register>(number);
            const std::string plain = mu::implicit_register_name(number);
            const std::string own = bench.symbols().name(which, cpu.context(Task::emulator).bank);
            cells.push_back(
                fmt::format("{:<3} {:<11} {:06o}", plain, own == plain ? "" : own, read_register(cpu, which)));
        }
        bench.transcript.say("{}", fmt::join(cells, "   "));
    }
}

void tasks(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    const Profile& field = bench.last_field(true).profile;
    const Machine& machine = bench.machine();
    const TaskSet awake = machine.wakeups(machine.now);
    for (unsigned number = 0; number < task_count; ++number) {
        const auto task = static_cast<Task>(number);
        const TaskContext& context = machine.cpu.context(task);
        const std::string_view waiting = task == Task::emulator || awake.has(task) ? "awake" : "";
        bench.transcript.say("{:2o} {:<18} {:<7} {:5.1f}%  {}:{:04o} {}", number, name_of(task),
                             task == machine.cpu.task ? "running" : waiting,
                             100 * field.share_of(field.task_cycles[number]), name_of(context.bank), context.mpc,
                             name_of(task).empty() ? "" : bench.symbols().label({context.bank, context.mpc}));
    }
}

void datapath(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    const CycleRecord& record = bench.cycle();
    const Symbols& symbols = bench.symbols();
    Transcript& out = bench.transcript;
    out.say("{}", micro_line(bench.machine(), symbols, record.place, record.task));
    if (record.stall > Cycles{})
        out.say("  stall    {} more cycle{}", record.stall.count(), record.stall == Cycles{1} ? "" : "s");
    out.say("  bus      {:06o}  from {}", record.bus,
            record.bus_sources.empty() ? "nothing" : fmt::format("{}", fmt::join(record.bus_sources, " and ")));
    out.say("  ALU      {:06o}  {}, with T {:06o}; carry {:d}", record.alu, record.alu_function, record.t,
            record.alu_carry);
    out.say("  shifter  {:06o}  {}", record.shifter,
            record.shifter_function.empty() ? "L as it is" : record.shifter_function);
    if (record.memory.use != MemoryUse::none) {
        constexpr std::array verbs{"", "stored at", "read from", "will come from"};
        out.say("  memory   {:06o}  {} {}", record.memory.value, verbs.at(to_number(record.memory.use)),
                location_text(record.memory.place));
    }
    for (const CycleRecord::Load& load : record.loads)
        out.say("  latch    {:06o}  into {}, over {:06o}", load.after, symbols.name(load.target, record.place.bank),
                load.before);
    if (record.branch != 0) out.say("  branch   {:06o}  into the NEXT of the instruction after", record.branch);
    out.say("  next     task {:o} at {}:{:04o} {}", number_of(record.next_task), name_of(record.next.bank),
            record.next.address, symbols.label(record.next));
}

void microcode(Workbench& bench, Arguments& arguments) {
    const MicroPlace here = micro_place(bench.machine());
    const auto [bank, range] = arguments.empty() ? std::pair(here.bank, Breakpoint::Range{here.address, here.address})
                                                 : arguments.micro_range();
    const std::int64_t count =
        arguments.count_or(range.first == range.last ? 8 : range.last - range.first + 1, bank_words);
    arguments.finish();

    // From a single word it follows NEXT, as neighbours in a bank have little to do with each other.
    MicroPlace place{bank, word(range.first)};
    for (std::int64_t shown = 0; shown < count; ++shown) {
        bench.transcript.say("{} {:<59}  {}", place == here ? '>' : ' ',
                             micro_line(bench.machine(), bench.symbols(), place),
                             source_place(bench.machine(), bench.symbols(), place));
        place.address = range.first == range.last ? bench.machine().control_store.bank(bank)[place.address].next()
                                                  : word((place.address + 1) % bank_words);
    }
}

void memory(Workbench& bench, Arguments& arguments) {
    constexpr std::uint32_t per_line = 8;
    const Breakpoint::Range range = arguments.memory_range();
    const std::int64_t count =
        arguments.count_or(range.first == range.last ? per_line : range.last - range.first + 1, all_ones + 1);
    arguments.finish();
    const std::uint32_t end = std::min<std::uint32_t>(range.first + word(count - 1), range.first | all_ones) + 1;
    for (std::uint32_t first = range.first; first < end; first += per_line) {
        std::string words;
        std::string text;
        for (std::uint32_t place = first; place < std::min(end, first + per_line); ++place) {
            const Word value = bench.machine().peek(static_cast<Location>(place));
            words += fmt::format(" {:06o}", value);
            for (const unsigned byte : {bits<0, 7>(value), bits<8, 15>(value)})
                text += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
        }
        bench.transcript.say("{}:{:<56}  {}", location_text(static_cast<Location>(first)), words, text);
    }
}

template <Description (*Describe)(const Machine&)>
void control_blocks(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    bench.transcript.say("{}", to_text(Describe(bench.machine())));
}

void pixel(Workbench& bench, Arguments& arguments) {
    const auto x = static_cast<int>(arguments.count(0, screen_width - 1));
    const auto y = static_cast<int>(arguments.count(0, screen_height - 1));
    arguments.finish();
    const std::optional<PixelSource> source = pixel_at(bench.machine(), x, y);
    if (!source) return bench.transcript.say("no display block reaches that row");
    bench.transcript.say("{} of the band whose block is at {}",
                         source->word
                             ? fmt::format("bit {} of the word at {},", source->bit, location_text(*source->word))
                             : "in the margin",
                         location_text(source->band.block));
}

// The latest `count` of those that are wanted and have ended by now.
CableEvents latest_events(Workbench& bench, std::int64_t count, bool frames_only) {
    const Cycle now = bench.history.now();
    for (Cycles span = frame_time;; span *= 8) {
        CableEvents events = bench.history.cable().between(now - span, now);
        std::erase_if(events, [&](const lab::CableEvent& event) {
            return event.until > now || (frames_only && event.kind != lab::CableEvent::Kind::frame);
        });
        if (std::ssize(events) < count && now - span > bench.history.earliest()) continue;
        events.erase(events.begin(), events.end() - std::min(count, std::ssize(events)));
        return events;
    }
}

void cable(Workbench& bench, Arguments& arguments) {
    const CableEvents events = latest_events(bench, arguments.count_or(20, Transcript::most_lines), false);
    arguments.finish();
    if (events.empty()) bench.transcript.say("nothing has crossed the cable");
    for (const lab::CableEvent& event : events)
        bench.transcript.say("{} to {}  {}", cycle_number(event.from), cycle_number(event.until),
                             cable_line(bench.session.lab(), event));
}

void packet(Workbench& bench, Arguments& arguments) {
    const std::int64_t back = arguments.count_or(1, Transcript::most_lines);
    arguments.finish();
    const CableEvents frames = latest_events(bench, back, true);
    if (std::ssize(frames) < back) throw Error("the history holds {} packets up to here", frames.size());
    const lab::CableEvent& frame = frames.front();
    bench.transcript.say("at cycle {}\n{}", cycle_number(frame.from), to_text(describe_packet(frame.packet)));
}

void list_shares(Workbench& bench, std::string_view title, const std::vector<Profile::Entry>& entries) {
    constexpr std::size_t most_shown = 16;
    if (!entries.empty()) bench.transcript.say("{}", title);
    for (const Profile::Entry& entry : std::span(entries).first(std::min(entries.size(), most_shown)))
        bench.transcript.say("  {:5.1f}% {:>9}  {}", 100 * bench.profile->share_of(entry.cycles), entry.cycles,
                             entry.name);
}

void report_profile(Workbench& bench) {
    std::vector<Profile::Entry> by_task;
    for (unsigned number = 0; number < task_count; ++number) {
        if (const std::uint64_t cycles = bench.profile->task_cycles[number])
            by_task.push_back({std::string(name_of(static_cast<Task>(number))), cycles});
    }
    std::ranges::stable_sort(by_task, std::greater{}, &Profile::Entry::cycles);
    bench.transcript.say("cycles {} to {}", cycle_number(bench.profile->from), cycle_number(bench.profile->until));
    list_shares(bench, "by task", by_task);
    list_shares(bench, "by microcode label", bench.profile->labels);
    list_shares(bench, "by function", bench.profile->functions);
}

void profile(Workbench& bench, Arguments& arguments) {
    const bool off = arguments.take("off");
    const Cycles span = off || arguments.empty() ? std::chrono::seconds{1} : arguments.duration();
    arguments.finish();
    if (span > longest_profile) throw Error("a profile may cover {:.0f}s", Seconds(longest_profile).count());
    bench.halt_unless_free();
    if (off) return bench.profile.reset();
    bench.make_detour(measure_profile(bench.history, bench.selected, bench.symbols(), span, [&bench](Profile taken) {
        bench.profile = std::move(taken);
        report_profile(bench);
    }));
}

constexpr std::array on_the_machine{
    Command{"status", "", "", "Say where the machine is, and how much history there is", status},
    Command{"machine", "", "[HOST]", "List the machines, or select one by its address", choose_machine},
    Command{"registers", "r", "", "Show the registers", registers},
    Command{"tasks", "", "", "Show all 16 tasks, with their shares of the last field", tasks},
    Command{"datapath", "d", "", "Show what the next microinstruction does", datapath},
    Command{"micro", "", "[PLACE [N]]", "Disassemble microcode, following NEXT", microcode, Offers::microcode,
            "PLACE is [BANK:]ADDRESS, a label or FILE:LINE. FIRST..LAST lists words in order of address."},
    Command{"memory", "x", "[BANK:]ADDRESS [N]", "Show words of memory", memory, Offers::expressions},
    Command{"display", "", "", "Decode the display's control blocks", control_blocks<describe_display>},
    Command{"disk", "", "", "Decode the disk's", control_blocks<describe_disk>},
    Command{"ethernet", "", "", "Decode the Ethernet's", control_blocks<describe_ethernet>},
    Command{"pixel", "", "X Y", "Find the word that a pixel shows", pixel},
    Command{"cable", "", "[N]", "List the last N frames, deferrals and collisions", cable},
    Command{"packet", "", "[N]", "Decode the last packet, or the Nth last", packet},
    Command{"profile", "", "[N|off]", "Profile the last N cycles, or the last second", profile, Offers::nothing,
            "It runs them again and counts every one. The panels show it until 'profile off'."},
    Command{"hash", "", "", "Print the hash of the machine's whole state", hash},
};

}  // namespace

std::span<const Command> machine_commands() { return on_the_machine; }

}  // namespace alto::debugger
