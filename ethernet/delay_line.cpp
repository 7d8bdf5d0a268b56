#include "ethernet/delay_line.hpp"

#include <algorithm>

namespace alto::ethernet {

void DelayLine::add(Cycle due, Packet packet, bool held) {
    if (waiting_.size() >= capacity) return;
    const auto place = std::ranges::upper_bound(waiting_, due, {}, [](const Waiting& one) { return one.frame.start; });
    waiting_.insert(place, {{due, std::move(packet)}, held});
}

std::optional<Packet> DelayLine::take(Cycle now) {
    for (auto next = waiting_.begin(); next != waiting_.end() && next->frame.start <= now; ++next) {
        if (next->held && now < next->frame.start + longest_hold) continue;
        std::for_each(waiting_.begin(), next, [](Waiting& passed) { passed.held = false; });
        Packet packet = std::move(next->frame.packet);
        waiting_.erase(next);
        return packet;
    }
    return std::nullopt;
}

}  // namespace alto::ethernet
