#pragma once

#include <vector>

#include "emulator/lab/runner.hpp"
#include "ethernet/cable.hpp"

namespace alto::lab {

// Each machine boots this long after the one before. Altos that boot in the same cycle draw the same backoff from
// their clocks and collide for ever; twins under a millisecond apart still miss each other's packets, each having its
// receiver off to send. This figure, about 2 ms, also keeps 250 backoff clocks over 200 cycles apart.
inline constexpr Cycles boot_stagger{12'061};

// Machines on one cable. Like them it is a value, and where its runs are cut makes no difference to the outcome.
class Lab {
public:
    // The seats are all at the same moment, and the cable has a station for each.
    Lab(std::vector<Seat> seats, ethernet::Cable cable);

    Cycle now() const { return seats_.front().now(); }
    const std::vector<Seat>& seats() const { return seats_; }
    const ethernet::Cable& cable() const { return cable_; }

    // A machine has quit and no other's script is going to, or all are switched off.
    bool finished() const { return finished_; }

    // Returns early when finished, or when the runner will go no further.
    void run_until(Cycle until, Runner& runner, Outside& outside);

    // Acts on one machine, now.
    void perform(std::size_t machine, const Action& action, Outside& outside);

    void set_watched(std::size_t machine, bool watched) { seats_.at(machine).set_watched(watched); }

    // Has the cable's gateway send a packet. False if too many wait.
    bool import(ethernet::Import import) { return cable_.import(std::move(import), now()); }

    // For a debugger, which edits a lab and puts it back as it was.
    Seat& seat(std::size_t machine) { return seats_.at(machine); }
    void put_back(const ethernet::Cable& cable, bool finished) {
        cable_ = cable;
        finished_ = finished;
    }

private:
    bool everyone_is_done() const;

    std::vector<Seat> seats_;
    ethernet::Cable cable_;
    bool finished_ = false;
};

}  // namespace alto::lab
