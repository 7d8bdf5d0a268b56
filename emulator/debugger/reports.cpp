#include "emulator/debugger/reports.hpp"

#include <fmt/format.h>

#include "emulator/debugger/decoders/packets.hpp"
#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/workbench.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

std::string host_text(const lab::Seat& seat) { return fmt::format("{:o}", to_number(seat.machine().ethernet.host())); }

std::string transfer_text(const Machine& machine, const Symbols& symbols, Location place, Word value) {
    const std::string label =
        place == emulator_location(machine, address_of(place)) ? symbols.label(address_of(place)) : "";
    const std::string name = location_text(place) + (label.empty() ? "" : " (" + label + ")");
    if (word_transferred(machine, MemoryUse::store) != place) return fmt::format("reads {:06o} from {}", value, name);
    return fmt::format("writes {:06o} over {:06o} at {}", value, machine.peek(place), name);
}

}  // namespace

std::string location_text(Location place) {
    const unsigned bank = bank_of(place);
    return fmt::format("{}{:06o}", bank == 0 ? "" : fmt::format("{}:", bank), address_of(place));
}

std::string micro_line(const Machine& machine, const Symbols& symbols, MicroPlace place, std::optional<Task> task) {
    return fmt::format("{}:{:04o} {:<18} {}", name_of(place.bank), place.address, symbols.label(place),
                       symbols.disassemble(machine, place, task));
}

std::string nova_line(const Machine& machine, const Symbols& symbols, Word address) {
    const Word instruction = machine.peek(emulator_location(machine, address));
    const std::string label = symbols.program() != nullptr ? fmt::format("{:<21} ", symbols.label(address)) : "";
    return fmt::format("{:06o} {}{:06o}  {}", address, label, instruction,
                       toolchain::nova::disassemble(instruction, address));
}

std::string source_place(const Symbols& symbols, Word address) {
    const toolchain::debug::Line* line = symbols.program() != nullptr ? symbols.program()->line_at(address) : nullptr;
    return line == nullptr
               ? ""
               : fmt::format("{}:{}", Path(symbols.program()->files[line->file].name).filename().string(), line->line);
}

std::string source_place(const Machine& machine, const Symbols& symbols, MicroPlace place) {
    const std::optional<mu::SourceLines> lines = symbols.source_of(machine, place);
    if (!lines) return "";
    return fmt::format("{}:{}", symbols.microcode(place.bank).assembly.map.files[lines->file].name, lines->first);
}

std::string_view source_line(std::string_view text, int number) {
    const std::vector<std::string_view> lines = split(text, '\n');
    return number >= 1 && number <= std::ssize(lines) ? lines[number - 1] : "";
}

std::string cable_line(const lab::Lab& lab, const lab::CableEvent& event) {
    const std::string sender = event.machine ? "machine " + host_text(lab.seats()[*event.machine]) : "the gateway";
    const auto cycles = (event.until - event.from).count();
    switch (event.kind) {
        case lab::CableEvent::Kind::frame: return fmt::format("{} sent {}", sender, summarise_packet(event.packet));
        case lab::CableEvent::Kind::collision: return fmt::format("{} collided after {} cycles", sender, cycles);
        default: return fmt::format("{} deferred for {} cycles", sender, cycles);
    }
}

std::string what_was_caught(Workbench& bench, const Hit& hit) {
    const Scope scope = hit.scope(bench);
    std::vector<std::string> parts;
    if (hit.event != nullptr) parts.push_back(cable_line(bench.session.lab(), *hit.event));
    if (hit.address) parts.push_back(transfer_text(scope.machine, scope.symbols, *hit.address, hit.value.value_or(0)));
    if (hit.target) {
        parts.push_back(fmt::format("{} goes from {:06o} to {:06o}",
                                    scope.symbols.name(*hit.target, micro_place(scope.machine).bank),
                                    read_register(scope.machine.cpu, *hit.target), hit.value.value_or(0)));
    }
    for (const Expression& expression : hit.rule->shown) {
        try {
            parts.push_back(fmt::format("{} = {}", expression.text(), expression.show(scope)));
        } catch (const Error& error) {
            parts.push_back(fmt::format("{}: {}", expression.text(), error.what()));
        }
    }
    if (!hit.trouble.empty()) parts.push_back("the condition has no value: " + hit.trouble);
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string stop_line(Workbench& bench, const Hit& hit) {
    const std::string caught = what_was_caught(bench, hit);
    return fmt::format("breakpoint {}, {}{}{}", hit.rule->breakpoint.id, hit.rule->breakpoint.text,
                       caught.empty() ? "" : ": ", caught);
}

std::string log_line(Workbench& bench, const Hit& hit) {
    const lab::Seat& seat = bench.seat(hit.machine);
    const Machine& machine = seat.machine();
    const Processor& cpu = machine.cpu;
    const Breakpoint& point = hit.rule->breakpoint;
    std::string line = std::to_string(cycle_number(seat.now()));
    if (hit.event == nullptr && !point.machine) line += "  machine " + host_text(seat);
    if (point.kind == Breakpoint::Kind::nova) {
        line += fmt::format("  AC {:06o} {:06o} {:06o} {:06o} C {:d}  {}", cpu.r[3], cpu.r[2], cpu.r[1], cpu.r[0],
                            cpu.carry, nova_line(machine, bench.symbols(hit.machine), likely_nova_pc(machine)));
    } else if (hit.event == nullptr) {
        line += fmt::format("  task {:02o}  T {:06o} L {:06o}  {}", number_of(cpu.task), cpu.t, cpu.l,
                            micro_line(machine, bench.symbols(hit.machine), micro_place(machine), cpu.task));
    }
    const std::string caught = what_was_caught(bench, hit);
    return caught.empty() ? line : line + "  " + caught;
}

void report_place(Workbench& bench) {
    const lab::Seat& seat = bench.seat(bench.selected);
    const Machine& machine = seat.machine();
    const Symbols& symbols = bench.symbols();
    std::string heading = fmt::format("cycle {}", cycle_number(seat.now()));
    if (bench.history.in_past()) heading += fmt::format(" ({} ago)", (bench.history.latest() - seat.now()).count());
    if (bench.session.lab().seats().size() > 1) heading += ", machine " + host_text(seat);
    if (!seat.running()) return bench.transcript.say("{}, not running", heading);

    bench.transcript.say("{}, task {:o} ({}){}", heading, number_of(machine.cpu.task), name_of(machine.cpu.task),
                         is_stalled(machine) ? ", stalled" : "");
    bench.transcript.say("  {}", micro_line(machine, symbols, micro_place(machine), machine.cpu.task));
    if (!bench.latest_nova_instruction()) return;
    const Word pc = bench.nova_pc();
    bench.transcript.say("  {}", nova_line(machine, symbols, pc));
    if (const std::string place = source_place(symbols, pc); !place.empty()) {
        const toolchain::debug::Line& line = *symbols.program()->line_at(pc);
        bench.transcript.say("  {:<28} {}", place,
                             trim(source_line(symbols.program()->files[line.file].text, line.line)));
    }
}

}  // namespace alto::debugger
