#include <gmock/gmock.h>

#include <thread>

#include "ethernet/bridges/hub.hpp"
#include "ethernet/bridges/repeats.hpp"
#include "ethernet/bridges/spacer.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::bridges {
namespace {

using namespace std::chrono_literals;
using ethernet::Packet;

TEST(Repeats, OneOfOursIsKnownByItsNumber) {
    Repeats repeats;
    EXPECT_TRUE(repeats.is_new({.origin = Origin{1}, .sequence = 5}));
    EXPECT_TRUE(repeats.is_new({.origin = Origin{1}, .sequence = 4}));
    EXPECT_TRUE(repeats.is_new({.origin = Origin{2}, .sequence = 5}));
    EXPECT_FALSE(repeats.is_new({.hops = 1, .origin = Origin{1}, .sequence = 5}));
}

TEST(Repeats, AForeignFrameCountsAsOftenAsAnyOneWitnessReportsIt) {
    for (const std::vector<int>& witnesses : {std::vector{1, 1, 2, 2}, {1, 2, 1, 2}, {1, 2, 2, 1}, {2, 1, 3, 1}}) {
        Repeats repeats;
        EXPECT_EQ(
            std::ranges::count_if(witnesses, [&](int witness) { return repeats.is_new_foreign({7}, witness, {}); }), 2);
        EXPECT_TRUE(repeats.is_new_foreign({8}, 4, {}));
        EXPECT_TRUE(repeats.is_new_foreign({7}, 4, HostTime{2s}));
    }
}

struct Spacing : testing::Test {
    static constexpr Cycles length = ethernet::time_to_send(10);
    Spacer spacer;

