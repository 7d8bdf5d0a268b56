#pragma once

#include <memory>
#include <vector>

#include "emulator/lab/traffic.hpp"

namespace alto::lab {

// A way of running a lab's machines together. Every runner gives the same result, and none holds any state of the lab.
class Runner {
public:
    virtual ~Runner() = default;

    // Takes the seats and the cable some way towards `until`, at most to a guest's call, and commits what they did.
    // No seat has a stop before `until`.
    virtual void advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) = 0;
};

// The reference engine runs in lockstep on one thread. The fast one runs ahead on `threads`; 0 means every core.
std::unique_ptr<Runner> make_runner(EngineKind kind, unsigned threads = 0);

}  // namespace alto::lab
