#include "emulator/lab/lockstep.hpp"

namespace alto::lab {

void Lockstep::advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) {
    const Cycle from = seats.front().now();
    const bool alone = seats.size() == 1 && !cable.delays_frames();
    const Cycle end =
        std::min({until, alone ? from + frame_time : ethernet::boundary_after(from), cable.free_of_gateway_until()});
    for (Seat& seat : seats) seat.run_until(end, engine_);

    traffic_.gather(seats, from);
    traffic_.carry(cable, from, seats.front().now(), [&](ethernet::Station listener, const ethernet::Arrival& arrival) {
        seats[static_cast<std::size_t>(listener)].hear(arrival);
    });
    for (std::size_t number = 0; number < seats.size(); ++number) seats[number].commit(number, outside);
    traffic_.report(outside);
}

}  // namespace alto::lab
