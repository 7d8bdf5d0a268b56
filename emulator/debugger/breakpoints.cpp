#include "emulator/debugger/breakpoints.hpp"

#include <bitset>

#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/workbench.hpp"
#include "support/error.hpp"

namespace alto::debugger {
namespace {

using Kind = Breakpoint::Kind;

Register register_of(const Breakpoint& point) { return static_cast<Register>(point.ranges.front().first); }

// Whether running this instruction could set off a breakpoint that is not on memory.
bool concerns(const Breakpoint& point, Task task, MicroPlace place, const Decoded& instruction) {
    if (point.kind == Kind::micro) return (point.any_bank || point.bank == place.bank) && point.covers(place.address);
    if (point.kind == Kind::task) return point.covers(number_of(task));
    return point.kind == Kind::change && may_load(instruction, task, register_of(point));
}

// The breakpoints that are not on memory, asked all at once.
class InstructionWire {
public:
    void add(const Breakpoint& point) {
        if (point.kind != Kind::micro) return others_.push_back(point);
        for (unsigned bank = 0; bank < bank_count; ++bank) {
            if (!point.any_bank && point.bank != static_cast<Bank>(bank)) continue;
            for (std::uint32_t address = point.ranges.front().first; address <= point.ranges.front().last; ++address)
                places_[bank].set(address);
        }
    }

