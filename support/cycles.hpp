#pragma once

#include <chrono>
#include <cstdint>

namespace alto {

// A span of emulated time. One microcycle is 1/5,880,000 s, about 170 ns.
using Cycles = std::chrono::duration<std::int64_t, std::ratio<1, 5'880'000>>;

// A moment of emulated time. Cycle{} is a machine's power-on, or the start of a lab.
struct EmulatedClock;
using Cycle = std::chrono::time_point<EmulatedClock, Cycles>;

using Seconds = std::chrono::duration<double>;

// Later than any run, and far enough from overflow that spans can be added to it.
inline constexpr Cycle never{Cycles{std::int64_t{1} << 60}};

constexpr std::int64_t cycle_number(Cycle moment) { return moment.time_since_epoch().count(); }

}  // namespace alto
