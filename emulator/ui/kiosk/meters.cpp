#include "emulator/ui/kiosk/meters.hpp"

#include <algorithm>
#include <numeric>

namespace alto::kiosk {
namespace {

constexpr Cycles least_between_looks{6'000};
constexpr Cycles between_readings = std::chrono::milliseconds{500};
constexpr double kept_at_each_reading = 0.85;

}  // namespace

void TaskMeter::look(Cycle now, Task running) {
    if (now < due_) return;
    due_ = now + least_between_looks + Cycles{random_() % least_between_looks.count()};
    ++sightings_.at(number_of(running));
    if (now < next_reading_) return;

    next_reading_ = now + between_readings;
    const double all = std::accumulate(sightings_.begin(), sightings_.end(), 0.0);
    for (unsigned task = 0; task < task_count; ++task) {
        shares_[task] = sightings_[task] / all;
        sightings_[task] *= kept_at_each_reading;
    }
}

void CableMeter::add(const ethernet::Frame& frame) {
    if (frame.packet.empty()) return;
    sightings_.push_back({frame.start, ethernet::source_of(frame.packet), ethernet::destination_of(frame.packet)});
}

void CableMeter::forget_old(Cycle now) {
    while (!sightings_.empty() && sightings_.front().start + span < now) sightings_.pop_front();
    if (now < next_reading_) return;
    constexpr std::chrono::seconds second{1};
    next_reading_ = now + second;
    const auto is_fresh = [&](const Sighting& packet) { return now - packet.start < second; };
    rate_ = static_cast<unsigned>(std::ranges::count_if(sightings_, is_fresh));
}

}  // namespace alto::kiosk