    bool operator()(Task task, Bank bank, MicroAddress address, const Decoded& instruction) const {
        return places_[static_cast<unsigned>(bank)][address] ||
               std::ranges::any_of(others_, [&](const Breakpoint& point) {
                   return concerns(point, task, {bank, address}, instruction);
               });
    }

private:
    std::array<std::bitset<bank_words>, bank_count> places_;
    std::vector<Breakpoint> others_;
};

// Whether any breakpoint could catch the machine's next cycle.
bool touches_wire(const Tripwires& wires, const Machine& machine) {
    const auto on_word = [&](std::optional<Location> place, Tripwires::Access access) {
        return place && (wires.words[static_cast<std::size_t>(*place)] & access) != 0;
    };
    const MicroPlace place = micro_place(machine);
    return (wires.instruction &&
            wires.instruction(machine.cpu.task, place.bank, place.address, next_instruction(machine))) ||
           on_word(nova_fetch(machine), Tripwires::fetch) ||
           on_word(word_transferred(machine, MemoryUse::read), Tripwires::read) ||
           on_word(word_transferred(machine, MemoryUse::store), Tripwires::write);
}

void watch_words(Tripwires& wires, const Breakpoint& point, Breakpoint::Range range) {
    if (point.kind == Kind::nova) return watch_nova_code(wires, range);
    for (std::uint32_t place = range.first; place <= range.last; ++place) {
        if (point.kind == Kind::read || point.kind == Kind::access)
            wires.watch(static_cast<Location>(place), Tripwires::read);
        if (point.kind == Kind::write || point.kind == Kind::access)
            wires.watch(static_cast<Location>(place), Tripwires::write);
    }
}

bool catches_transfer(const Breakpoint& point, MemoryUse use, const Machine& machine, Probe& probe, Hit& hit) {
    const std::optional<Location> place = word_transferred(machine, use);
    if (!place || !point.covers(static_cast<std::uint32_t>(*place))) return false;
    hit.address = place;
    hit.value = use == MemoryUse::read && machine.traits().alto2_memory ? machine.reference.latched
                                                                        : probe.examine(machine).bus;
    return true;
}

bool catches_change(Register which, const Machine& machine, Probe& probe, Hit& hit) {
    for (const CycleRecord::Load& load : probe.examine(machine).loads) {
        if (load.target == which && load.after != load.before)
            std::tie(hit.target, hit.value) = std::pair(which, load.after);
    }
    return hit.target.has_value();
}

// The instruction is not stalled.
bool catches(const Breakpoint& point, const Machine& machine, Probe& probe, Hit& hit) {
    switch (point.kind) {
        case Kind::nova: {
            const std::optional<Location> fetch = nova_fetch(machine);
            return fetch && point.covers(address_of(*fetch));
        }
        case Kind::read: return catches_transfer(point, MemoryUse::read, machine, probe, hit);
        case Kind::write: return catches_transfer(point, MemoryUse::store, machine, probe, hit);
        case Kind::access:
            return catches_transfer(point, MemoryUse::store, machine, probe, hit) ||
                   catches_transfer(point, MemoryUse::read, machine, probe, hit);
        default: break;
    }
    if (!concerns(point, machine.cpu.task, micro_place(machine), next_instruction(machine))) return false;
    if (point.kind == Kind::change) return catches_change(register_of(point), machine, probe, hit);
    return point.kind != Kind::task || machine.cpu.just_switched;
}

void add_if_condition_holds(Workbench& bench, Hit hit, std::vector<Hit>& hits) {
    try {
        if (hit.rule->condition && hit.rule->condition->number(hit.scope(bench)) == 0) return;
    } catch (const Error& error) {
        hit.trouble = error.what();
    }
    hits.push_back(std::move(hit));
}

}  // namespace

Scope Hit::scope(Workbench& bench) const {
    const lab::Seat& seat = bench.seat(machine);
    return {bench.symbols(machine),
            seat.machine(),
            seat.now(),
            likely_nova_pc(seat.machine()),
            0,
            address,
            value,
            event != nullptr ? &event->packet : nullptr};
}

std::optional<lab::CableEvent::Kind> cable_event_of(const Breakpoint& point) {
    if (point.kind == Kind::packet) return lab::CableEvent::Kind::frame;
    return point.kind == Kind::collision ? std::optional(lab::CableEvent::Kind::collision) : std::nullopt;
}

void watch_nova_code(Tripwires& wires, Breakpoint::Range addresses) {
    for (unsigned bank = 0; bank < Memory::size >> 16; ++bank) {
        for (std::uint32_t address = addresses.first; address <= addresses.last; ++address)
            wires.watch(location(word(address), bank), Tripwires::fetch);
    }
}

void Breakpoints::changed() {
    ++version_;
    wires_.reset();
}

const Rule& Breakpoints::add(Rule rule) {
    if (rules_.size() == most) throw Error("there may be {} breakpoints; delete some", most);
    rule.breakpoint.id = ++last_id_;
    changed();
    return rules_.emplace_back(std::move(rule));
}

void Breakpoints::set_enabled(int id, bool enabled) {
    for (Rule& rule : rules_) {
        if (rule.breakpoint.id == id) rule.breakpoint.enabled = enabled;
    }
    changed();
}

void Breakpoints::remove_if(const std::function<bool(Rule&)>& unwanted) {
    if (std::erase_if(rules_, unwanted) != 0) changed();
}

void Breakpoints::follow_microcode(std::size_t machine, Bank bank, const std::map<MicroAddress, MicroAddress>& moves) {
    for (Rule& rule : rules_) {
        Breakpoint& point = rule.breakpoint;
        if (point.kind != Kind::micro || point.bank != bank || point.machine != machine) continue;
        Breakpoint::Range& range = point.ranges.front();
        if (range.first == range.last && moves.contains(word(range.first)))
            range.first = range.last = moves.at(word(range.first));
    }
    changed();
}

void Breakpoints::flush_traces() {
    for (Rule& rule : rules_) {
        if (rule.trace) rule.trace->flush();
    }
}

std::vector<std::size_t> Breakpoints::machines(std::size_t machine_count) const {
    std::vector<std::size_t> watched;
    for (std::size_t machine = 0; machine < machine_count; ++machine) {
        const auto looks_at_it = [&](const Rule& rule) {
            const Breakpoint& point = rule.breakpoint;
            return point.enabled && !cable_event_of(point) && point.watches(machine);
        };
        if (std::ranges::any_of(rules_, looks_at_it)) watched.push_back(machine);
    }
    return watched;
}

bool Breakpoints::on_cable() const {
    return std::ranges::any_of(
        rules_, [](const Rule& rule) { return rule.breakpoint.enabled && cable_event_of(rule.breakpoint); });
}

const std::shared_ptr<const Tripwires>& Breakpoints::wires() {
    if (wires_) return wires_;
    auto wires = std::make_shared<Tripwires>();
    InstructionWire on_instructions;
    bool any_on_instructions = false;
    for (const Rule& rule : rules_) {
        const Breakpoint& point = rule.breakpoint;
        if (!point.enabled) continue;
        if (point.kind == Kind::micro || point.kind == Kind::task || point.kind == Kind::change) {
            on_instructions.add(point);
            any_on_instructions = true;
        }
        for (const Breakpoint::Range range : point.ranges) watch_words(*wires, point, range);
    }
    if (any_on_instructions) wires->instruction = std::move(on_instructions);
    return wires_ = std::move(wires);
}

bool Breakpoints::match(Workbench& bench, std::size_t machine, std::vector<Hit>& hits) {
    const lab::Seat& seat = bench.seat(machine);
    if (rules_.empty() || !seat.running() || is_stalled(seat.machine()) || !touches_wire(*wires(), seat.machine()))
        return false;
    bool touched = false;
    for (Rule& rule : rules_) {
        const Breakpoint& point = rule.breakpoint;
        if (!point.enabled || !point.watches(machine)) continue;
        Hit hit{&rule, machine};
        touched |=
            concerns(point, seat.machine().cpu.task, micro_place(seat.machine()), next_instruction(seat.machine()));
        if (!catches(point, seat.machine(), bench.probe, hit)) continue;
        touched = true;
        add_if_condition_holds(bench, std::move(hit), hits);
    }
    return touched;
}

void Breakpoints::match(Workbench& bench, const lab::CableEvent& event, std::vector<Hit>& hits) {
    for (Rule& rule : rules_) {
        if (rule.breakpoint.enabled && cable_event_of(rule.breakpoint) == event.kind)
            add_if_condition_holds(
                bench, {.rule = &rule, .machine = event.machine.value_or(bench.selected), .event = &event}, hits);
    }
}

}  // namespace alto::debugger
