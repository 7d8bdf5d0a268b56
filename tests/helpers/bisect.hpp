#pragma once

#include <algorithm>
#include <optional>
#include <random>

#include "support/cycles.hpp"

namespace alto::test {

// A span from 1 cycle to `longest`, with short ones as likely as long ones.
inline Cycles random_span(std::mt19937_64& dice, Cycles longest) {
    const std::int64_t most = std::max<std::int64_t>(longest.count() >> dice() % 12, 1);
    return Cycles{1 + static_cast<std::int64_t>(dice() % most)};
}

// Runs two copies of `world` to `until`, each by its own means. Returns the first cycle at which they differ, found by
// running them again from the start, or nothing if they end the same.
template <typename World>
std::optional<Cycle> run_both(World& world, Cycle from, Cycle until, const auto& run_plain, const auto& run_fast,
                              const auto& same) {
    const auto agree_at = [&](World plain, Cycle stop) {
        World fast = plain;
        run_plain(plain, stop);
        run_fast(fast, stop);
        return same(plain, fast) ? std::optional<World>(std::move(fast)) : std::nullopt;
    };
    if (std::optional<World> agreed = agree_at(world, until)) {
        world = std::move(*agreed);
        return std::nullopt;
    }
    while (until - from > Cycles{1}) {
        const Cycle middle = from + (until - from) / 2;
        (agree_at(world, middle) ? from : until) = middle;
    }
    return until;
}

}  // namespace alto::test
