#include "emulator/lab/seat.hpp"

#include <algorithm>

#include "emulator/machine/reserved_words.hpp"
#include "ethernet/cable.hpp"
#include "support/overloaded.hpp"

namespace alto::lab {
namespace {

constexpr Word wake_script = 020000;
constexpr Word quit_script = 040000;

// The microcode reads a disk address at once. A boot file's number is read by a loader that a server sends every few
// seconds, so those keys stay down until the machine has sent its request. It is asked at intervals whether it has.
constexpr Cycles boot_keys_time = std::chrono::milliseconds{100};

}  // namespace

Seat::Seat(Machine machine, Boot boot, Cycle power_on, Cycle power_off)
    : machine_(std::move(machine)), status_{.power_on = power_on, .power_off = power_off, .boot = boot} {}

Cycle Seat::next_event() const { return next_stop(status_.player.due()); }

Cycle Seat::next_stop(Cycle until) const {
    const bool anything_to_stop = status_.running || status_.player.playing();
    return std::min({status_.power_on, anything_to_stop ? status_.power_off : never, status_.boot_keys_lift,
                     status_.call.due, status_.player.next_stop(until)});
}

void Seat::handle_events(std::size_t number, Outside& outside) {
    while (next_event() <= now()) handle_event(number, outside);
}

void Seat::handle_event(std::size_t number, Outside& outside) {
    if (status_.power_on <= now()) {
        boot(status_.boot);
    } else if (status_.boot_keys_lift <= now()) {
        set_boot_keys(status_.boot.from_network && !status_.sent_since_boot);
    } else if (status_.call.due <= now()) {
        std::exchange(status_.call, {}).quits ? perform(Quit{}, number, outside) : status_.player.wake(now());
    } else if (status_.player.due() <= now()) {
        perform(Action(status_.player.take()), number, outside);
    } else {
        status_.running = false;
        status_.player.stop();
    }
}

void Seat::run_until(Cycle until, Engine& engine) {
    while (now() < std::min(until, status_.call.due)) {
        const Cycle end = std::min({until, status_.call.due, status_.player.due()});
        if (end == now()) {
            Outside nowhere;
            perform(status_.player.take(), 0, nowhere);
        } else if (!status_.running) {
            status_.lag += end - now();
        } else {
            engine.run(machine_, outputs_, end - status_.lag);
            if (outputs_.host_call) note_call(*outputs_.host_call);
        }
    }
}

// The other machines must stop too before a script can act, so a call waits for the next of the cable's boundaries.
void Seat::note_call(Word bus) {
    const bool quits = bus == quit_script && status_.player.playing();
    if (quits || (bus == wake_script && status_.player.waiting()))
        status_.call = {ethernet::boundary_after(now() - Cycles{1}), quits || status_.call.quits};
}

void Seat::commit(std::size_t number, Outside& outside) {
    for (const SectorWrite& write : outputs_.sector_writes) outside.sector_written(number, write);
    outputs_.sector_writes.clear();
    for (const EthernetOutput::Deferral& wait : outputs_.ethernet.deferrals)
        outside.cable_used({CableEvent::Kind::deferral, number, wait.from + lag(), wait.until + lag()});
    outputs_.ethernet.deferrals.clear();
    status_.sent_since_boot |= std::ranges::count(sent(), ethernet::Symbol::Kind::end, &ethernet::Symbol::kind) != 0;
    outputs_.ethernet.symbols.clear();
    machine_.memory.stop_log();
}

void Seat::mark(std::optional<Checkpoint>& checkpoint) {
    if (!checkpoint) checkpoint.emplace(Checkpoint{.core = static_cast<const MachineCore&>(machine_)});
    fill(*checkpoint);
    machine_.memory.start_log();
}

// Finished rows of the picture are left, as running again draws them again.
void Seat::go_back(const Checkpoint& checkpoint) {
    restore(checkpoint);
    machine_.memory.undo();
    status_.call = {};
}

Seat::Outline Seat::outline() const {
    Outline outline{{.core = static_cast<const MachineCore&>(machine_)}, status_};
    fill(outline.checkpoint);
    return outline;
}

void Seat::put_back(const Outline& outline) {
    restore(outline.checkpoint);
    status_ = outline.status;
}

void Seat::fill(Checkpoint& checkpoint) const {
    checkpoint.core = static_cast<const MachineCore&>(machine_);
    checkpoint.lag = status_.lag;
    checkpoint.frames_received = frames_received();
    checkpoint.beam = picture().beam;
    checkpoint.tripped = outputs_.tripped;
    checkpoint.ready_since = outputs_.ethernet.ready_since;
    checkpoint.script_place = status_.player.place();
}

void Seat::restore(const Checkpoint& checkpoint) {
    static_cast<MachineCore&>(machine_) = checkpoint.core;
    status_.lag = checkpoint.lag;
    outputs_.ethernet.frames_received = checkpoint.frames_received;
    outputs_.picture.beam = checkpoint.beam;
    outputs_.tripped = checkpoint.tripped;
    outputs_.ethernet.ready_since = checkpoint.ready_since;
    outputs_.ethernet.deferrals.clear();
    status_.player.go_back(checkpoint.script_place);
    outputs_.ethernet.symbols.clear();
    outputs_.sector_writes.clear();
}

void Seat::set_tripwires(std::shared_ptr<const Tripwires> wires) {
    outputs_.tripwires = std::move(wires);
    outputs_.tripped = never;
}

void Seat::perform(const Action& action, std::size_t number, Outside& outside) {
    std::visit(Overloaded{
                   [&](const KeyEdge& edge) { machine_.switches.set(edge.key, edge.down); },
                   [&](const MouseAction& mouse) {
                       if (!mouse.absolute) return machine_.mouse.move(mouse.x, mouse.y);
                       machine_.poke(location(reserved::mouse_x), mouse.x);
                       machine_.poke(location(reserved::mouse_y), mouse.y);
                   },
                   [&](const Boot& keys) { boot(keys); },
                   [&](const SetRunning& set) { status_.running = set.running; },
                   [&](const SetHost& set) { machine_.ethernet.rewire(set.host); },
                   [&](const ChangePack& change) {
                       machine_.disk.drives().change_pack(change.unit,
                                                          outside.swap_pack(number, machine_.ethernet.host(), change));
                   },
                   [&](const Wait& /*wait*/) { status_.player.wait(); },
                   [&](const Quit& quit) {
                       status_.quit = quit;
                       status_.player.stop();
                   },
               },
               action);
}

void Seat::hear(ethernet::Arrival arrival) {
    arrival.symbol.start -= status_.lag;
    if (status_.running) machine_.ethernet.hear(arrival);
}

void Seat::boot(Boot keys) {
    if (status_.boot_keys_lift != never) set_boot_keys(false);
    status_.boot = keys;
    if (keys != Boot{}) set_boot_keys(true);
    machine_.reset();
    status_.power_on = never;
    status_.running = true;
    status_.sent_since_boot = false;
}

// The first keyboard word is a disk address. If its last key, BS, is down, the second word is a boot file's number.
void Seat::set_boot_keys(bool down) {
    const std::uint32_t held =
        status_.boot.from_network ? 1U << 16 | status_.boot.number : std::uint32_t{status_.boot.number} << 16;
    for (unsigned code = 0; code < 32; ++code) {
        if ((held >> (31 - code) & 1) != 0) machine_.switches.set(static_cast<Key>(code), down);
    }
    status_.boot_keys_lift = down ? now() + boot_keys_time : never;
}

}  // namespace alto::lab
