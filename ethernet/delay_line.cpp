#include "ethernet/delay_line.hpp"

#include <algorithm>
#include <utility>

#include "ethernet/symbol.hpp"

namespace alto::ethernet {
namespace {

// Software needs a moment to restart its receiver, so a packet that came straight after the one that passed it would
// be lost and not merely late.
Cycles spacing_after(const Packet& packet) {
    return (std::ssize(packet) + 1) * word_time + std::chrono::milliseconds{1};
}

}  // namespace

void DelayLine::add(Cycle due, Packet packet, bool held) {
    if (waiting_.size() >= capacity) return;
    const auto place = std::ranges::upper_bound(waiting_, due, {}, [](const Waiting& one) { return one.frame.start; });
    waiting_.insert(place, {{due, std::move(packet)}, held});
}

std::optional<Packet> DelayLine::take(Cycle now) {
    for (auto next = waiting_.begin(); next != waiting_.end() && next->frame.start <= now; ++next) {
        if (next->held && now < next->frame.start + longest_hold) continue;
        Packet packet = std::move(next->frame.packet);
        std::vector<Waiting> passed(std::move_iterator(waiting_.begin()), std::move_iterator(next));
        waiting_.erase(waiting_.begin(), next + 1);

        Cycle due = now + spacing_after(packet);
        for (Waiting& follower : passed) {
            const Cycle start = std::exchange(due, due + spacing_after(follower.frame.packet));
            add(start, std::move(follower.frame.packet), false);
        }
        return packet;
    }
    return std::nullopt;
}

}  // namespace alto::ethernet
