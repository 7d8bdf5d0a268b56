#include <gmock/gmock.h>

#include "ethernet/cable.hpp"

namespace alto::ethernet {
namespace {

constexpr Cycle at(std::int64_t cycle) { return Cycle{Cycles{cycle}}; }

// A cable with one station, whose symbols the test supplies.
struct GatewayOnCable : testing::Test {
    Cable cable{1, {}};
    std::vector<Symbol> heard;
    std::vector<Frame> imported;
    Cycle now;

    void run_until(Cycle until, const std::vector<Symbol>& sent = {}, Cycles step = propagation) {
        const Cable::Deliver deliver = [&](Station, const Arrival& arrival) { heard.push_back(arrival.symbol); };
        while (now < until) {
            const Cycle before = std::exchange(now, std::min(now + step, until));
            for (const Symbol& symbol : sent) {
                if (symbol.start > before && symbol.start <= now) cable.carry(Station{0}, symbol, deliver);
            }
            for (const Frame& frame : cable.run_gateway(now, deliver)) imported.push_back(frame);
        }
    }

    std::ptrdiff_t jams() const { return std::ranges::count(heard, Symbol::Kind::jam, &Symbol::kind); }
};

TEST_F(GatewayOnCable, SendsAnImportWithItsCrcWhenItIsDue) {
    EXPECT_GE(cable.free_of_gateway_until(), never);
    cable.import({at(100), {}, {1, 2, 3}}, now);
    EXPECT_EQ(cable.free_of_gateway_until(), at(99) + propagation);
    run_until(at(1000));
    EXPECT_EQ(heard, symbols_of({at(100) + propagation, {1, 2, 3}}));
    EXPECT_EQ(heard.back().start - heard.front().start, time_to_send(3));
}

TEST_F(GatewayOnCable, SendsInOrderOfTimeAndLeavesEachGap) {
    cable.import({at(110), Cycles{500}, {2}}, now);
    cable.import({at(100), {}, {1}}, now);
    run_until(at(1000));
    EXPECT_EQ(imported, (std::vector<Frame>{{at(100), {1}}, {at(600) + time_to_send(1), {2}}}));
}

TEST_F(GatewayOnCable, DefersToAFrameThatIsPassing) {
    cable.import({at(100), {}, {1}}, now);
    const std::vector<Symbol> passing = symbols_of({at(50), Packet(20, 7)});
    run_until(at(2000), passing);
    ASSERT_EQ(imported.size(), 1);
    EXPECT_LE(std::chrono::abs(imported[0].start - (passing.back().start + propagation)), Cycles{2});
    EXPECT_EQ(jams(), 0);
}

TEST_F(GatewayOnCable, JamsInACollisionAndTriesAgainWhereverTheRunIsCut) {
    cable.import({at(100), {}, {1, 2, 3}}, now);
    const Cable before = cable;
    const std::vector<Symbol> rival = symbols_of({at(95), Packet(4, 0125252)});
    run_until(at(2000), rival);
    EXPECT_EQ(jams(), 1);
    ASSERT_EQ(imported.size(), 1);
    EXPECT_GT(imported[0].start, rival.back().start);
    EXPECT_EQ(imported[0].packet, (Packet{1, 2, 3}));

    const Cable after = std::exchange(cable, before);
    now = {};
    run_until(at(2000), rival, Cycles{7});
    EXPECT_TRUE(cable == after);
    EXPECT_EQ(imported.back(), imported.front());
}

TEST_F(GatewayOnCable, GivesUpAfterSixteenCollisions) {
    cable.import({at(1), {}, Packet(10, 0)}, now);
    while (cable.free_of_gateway_until() < never) {
        const bool has_started = !heard.empty() && heard.back().kind == Symbol::Kind::data;
        run_until(now + propagation,
                  has_started ? std::vector{Symbol{now + Cycles{1}, Symbol::Kind::jam}} : std::vector<Symbol>{});
    }
    EXPECT_EQ(jams(), 16);
    EXPECT_THAT(imported, testing::IsEmpty());
}

TEST_F(GatewayOnCable, RefusesWhenFull) {
    for (std::size_t count = 0; count < Gateway::capacity; ++count) ASSERT_TRUE(cable.import({at(1), {}, {1}}, now));
    EXPECT_FALSE(cable.import({at(1), {}, {1}}, now));
}

}  // namespace
}  // namespace alto::ethernet
