#include "emulator/hosted/port.hpp"

#include <utility>

#include "ethernet/gateway.hpp"

namespace alto::hosted {

void Port::hear(ethernet::Packet packet, Cycle now) {
    const Cycle whole = arriving_.empty() ? now : arriving_.back().start + ethernet::time_to_send(packet.size());
    if (!listening_ || packet.empty() || (!arriving_.empty() && whole - arriving_.front().start > Seconds{1})) return;
    arriving_.push_back({std::max(whole, now), std::move(packet)});
}

std::optional<ethernet::Packet> Port::receive(Cycle now) {
    if (arriving_.empty() || arriving_.front().start > now) return std::nullopt;
    ethernet::Packet packet = std::move(arriving_.front().packet);
    arriving_.pop_front();
    return packet;
}

void Port::send(ethernet::Packet packet, Cycle now) {
    if (sending() || packet.empty()) return;
    sent_at_ = now + ethernet::time_to_send(packet.size()) + ethernet::turnaround;
    frames_.push_back({now, std::move(packet)});
}

std::vector<ethernet::Frame> Port::take_frames() { return std::exchange(frames_, {}); }

bool Port::interrupts(Cycle now) {
    const bool has_sent = sent_at_ <= now;
    if (has_sent) sent_at_ = never;
    return has_sent || (!arriving_.empty() && arriving_.front().start <= now);
}

}  // namespace alto::hosted
