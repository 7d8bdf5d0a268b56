#include "emulator/lab/seat.hpp"

#include <algorithm>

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
    : machine_(std::move(machine)), power_on_(power_on), power_off_(power_off), boot_(boot) {}

Cycle Seat::next_event() const {
    const bool anything_to_stop = running_ || player_.playing();
    return std::min({power_on_, anything_to_stop ? power_off_ : never, boot_keys_lift_, call_.due, player_.due()});
}

void Seat::handle_events(std::size_t number, Outside& outside) {
    while (next_event() <= now()) handle_event(number, outside);
}

void Seat::handle_event(std::size_t number, Outside& outside) {
    if (power_on_ <= now()) {
        boot(boot_);
    } else if (boot_keys_lift_ <= now()) {
        set_boot_keys(boot_.from_network && !sent_since_boot_);
    } else if (call_.due <= now()) {
        std::exchange(call_, {}).quits ? perform(Quit{}, number, outside) : player_.wake(now());
    } else if (player_.due() <= now()) {
        perform(Action(player_.take()), number, outside);
    } else {
        running_ = false;
        player_.stop();
    }
}

void Seat::run_until(Cycle until, Engine& engine) {
    if (!running_) lag_ += until - now();
    while (now() < std::min(until, call_.due)) {
        engine.run(machine_, outputs_, std::min(until, call_.due) - lag_);
        if (outputs_.host_call) note_call(*outputs_.host_call);
    }
}

// The other machines must stop too before a script can act, so a call waits for the next of the cable's boundaries.
void Seat::note_call(Word bus) {
    const bool quits = bus == quit_script && player_.playing();
    if (quits || (bus == wake_script && player_.waiting()))
        call_ = {ethernet::boundary_after(now() - Cycles{1}), quits || call_.quits};
}

void Seat::commit(std::size_t number, Outside& outside) {
    for (const SectorWrite& write : outputs_.sector_writes) outside.sector_written(number, write);
    outputs_.sector_writes.clear();
    sent_since_boot_ |= std::ranges::count(sent(), ethernet::Symbol::Kind::end, &ethernet::Symbol::kind) != 0;
    outputs_.ethernet.symbols.clear();
    machine_.memory.stop_log();
}

void Seat::mark(std::optional<Checkpoint>& checkpoint) {
    if (!checkpoint) checkpoint.emplace(Checkpoint{.core = static_cast<const MachineCore&>(machine_)});
    checkpoint->core = static_cast<const MachineCore&>(machine_);
    checkpoint->lag = lag_;
    checkpoint->frames_received = frames_received();
    checkpoint->beam = picture().beam;
    machine_.memory.start_log();
}

// Finished rows of the picture are left, as running again draws them again.
void Seat::go_back(const Checkpoint& checkpoint) {
    static_cast<MachineCore&>(machine_) = checkpoint.core;
    machine_.memory.undo();
    lag_ = checkpoint.lag;
    outputs_.ethernet.frames_received = checkpoint.frames_received;
    outputs_.picture.beam = checkpoint.beam;
    outputs_.ethernet.symbols.clear();
    outputs_.sector_writes.clear();
    call_ = {};
}

void Seat::perform(const Action& action, std::size_t number, Outside& outside) {
    std::visit(Overloaded{
                   [&](const KeyEdge& edge) { machine_.switches.set(edge.key, edge.down); },
                   [&](const MouseAction& mouse) {
                       if (!mouse.absolute) return machine_.mouse.move(mouse.x, mouse.y);
                       machine_.poke(location(mouse_x_address), mouse.x);
                       machine_.poke(location(mouse_y_address), mouse.y);
                   },
                   [&](const Boot& keys) { boot(keys); },
                   [&](const SetRunning& set) { running_ = set.running; },
                   [&](const SetHost& set) { machine_.ethernet.rewire(set.host); },
                   [&](const ChangePack& change) {
                       machine_.disk.drives().change_pack(change.unit,
                                                          outside.swap_pack(number, machine_.ethernet.host(), change));
                   },
                   [&](const Wait& /*wait*/) { player_.wait(); },
                   [&](const Quit& quit) {
                       quit_ = quit;
                       player_.stop();
                   },
               },
               action);
}

void Seat::hear(ethernet::Arrival arrival) {
    arrival.symbol.start -= lag_;
    if (running_) machine_.ethernet.hear(arrival);
}

void Seat::boot(Boot keys) {
    if (boot_keys_lift_ != never) set_boot_keys(false);
    boot_ = keys;
    if (keys != Boot{}) set_boot_keys(true);
    machine_.reset();
    power_on_ = never;
    running_ = true;
    sent_since_boot_ = false;
}

// The first keyboard word is a disk address. If its last key, BS, is down, the second word is a boot file's number.
void Seat::set_boot_keys(bool down) {
    const std::uint32_t held = boot_.from_network ? 1U << 16 | boot_.number : std::uint32_t{boot_.number} << 16;
    for (unsigned code = 0; code < 32; ++code) {
        if ((held >> (31 - code) & 1) != 0) machine_.switches.set(static_cast<Key>(code), down);
    }
    boot_keys_lift_ = down ? now() + boot_keys_time : never;
}

}  // namespace alto::lab
