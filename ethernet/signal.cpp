#include "ethernet/signal.hpp"

#include <algorithm>
#include <bit>

namespace alto::ethernet {

void Signal::add(const Arrival& arrival) {
    const Burst added{arrival.symbol.start, arrival.symbol.cells(), arrival.source, arrival.lost};
    if (bursts_.empty() || bursts_.back().start + word_time <= added.start) {
        if (added.cells != 0) bursts_.push_back(added);
        return;
    }
    auto place = bursts_.end();
    for (auto earlier = place; earlier != bursts_.begin() && earlier[-1].start > added.start - word_time;) {
        Burst& burst = *--earlier;
        if (burst.source == added.source && burst.start <= added.start) {
            burst.cells &= (Cells{1} << (added.start - burst.start).count()) - 1;
        }
        if (burst.start > added.start || (burst.start == added.start && burst.source > added.source)) place = earlier;
    }
    if (added.cells != 0) bursts_.insert(place, added);
}

void Signal::forget_before(Cycle moment) {
    const auto kept =
        std::ranges::find_if(bursts_, [&](const Burst& burst) { return burst.start + word_time > moment; });
    bursts_.erase(bursts_.begin(), kept);
}

Cycle Signal::first_without_carrier(Cycle from, Ear ear) const {
    constexpr int known = 62;
    for (;; from += Cycles{known}) {
        const std::uint64_t levels = window(from - Cycles{2}, ear);
        const int busy = std::countr_one(levels | levels >> 1 | levels >> 2);
        if (busy < known) return from + Cycles{busy};
    }
}

Cycle Signal::first_high(Cycle from, Ear ear) const {
    Cycle first = never;
    for (const Burst& burst : bursts_) {
        if (burst.start >= first) break;
        const Cycle start = std::max(from, burst.start);
        const Cells rest = start - burst.start < word_time ? burst.cells >> (start - burst.start).count() : 0;
        if (rest != 0 && burst.reaches(ear)) first = std::min(first, start + Cycles{std::countr_zero(rest)});
    }
    return first;
}

Cycle Signal::collision_noticed(const Symbol& own) const {
    return own.start + Cycles{std::countr_zero(window(own.start, Ear::transmitter) & ~std::uint64_t{own.cells()}) + 1};
}

}  // namespace alto::ethernet
