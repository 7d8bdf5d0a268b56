#pragma once

#include "emulator/lab/runner.hpp"

namespace alto::lab {

// How far all seats may run from now without trading symbols. A machine with the cable to itself goes `if_alone`.
Cycle next_meeting(const std::vector<Seat>& seats, const ethernet::Cable& cable, Cycles if_alone);

// The plain runner. Nothing that a station drives can reach another within the propagation time, so the machines run
// that far apart and then trade symbols. A machine that has the cable to itself runs on freely.
class Lockstep : public Runner {
public:
    explicit Lockstep(EngineKind kind = EngineKind::reference) : engine_(kind) {}

    Engine& engine() { return engine_; }

    void advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) override;

private:
    Engine engine_;
    Traffic traffic_;
};

}  // namespace alto::lab
