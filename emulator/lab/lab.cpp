#include "emulator/lab/lab.hpp"

#include <algorithm>

namespace alto::lab {
namespace {

// Bounds the symbols that pile up when one machine has the cable to itself.
constexpr Cycles lone_slice = frame_time;

}  // namespace

Lab::Lab(std::vector<Seat> seats, ethernet::Cable cable) : seats_(std::move(seats)), cable_(std::move(cable)) {}

// Nothing that a machine drives can reach another within the propagation time, so machines run that far apart and
// then trade symbols. Slices end on multiples of their length, wherever the caller stops in between.
void Lab::run_until(Cycle until, Outside& outside) {
    const bool alone = seats_.size() == 1 && !cable_.delays_frames();
    const Cycles length = alone ? lone_slice : ethernet::propagation;
    const ethernet::Cable::Deliver deliver = [&](ethernet::Station listener, const ethernet::Arrival& arrival) {
        seats_[static_cast<std::size_t>(listener)].hear(arrival);
    };

    while (!finished_) {
        const Cycle boundary = now() - now().time_since_epoch() % length + length;
        const Cycle end = std::min({boundary, until, cable_.free_of_gateway_until()});
        for (std::size_t number = 0; number < seats_.size(); ++number) {
            Seat& seat = seats_[number];
            do {
                seat.run_until(end, number, outside);
            } while (!alone && seat.now() < end);
        }
        carry_symbols(deliver, outside);

        if (alone || end == boundary) {
            if (cable_.delays_frames()) cable_.release_delayed(now(), deliver);
            finished_ = everyone_is_done();
        }
        if (end == until) return;
    }
}

void Lab::carry_symbols(const ethernet::Cable::Deliver& deliver, Outside& outside) {
    for (std::size_t number = 0; number < seats_.size(); ++number) {
        std::vector<ethernet::Symbol>& sent = seats_[number].sent();
        for (const ethernet::Symbol& symbol : sent) {
            if (const auto frame = cable_.carry(static_cast<ethernet::Station>(number), symbol, deliver)) {
                outside.frame_sent(*frame);
            }
        }
        sent.clear();
    }
    for (const ethernet::Frame& frame : cable_.run_gateway(now(), deliver)) outside.frame_imported(frame);
}

bool Lab::everyone_is_done() const {
    if (std::ranges::all_of(seats_, &Seat::switched_off)) return true;
    return std::ranges::any_of(seats_, [](const Seat& seat) { return seat.quit().has_value(); }) &&
           std::ranges::none_of(seats_, [](const Seat& seat) { return seat.player().will_quit(); });
}

void Lab::perform(std::size_t machine, const Action& action, Outside& outside) {
    seats_.at(machine).perform(action, machine, outside);
}

}  // namespace alto::lab
