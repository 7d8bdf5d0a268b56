#include "emulator/lab/lockstep.hpp"

namespace alto::lab {

void Lockstep::advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) {
    const Cycle from = seats.front().now();
    const bool alone = seats.size() == 1 && !cable.delays_frames();
    const Cycle end =
        std::min({until, alone ? from + frame_time : ethernet::boundary_after(from), cable.free_of_gateway_until()});
    for (Seat& seat : seats) seat.run_until(end, engine_);
    traffic_.exchange(seats, cable, from, outside);
}

}  // namespace alto::lab
