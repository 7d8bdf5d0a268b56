#pragma once

#include <deque>
#include <optional>

#include "ethernet/frame.hpp"

namespace alto::hosted {

// A site's Ethernet interface. It deals in whole packets, but no faster than a cable would.
class Port {
public:
    // A packet is dropped if the receiver is off, or if those that wait would fill the cable for a second.
    void hear(ethernet::Packet packet, Cycle now);
    void listen() { listening_ = true; }
    std::optional<ethernet::Packet> receive(Cycle now);

    // Sending lasts until an Alto that heard the packet would be listening again.
    void send(ethernet::Packet packet, Cycle now);
    bool sending() const { return sent_at_ != never; }
    std::vector<ethernet::Frame> take_frames();

    // Whether sending has just ended, or a packet is there to be received.
    bool interrupts(Cycle now);

private:
    bool listening_ = false;
    std::deque<ethernet::Frame> arriving_;  // Each with the time at which it is whole.
    Cycle sent_at_ = never;
    std::vector<ethernet::Frame> frames_;
};

}  // namespace alto::hosted
