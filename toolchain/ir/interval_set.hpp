#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "toolchain/ir/flow.hpp"

namespace alto::toolchain::ir {

// The positions at which one storage place is taken.
class IntervalSet {
public:
    bool overlaps(std::span<const Interval> intervals) const {
        return std::ranges::any_of(intervals, [&](Interval interval) {
            const auto next = starts_by_end_.upper_bound(interval.from);
            return next != starts_by_end_.end() && next->second < interval.to;
        });
    }

    void add(std::span<const Interval> intervals) {
        for (const Interval interval : intervals) starts_by_end_.emplace(interval.to, interval.from);
    }

private:
    std::map<int, int> starts_by_end_;
};

}  // namespace alto::toolchain::ir
