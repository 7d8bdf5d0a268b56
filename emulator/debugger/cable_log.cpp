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
    whole_from_ = events_.front().until + Cycles{1};
    events_.pop_front();
}

void CableLog::forget_before(Cycle moment) {
    while (!events_.empty() && events_.front().until < moment) drop_oldest();
}

void CableLog::forget_after(Cycle moment) {
    for (; !events_.empty() && events_.back().until > moment; events_.pop_back()) bytes_ -= bytes_in(events_.back());
}

CableEvents CableLog::between(Cycle from, Cycle until) const {
    CableEvents found;
    auto event = std::ranges::lower_bound(events_, from, {}, &lab::CableEvent::until);
    for (; event != events_.end() && event->until - longest_ <= until; ++event) {
        if (event->from <= until) found.emplace_back(*event);
    }
    return found;
}

bool CableLog::may_have_had(lab::CableEvent::Kind kind, Cycle from, Cycle until) const {
    return from < whole_from_ || std::any_of(std::ranges::lower_bound(events_, from, {}, &lab::CableEvent::until),
                                             std::ranges::upper_bound(events_, until, {}, &lab::CableEvent::until),
                                             [&](const lab::CableEvent& event) { return event.kind == kind; });
}

}  // namespace alto::debugger
