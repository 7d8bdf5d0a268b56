#pragma once

#include <deque>
#include <set>

#include "ethernet/bridges/envelope.hpp"

namespace alto::bridges {

// Tells a frame that has come by a second way from one that was sent twice.
class Repeats {
public:
    // True the first time for each origin and sequence number.
    bool is_new(const Trailer& trailer);

    // A foreign frame has no number, but each witness (a bridge of ours, or another origin) reports each sending once.
    // True unless a recent frame with the same words has yet to be reported by this witness.
    bool is_new_foreign(const ethernet::Packet& packet, std::uint64_t witness, HostTime now);

private:
    using Number = std::pair<Origin, std::uint32_t>;

    struct Foreign {
        HostTime heard;
        std::uint64_t hash = 0;
        std::set<std::uint64_t> witnesses;
    };

    std::set<Number> numbers_;
    std::deque<Number> oldest_first_;
    std::deque<Foreign> foreign_;
};

}  // namespace alto::bridges
