#pragma once

#include <deque>
#include <vector>

#include "emulator/lab/cable_event.hpp"
#include "support/files.hpp"

namespace alto::debugger {

// The latest events on the cable, in order of their ends.
class CableLog {
public:
    static constexpr std::size_t budget = 24 * mebibyte;

    void add(const lab::CableEvent& event);
    void forget_before(Cycle moment);
    void forget_after(Cycle moment);

    std::vector<lab::CableEvent> between(Cycle from, Cycle until) const;
    std::size_t bytes() const { return bytes_; }

private:
    void drop_oldest();

    std::deque<lab::CableEvent> events_;
    std::size_t bytes_ = 0;
    Cycles longest_{};
};

}  // namespace alto::debugger
