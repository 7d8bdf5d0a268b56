#pragma once

#include <chrono>
#include <limits>

#include "support/cycles.hpp"

namespace alto::lab {

// Times real time.
using Speed = double;
inline constexpr Speed flat_out = std::numeric_limits<Speed>::infinity();
inline constexpr Speed slowest = 0.001;
inline constexpr Speed fastest = 10'000;

// Ties emulated time to the host's. It measures from one fixed pair of moments, so late wakeups add up to no drift.
class Pacer {
public:
    using HostTime = std::chrono::steady_clock::time_point;

    // Time lost beyond this, to a busy or sleeping host, is given up and not raced through.
    static constexpr Seconds longest_debt{1};

    // Make a new one after a pause, or when the speed or the lab changes.
    Pacer(Speed speed, Cycle now, HostTime host_now) : speed_(speed), origin_(now), host_origin_(host_now) {}

    // Where a lab that is at `now` should be.
    Cycle target(Cycle now, HostTime host_now) {
        if (speed_ == flat_out) return never;
        const auto due = [&] {
            return origin_ + std::chrono::floor<Cycles>(Seconds(host_now - host_origin_) * speed_);
        };
        if (due() - now > longest_debt * speed_) *this = {speed_, now, host_now};
        return due();
    }

private:
    Speed speed_;
    Cycle origin_;
    HostTime host_origin_;
};

}  // namespace alto::lab