    // How long after `Cycle{1s}` the frame is due, or -1 if it is dropped.
    Cycles place(Cycles sent, Cycles arrival, int origin = 1, Trailer::Kind kind = Trailer::Kind::frame) {
        const auto import =
            spacer.place(Packet(10), {kind, 0, static_cast<Origin>(origin), 0, Cycle{sent}}, Cycle{1s} + arrival);
        return import ? import->due - Cycle{1s} : Cycles{-1};
    }
};

TEST_F(Spacing, FramesSentBackToBackStaySoThoughTheyComeTogether) {
    for (int number = 0; number < 100; ++number) {
        const Cycles sent = number * (length + Cycles{200});
        EXPECT_EQ(place(sent, {}), sent);
    }
}

TEST_F(Spacing, JitterOfUnderAMillisecondIsTakenOut) {
    const Cycles first = place({}, Cycles{4000});
    EXPECT_NEAR(Seconds(place(5ms, 5ms) - first).count(), 0.005, 0.0001);
}

TEST_F(Spacing, BunchedFramesAreAMillisecondApartAndLaterOnesAreNotHeldUp) {
    EXPECT_EQ(place({}, 300ms), 300ms);
    EXPECT_EQ(place(100ms, 300ms), 301ms + length);
    EXPECT_EQ(place(200ms, 300ms), 302ms + 2 * length);
    EXPECT_LE(place(400ms, 400ms), 401ms);
    EXPECT_EQ(place(500ms, 500ms), 500ms);
}

TEST_F(Spacing, OtherSendersAndForeignFramesAreAMillisecondApart) {
    place({}, {});
    EXPECT_EQ(place(length, {}, 2), 1ms + length);
    EXPECT_EQ(place(2 * length, {}, 2, Trailer::Kind::foreign), 2 * (1ms + length));
}

TEST_F(Spacing, AFloodIsDroppedOnceTheCableIsBookedForASecond) {
    Cycles last{};
    for (int number = 0; number < 10'000; ++number) last = std::max(last, place({}, {}, number));
    EXPECT_THAT(last, testing::AllOf(testing::Gt(990ms), testing::Lt(1010ms)));
    EXPECT_EQ(place({}, 2s), 2s);
}

// Processes that hear each other's announcements, tick by tick.
struct Claiming : testing::Test {
    std::vector<Claims> processes;
    std::vector<std::string> reports;
    HostTime now;

    void join(Origin origin, std::vector<AddressWish> wishes) {
        processes.emplace_back(origin, [this](const std::string& line) { reports.push_back(line); });
        processes.back().ask(std::move(wishes), 400ms, now);
        origins_.push_back(origin);
    }

    void run(HostClock::duration span) {
        for (const HostTime end = now + span; now < end; now += Claims::tick) {
            std::vector<Envelope> sent;
            for (std::size_t number = 0; number < processes.size(); ++number) {
                const std::optional<Packet> packet = processes[number].announcement(now);
                const auto kind = processes[number].settled() ? Trailer::Kind::claim : Trailer::Kind::probe;
                if (packet) sent.push_back({*packet, Trailer{kind, 0, origins_[number]}});
            }
            for (const Envelope& envelope : sent) deliver(envelope.trailer.value_or(Trailer{}), envelope.packet);
        }
    }

private:
    void deliver(const Trailer& trailer, const Packet& packet) {
        for (std::size_t number = 0; number < processes.size(); ++number) {
            if (origins_[number] != trailer.origin) processes[number].hear(trailer, packet, now);
        }
    }

    std::vector<Origin> origins_;
};

TEST_F(Claiming, ACrowdThatStartsTogetherSharesOutTheAddressesWithinASecond) {
    for (unsigned number = 0; number < 32; ++number)
        join(Origin{number * 37 % 101}, {{Host{042}, true}, {Host{043}, true}});
    run(1s);
    std::set<Host> hosts;
    for (const Claims& process : processes) {
        EXPECT_TRUE(process.settled());
        for (const Host host : process.hosts()) hosts.insert(host);
    }
    EXPECT_EQ(hosts.size(), 64);
    EXPECT_THAT(reports, testing::IsEmpty());
}

TEST_F(Claiming, ANewcomerAvoidsHeldForeignAndReservedAddresses) {
    join(Origin{9}, {{Host{0344}, true}});
    run(1s);
    join(Origin{1}, {{Host{0344}, true}});
    processes[1].hear_foreign(Host{0345}, now);
    run(1s);
    EXPECT_EQ(processes[0].hosts(), std::vector{Host{0344}});
    EXPECT_EQ(processes[1].hosts(), std::vector{Host{0350}});
}

TEST_F(Claiming, ANamedAddressIsKeptAndItsClashIsReportedOnceOnEachSide) {
    join(Origin{1}, {{Host{042}}});
    run(1s);
    join(Origin{2}, {{Host{042}}});
    run(10s);
    EXPECT_EQ(processes[1].hosts(), std::vector{Host{042}});
    EXPECT_THAT(reports,
                testing::AllOf(testing::SizeIs(2), testing::Each(testing::StartsWith("address 42 is also used"))));
}

// The local bridge uses only Unix sockets, in a folder of the test's own.
struct LocalHubs : testing::Test {
    test::Scratch scratch;
    BridgeOptions options{{Route{}}};
    Hub sender{options};
    Hub receiver{options};

    // Probing takes long enough for the two to have met.
    void SetUp() override { sender.claim({{Host{1}, true}}); }

    void await_frames(std::uint64_t count) const {
        for (int tries = 0; tries < 3000 && receiver.status()[0].frames_in < count; ++tries)
            std::this_thread::sleep_for(10ms);
    }
};

TEST_F(LocalHubs, PassABurstInOrderAndCountWhatCannotGo) {
    sender.send({{}, Packet(511)});
    sender.send({{}, {}});
    for (Word number = 0; number < 600; ++number) sender.send({{}, {number}});
    await_frames(600);
    const std::vector<Delivery> deliveries = receiver.take_deliveries();
    ASSERT_EQ(deliveries.size(), 600);
    for (Word number = 0; number < 600; ++number) ASSERT_EQ(deliveries[number].packet, Packet{number});
    EXPECT_THAT(sender.take_deliveries(), testing::IsEmpty());
    EXPECT_EQ(describe_drops(sender.status()[0]), "1 malformed, 1 oversized");
}

TEST_F(LocalHubs, DropWhatCameLongBeforeAPauseEnded) {
    sender.send({{}, {1}});
    await_frames(1);
    std::this_thread::sleep_for(longest_wait + 10ms);
    EXPECT_THAT(receiver.take_deliveries(), testing::IsEmpty());
    EXPECT_EQ(describe_drops(receiver.status()[0]), "1 stale");
}

}  // namespace
}  // namespace alto::bridges
