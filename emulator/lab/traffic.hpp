#pragma once

#include <functional>
#include <span>
#include <vector>

#include "emulator/lab/outside.hpp"
#include "emulator/lab/seat.hpp"
#include "ethernet/cable.hpp"

namespace alto::lab {

// What crosses the cable while the machines run from one moment to another.
class Traffic {
public:
    // Takes what the seats have sent after `since` and not committed.
    void gather(std::span<const Seat> seats, Cycle since);

    // Gives the same arrivals and leaves the same cable, however a span of time is cut into calls.
    void carry(ethernet::Cable& cable, Cycle from, Cycle until, const ethernet::Cable::Deliver& deliver);

    // All that follows a run of every seat from `from` in lockstep: carries, commits and reports.
    void exchange(std::span<Seat> seats, ethernet::Cable& cable, Cycle from, Outside& outside);

    // Tells of the frames and collisions that the last carry completed.
    void report(Outside& outside) const;

private:
    std::vector<ethernet::Arrival> symbols_;  // As they leave, earliest first.
    std::vector<CableEvent> events_;
};

}  // namespace alto::lab
