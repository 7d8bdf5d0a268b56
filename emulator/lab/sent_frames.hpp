#pragma once

#include <deque>
#include <unordered_map>

#include "ethernet/frame.hpp"

namespace alto::lab {

// The frames that a lab has given to bridges. One that goes back and takes another course will send many of them
// again, and the world has had those.
class SentFrames {
public:
    // Notes a packet that leaves at `moment`. False if it left on a course that was given up.
    bool is_new(const ethernet::Packet& packet, Cycle moment);

    void forget_before(Cycle moment);

    // The lab, which had reached `latest`, goes on from `now`.
    void change_course(Cycle now, Cycle latest);

private:
    struct Sent {
        Cycle moment;
        std::size_t digest = 0;
    };

    std::deque<Sent> sent_;
    std::unordered_map<std::size_t, std::size_t> given_up_;  // How many of each.
    Cycle expected_until_;
};

}  // namespace alto::lab
