#pragma once

#include <random>

#include "emulator/lab/lab.hpp"
#include "emulator/ui/kiosk/meters.hpp"

namespace alto::kiosk {

// Keeps a game that several kiosks share at its number of players, by starting and stopping this kiosk's spare
// computer players. Kiosks say nothing to each other. Each counts who it hears, and acts after a random wait if the
// count is still wrong, as Altos take turns on the cable.
class Places {
public:
    explicit Places(Host host) : random_(static_cast<unsigned>(host) * 2'654'435'761U) {}

    // How many of the lab's machines should be running, counted from the first. The lab has one for every place.
    std::size_t machines_wanted(const lab::Lab& lab, const CableMeter& cable);

private:
    std::minstd_rand random_;
    std::size_t running_ = 1;
    int step_ = 0;  // What it means to do when the wait is over.
    Cycle due_;
};

}  // namespace alto::kiosk
