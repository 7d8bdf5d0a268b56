#include "ethernet/cable.hpp"

#include <gmock/gmock.h>

#include <set>

#include "ethernet/addresses.hpp"

namespace alto::ethernet {
namespace {

using Kind = Symbol::Kind;
using Ear = Signal::Ear;

constexpr Cycle at(std::int64_t number) { return Cycle{Cycles{number}}; }

auto between(unsigned least, unsigned most) { return testing::AllOf(testing::Ge(least), testing::Le(most)); }

TEST(Crc, MatchesKnownPacketsAndLeavesZeroOverAGoodFrame) {
    EXPECT_EQ(crc_of(Packet{0}), 0x8017);
    Packet real{0x0022, 0x0200, 0x0016, 0x0080, 0, 0, 0, 0, 0x0002, 0x0022, 0, 0x0002, 0x5935};
    EXPECT_EQ(crc_of(real), 0x7221);
    real.push_back(0x7221);
    EXPECT_EQ(crc_of(real), 0);
}

TEST(Symbols, AreManchesterCodedWithTheHighBitFirst) {
    EXPECT_EQ((Symbol{at(0), Kind::start_bit}.cells()), 0b01U);
    EXPECT_EQ((Symbol{at(0), Kind::data, 0100000}.cells()), 0xAAAAAAA9U);
    EXPECT_EQ((Symbol{at(0), Kind::jam}.cells()), 0777777U);
    EXPECT_EQ(symbols_of({at(0), Packet(5)}).back().start, at(32 * 5 + 34));
}

TEST(HeardSignal, IsTheOrOfTheStationsEachOfWhichReplacesItsOwnSymbol) {
    Signal signal;
    signal.add({Station{0}, {at(10), Kind::jam}});
    signal.add({Station{1}, {at(16), Kind::start_bit}});
    signal.add({Station{0}, {at(13), Kind::abort}});
    EXPECT_EQ(signal.window(at(10), Ear::receiver), 0b1000111U);
    EXPECT_EQ(signal.first_high(at(13), Ear::receiver), at(16));
    EXPECT_EQ(signal.first_without_carrier(at(10), Ear::receiver), at(15));
}

TEST(HeardSignal, OfALostFrameHoldsOffTheTransmitterButMissesTheReceiver) {
    Signal signal;
    signal.add({Station{0}, {at(10), Kind::jam}, true});
    EXPECT_EQ(signal.first_without_carrier(at(10), Ear::transmitter), at(30));
    EXPECT_EQ(signal.first_high(at(0), Ear::receiver), never);
}

TEST(Addresses, ThereAre250AndNoneIsReserved) {
    std::set<unsigned> given;
    for (Host host = default_host; given.insert(static_cast<unsigned>(host)).second;) host = next_host(host);
    EXPECT_EQ(given.size(), most_machines);
    for (const unsigned reserved : {0, 0347, 0377}) EXPECT_FALSE(given.contains(reserved));
}

// Station 0 sends packets numbered from 0, one every 1000 cycles, to stations 1 and 2.
struct Traffic {
    Traffic(const Faults& faults, Word count) : cable(3, faults) {
        const Cable::Deliver deliver = [&](Station listener, const Arrival& arrival) {
            if (arrival.lost || arrival.symbol.kind != Kind::data) return;
            numbers.at(static_cast<unsigned>(listener)).push_back(arrival.symbol.value);
            const Cycles transit = arrival.symbol.start - bit_time - at(arrival.symbol.value * 1000);
            transits.insert(transit.count());
        };
        for (int now = 0; now < (count + 10) * 1000; now += 25) {
            if (now % 1000 == 0 && now < count * 1000) {
                for (const Symbol& symbol : symbols_of({at(now), {word(now / 1000)}})) {
                    if (const auto frame = cable.carry({}, symbol, deliver)) frames.push_back(*frame);
                }
            }
            cable.release_delayed(at(now), deliver);
        }
    }

    Cable cable;
    std::vector<Frame> frames;
    std::array<std::vector<Word>, 3> numbers;
    std::set<std::int64_t> transits;
};

TEST(SoundCable, BringsEachFrameToEveryOtherStationIn24Cycles) {
    const Traffic traffic({}, 2);
    EXPECT_EQ(traffic.numbers, (std::array<std::vector<Word>, 3>{{{}, {0, 1}, {0, 1}}}));
    EXPECT_THAT(traffic.transits, testing::ElementsAre(24));
    EXPECT_TRUE(traffic.frames == (std::vector<Frame>{{at(0), {0}}, {at(1000), {1}}}));
    EXPECT_EQ(traffic.cable.counts({}).frames_sent, 2U);
}

TEST(SoundCable, CountsAJamAsACollisionAndNoFrame) {
    Cable cable(2, {});
    for (const Kind kind : {Kind::start_bit, Kind::jam, Kind::start_bit, Kind::abort}) {
        EXPECT_FALSE(cable.carry({}, {at(0), kind}, [](Station /*listener*/, const Arrival& /*arrival*/) {}));
    }
    EXPECT_TRUE(cable.counts({}) == (StationCounts{.collisions = 1}));
}

TEST(FaultyCable, LosesItsShareForEachListenerAsTheSeedDecides) {
    const Faults faults{.seed = 1, .loss = Chance{250'000}};
    const Traffic traffic(faults, 1000);
    EXPECT_THAT(traffic.numbers[1].size(), between(700, 800));
    EXPECT_NE(traffic.numbers[1], traffic.numbers[2]);
    EXPECT_EQ(Traffic(faults, 1000).numbers, traffic.numbers);
    EXPECT_NE(Traffic({.seed = 2, .loss = faults.loss}, 1000).numbers, traffic.numbers);
}

TEST(FaultyCable, DelaysByTheDelayAndUpToTheJitterMore) {
    const Traffic traffic({.delay = Cycles{2200}, .jitter = Cycles{500}}, 200);
    EXPECT_EQ(traffic.numbers[1].size(), 200U);
    EXPECT_THAT(*traffic.transits.begin(), between(2200, 2250));
    EXPECT_THAT(*traffic.transits.rbegin(), between(2675, 2726));
}

TEST(FaultyCable, ReordersWithoutLosingOrRepeating) {
    std::vector<Word> numbers = Traffic({.reorder = Chance{200'000}}, 200).numbers[1];
    EXPECT_FALSE(std::ranges::is_sorted(numbers));
    std::ranges::sort(numbers);
    ASSERT_GT(numbers.size(), 190U);  // The last few may still be waiting to be passed.
    for (std::size_t place = 0; place < numbers.size(); ++place) EXPECT_EQ(numbers[place], place);
}

TEST(FaultyCable, APartitionCutsOffItsSideForItsTime) {
    const Traffic traffic({.partitions = {{at(1000), at(3000), {Station{2}}}}}, 4);
    EXPECT_EQ(traffic.numbers, (std::array<std::vector<Word>, 3>{{{}, {0, 1, 2, 3}, {0, 3}}}));
}

TEST(DelayedPackets, AreHeldForASecondAtMostAndDroppedBeyondTheCapacity) {
    DelayLine line;
    for (int count = 0; count < 2000; ++count) line.add(at(0), {1}, true);
    EXPECT_FALSE(line.take(at(5'879'999)));
    int taken = 0;
    while (line.take(at(5'880'000))) ++taken;
    EXPECT_EQ(taken, 1024);
}

}  // namespace
}  // namespace alto::ethernet
