#include "emulator/lab/lockstep.hpp"

namespace alto::lab {

Cycle next_meeting(const std::vector<Seat>& seats, const ethernet::Cable& cable, Cycles if_alone) {
    const Cycle from = seats.front().now();
    const bool alone = seats.size() == 1 && !cable.delays_frames();
    return std::min(alone ? from + if_alone : ethernet::boundary_after(from), cable.free_of_gateway_until());
}

void Lockstep::advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) {
    const Cycle from = seats.front().now();
    const Cycle end = std::min(until, next_meeting(seats, cable, frame_time));
    for (Seat& seat : seats) seat.run_until(end, engine_);
    traffic_.exchange(seats, cable, from, outside);
}

}  // namespace alto::lab
