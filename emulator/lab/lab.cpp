#include "emulator/lab/lab.hpp"

#include <algorithm>

namespace alto::lab {

Lab::Lab(std::vector<Seat> seats, ethernet::Cable cable) : seats_(std::move(seats)), cable_(std::move(cable)) {}

void Lab::run_until(Cycle until, Runner& runner, Outside& outside) {
    while (!finished_) {
        Cycle stop = until;
        for (std::size_t number = 0; number < seats_.size(); ++number) {
            seats_[number].handle_events(number, outside);
            stop = seats_[number].next_stop(stop);
        }
        finished_ = everyone_is_done();
        if (finished_ || now() >= until) return;
        const Cycle before = now();
        runner.advance(seats_, cable_, stop, outside);
        if (now() == before) return;
    }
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
