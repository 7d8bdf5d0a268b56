#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ethernet/signal.hpp"

namespace alto::ethernet {

// A probability, in millionths.
enum class Chance : std::uint32_t { certain = 1'000'000 };

// For a while, `side` and the other stations do not hear each other.
struct Partition {
    Cycle start;
    Cycle stop = never;
    std::vector<Station> side;

    bool separates(Station one, Station other, Cycle moment) const {
        return moment >= start && moment < stop && std::ranges::count(side, one) != std::ranges::count(side, other);
    }

    bool operator==(const Partition&) const = default;
    void visit_state(auto& visit) {
        visit("start", start);
        visit("stop", stop);
        visit("side", side);
    }
};

// The ways in which a bad network differs from a sound cable. Each is drawn afresh for every frame and receiver.
struct Faults {
    std::uint64_t seed = 0;
    Chance loss{};
    Chance reorder{};  // That a frame is held back until a later one has passed it.
    Cycles delay{};
    Cycles jitter{};  // The most that is added to the delay.
    std::vector<Partition> partitions;

    bool none() const { return loss == Chance{} && !postpones() && partitions.empty(); }
    bool postpones() const { return delay + jitter > Cycles{} || reorder != Chance{}; }

    bool operator==(const Faults&) const = default;
    void visit_state(auto& visit) {
        visit("seed", seed);
        visit("loss", loss);
        visit("reorder", reorder);
        visit("delay", delay);
        visit("jitter", jitter);
        visit.require(delay >= Cycles{} && jitter >= Cycles{});
        visit("partitions", partitions);
    }
};

}  // namespace alto::ethernet
