#include "emulator/debugger/cable_log.hpp"

#include <algorithm>

namespace alto::debugger {
namespace {

std::size_t bytes_in(const lab::CableEvent& event) { return sizeof event + 24 + event.packet.size() * sizeof(Word); }

}  // namespace

void CableLog::add(const lab::CableEvent& event) {
    auto place = events_.end();
    while (place != events_.begin() && place[-1].until > event.until) --place;
    events_.insert(place, event);
    bytes_ += bytes_in(event);
    longest_ = std::max(longest_, event.until - event.from);
    while (bytes_ > budget) drop_oldest();
}

void CableLog::drop_oldest() {
    bytes_ -= bytes_in(events_.front());
    events_.pop_front();
}

void CableLog::forget_before(Cycle moment) {
    while (!events_.empty() && events_.front().until < moment) drop_oldest();
}

void CableLog::forget_after(Cycle moment) {
    for (; !events_.empty() && events_.back().until > moment; events_.pop_back()) bytes_ -= bytes_in(events_.back());
}

std::vector<lab::CableEvent> CableLog::between(Cycle from, Cycle until) const {
    std::vector<lab::CableEvent> found;
    auto event = std::ranges::lower_bound(events_, from, {}, &lab::CableEvent::until);
    for (; event != events_.end() && event->until - longest_ <= until; ++event) {
        if (event->from <= until) found.push_back(*event);
    }
    return found;
}

}  // namespace alto::debugger
