#pragma once

#include <optional>
#include <vector>

#include "ethernet/frame.hpp"

namespace alto::ethernet {

// Whole packets on their slow way to one station.
class DelayLine {
public:
    static constexpr std::size_t capacity = 1024;  // Further packets are lost, as in a full router.
    static constexpr Cycles longest_hold = std::chrono::seconds{1};

    // A `held` packet also waits for one that is not held to pass it, or for longest_hold.
    void add(Cycle due, Packet packet, bool held);

    // The packet to send at `now`, if any.
    std::optional<Packet> take(Cycle now);
    bool empty() const { return waiting_.empty(); }

    bool operator==(const DelayLine&) const = default;
    void visit_state(auto& visit) { visit("waiting", waiting_); }

private:
    struct Waiting {
        Frame frame;  // Its start is when it is due.
        bool held = false;

        bool operator==(const Waiting&) const = default;
        void visit_state(auto& visit) {
            visit("frame", frame);
            visit("held", held);
        }
    };

    std::vector<Waiting> waiting_;  // Earliest first.
};

}  // namespace alto::ethernet
