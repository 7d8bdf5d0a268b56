#include "emulator/lab/seat.hpp"

#include "emulator/engine/reference.hpp"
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

void Seat::run_until(Cycle until, std::size_t number, Outside& outside) {
    for (const bool had_quit = quit_.has_value(); quit_.has_value() == had_quit;) {
        const Cycle event = next_event();
        if (event <= now()) {
            handle_event(number, outside);
        } else if (now() >= until) {
            return;
        } else if (running_) {
            run_reference(machine_, outputs_, std::min(event, until) - lag_);
            collect_outputs(number, outside);
        } else {
            lag_ += std::min(event, until) - now();
        }
    }
}

Cycle Seat::next_event() const {
    const bool anything_to_stop = running_ || player_.playing();
    return std::min({power_on_, anything_to_stop ? power_off_ : never, boot_keys_lift_, player_.due()});
}

void Seat::handle_event(std::size_t number, Outside& outside) {
    if (power_on_ <= now()) {
        boot(boot_);
    } else if (boot_keys_lift_ <= now()) {
        set_boot_keys(boot_.from_network && !sent_since_boot_);
    } else if (player_.due() <= now()) {
        perform(Action(player_.take()), number, outside);
    } else {
        running_ = false;
        player_.stop();
    }
}

void Seat::collect_outputs(std::size_t number, Outside& outside) {
    for (const SectorWrite& write : outputs_.sector_writes) outside.sector_written(number, write);
    outputs_.sector_writes.clear();

    for (const ethernet::Symbol& symbol : outputs_.ethernet.symbols) {
        sent_.push_back({symbol.start + lag_, symbol.kind, symbol.value});
        sent_since_boot_ |= symbol.kind == ethernet::Symbol::Kind::end;
    }
    outputs_.ethernet.symbols.clear();

    const std::optional<Word> call = std::exchange(outputs_.host_call, std::nullopt);
    if (call == wake_script) player_.wake(now());
    if (call == quit_script && player_.playing()) perform(Quit{}, number, outside);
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
