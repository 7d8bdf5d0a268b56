#pragma once

#include "emulator/lab/runner.hpp"

namespace alto::lab {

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
