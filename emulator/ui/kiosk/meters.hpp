#pragma once

#include <array>
#include <deque>
#include <random>

#include "emulator/machine/task.hpp"
#include "ethernet/addresses.hpp"

// What "inside the machine" shows.
namespace alto::kiosk {

// Each task's share of the last few seconds, from a look at the processor about every millisecond.
class TaskMeter {
public:
    Cycle due() const { return due_; }

    // Looks only if it is time to.
    void look(Cycle now, Task running);

    // From 0 to 1. It changes twice a second, so that it can be read.
    double share(Task task) const { return shares_.at(number_of(task)); }

private:
    std::minstd_rand random_;  // Or the looks would keep step with the display.
    Cycle due_;
    Cycle next_reading_;
    std::array<double, task_count> sightings_{};
    std::array<double, task_count> shares_{};
};

// The packets of the last few seconds.
class CableMeter {
public:
    static constexpr Cycles span = std::chrono::seconds{3};

    struct Sighting {
        Cycle start;
        Host source{};
        Host destination{};
    };

    void add(const ethernet::Frame& frame);
    void forget_old(Cycle now);

    // It changes once a second.
    unsigned packets_a_second() const { return rate_; }

    // Oldest first.
    const std::deque<Sighting>& sightings() const { return sightings_; }

private:
    std::deque<Sighting> sightings_;
    unsigned rate_ = 0;
    Cycle next_reading_;
};

}  // namespace alto::kiosk
