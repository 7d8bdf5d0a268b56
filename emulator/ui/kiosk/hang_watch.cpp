#include "emulator/ui/kiosk/hang_watch.hpp"

#include <utility>

#include "emulator/machine/reserved_words.hpp"

namespace alto::kiosk {
namespace {

constexpr int presses_deserving_an_answer = 5;

}  // namespace

bool has_our_program(const Machine& machine) {
    std::optional<media::Pack> pack = machine.disk.drives().pack(0);
    return pack && toolchain::set_parameters(*pack, {});
}

Word heartbeat_of(const Machine& machine) { return machine.peek(location(toolchain::memory_map::heartbeat)); }

bool display_is_on(const Machine& machine) { return machine.peek(location(reserved::display_list)) != 0; }

HangWatch::HangWatch(const lab::Lab& lab) : last_alive_(lab.now()) {
    for (std::size_t number = 0; number < lab.seats().size(); ++number) {
        const Machine& machine = lab.seats()[number].machine();
        if (heartbeat_of(machine) != 0 && has_our_program(machine))
            pulses_.push_back({number, heartbeat_of(machine), machine.now});
    }
}

bool HangWatch::has_hung(const lab::Lab& lab, const Timers& timers) {
    for (Pulse& pulse : pulses_) {
        const Machine& machine = lab.seats()[pulse.machine].machine();
        if (std::exchange(pulse.value, heartbeat_of(machine)) != heartbeat_of(machine)) pulse.changed = machine.now;
        if (machine.now - pulse.changed >= timers.hang) return true;
    }
    const bool front_has_pulse = !pulses_.empty() && pulses_.front().machine == 0;
    return lab.finished() || (!front_has_pulse && is_unresponsive(lab.seats().front(), timers));
}

bool HangWatch::is_unresponsive(const lab::Seat& seat, const Timers& timers) {
    if (seat.picture().rows != last_picture_) {
        last_picture_ = seat.picture().rows;
        presses_ = 0;
    }
    if (display_is_on(seat.machine()) && presses_ < presses_deserving_an_answer) last_alive_ = seat.now();
    return seat.now() - last_alive_ >= timers.unresponsive;
}

}  // namespace alto::kiosk
