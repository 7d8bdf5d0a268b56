#pragma once

#include <cstdint>
#include <vector>

#include "ethernet/symbol.hpp"

namespace alto::ethernet {

// Tells apart the senders that one station hears. Not a host address.
enum class Station : std::uint16_t {};

// A symbol as it reaches a station.
struct Arrival {
    Station source{};
    Symbol symbol;
    bool lost = false;  // It holds carrier and collides, but the receiver misses it.

    bool operator==(const Arrival&) const = default;
};

// The cable as one station hears it: the OR of everyone's symbols, over the recent past and the known future.
class Signal {
public:
    enum class Ear : std::uint8_t { transmitter, receiver };

    void add(const Arrival& arrival);
    void forget_before(Cycle moment);
    bool silent() const { return bursts_.empty(); }

    // The level in the 64 cycles from `start`, the earliest in the lowest bit.
    std::uint64_t window(Cycle start, Ear ear) const {
        std::uint64_t levels = 0;
        for (const Burst& burst : bursts_) {
            const std::int64_t offset = (burst.start - start).count();
            if (offset >= 64) break;
            if (offset <= -32 || !burst.reaches(ear)) continue;
            levels |= offset >= 0 ? std::uint64_t{burst.cells} << offset : burst.cells >> -offset;
        }
        return levels;
    }

    // Carrier is present if the cable was high in this cycle or either of the two before.
    Cycle first_without_carrier(Cycle from, Ear ear) const;
    Cycle first_high(Cycle from, Ear ear) const;

    // When a station that drives `own` notices a high cable where it drives low; after the symbol, if it does not.
    Cycle collision_noticed(const Symbol& own) const;

    bool operator==(const Signal&) const = default;
    void visit_state(auto& visit) { visit("bursts", bursts_); }

private:
    struct Burst {
        Cycle start;
        Cells cells = 0;
        Station source{};
        bool lost = false;

        bool reaches(Ear ear) const { return !lost || ear == Ear::transmitter; }
        bool operator==(const Burst&) const = default;
        void visit_state(auto& visit) {
            visit("start", start);
            visit("cells", cells);
            visit("source", source);
            visit("lost", lost);
        }
    };

    std::vector<Burst> bursts_;  // In order of start and source, however they arrived.
};

}  // namespace alto::ethernet
