#pragma once

#include <deque>
#include <vector>

#include "emulator/debugger/views.hpp"
#include "support/files.hpp"

namespace alto::debugger {

// The latest events on the cable, in order of their ends.
class CableLog {
public:
    static constexpr std::size_t budget = 24 * mebibyte;

    void add(const lab::CableEvent& event);
    void forget_before(Cycle moment);
    void forget_after(Cycle moment);

    CableEvents between(Cycle from, Cycle until) const;

    // False only if no event of that kind ended in that span.
    bool may_have_had(lab::CableEvent::Kind kind, Cycle from, Cycle until) const;

    std::size_t bytes() const { return bytes_; }

private:
    void drop_oldest();

    std::deque<lab::CableEvent> events_;
    std::size_t bytes_ = 0;
    Cycles longest_{};
    Cycle whole_from_;  // Events that ended before it have been dropped.
};

}  // namespace alto::debugger
