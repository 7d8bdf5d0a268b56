#include <gmock/gmock.h>

#include "tests/roms/running/devices.hpp"

namespace alto::test {
namespace {

using ethernet::Packet;
using testing::ElementsAre;
using testing::IsEmpty;

Packet packet_for(unsigned host, std::size_t size) {
    Packet packet = Dice(host).words(size);
    packet[0] = word(host << 8 | 077);
    return packet;
}

// Jams the next transmission once it has begun. Returns when that was, or nothing if the task posts instead.
std::optional<Cycle> collide(Rig& rig) {
    std::vector<ethernet::Symbol>& sent = rig.outputs.ethernet.symbols;
    const auto start = [&] {
        return std::ranges::find(sent, ethernet::Symbol::Kind::start_bit, &ethernet::Symbol::kind);
    };
    rig.run_until([&] { return start() != sent.end() || rig.peek(ether::status) != 0; }, frame_time);
    if (start() == sent.end()) return std::nullopt;
    const Cycle began = start()->start;
    sent.clear();
    rig.machine.ethernet.hear({.symbol = {rig.machine.now + Cycles{1}, ethernet::Symbol::Kind::jam}});
    rig.run(Cycles{30});
    return began;
}

// Makes the first backoff about 200 ticks.
void make_backoff_long(Rig& rig) {
    rig.poke(ether::load, {0377});
    rig.r(reg::clock) = 4 * 200;
}

ON_BOTH_ROMS(EthernetTask);

TEST_P(EthernetTask, SendsAPacketOfAnyLength) {
    for (const std::size_t size : {1, 2, 14, 15, 16, 17, 300}) {
        Rig rig(GetParam());
        rig.poke(0601, {04});
        start_sending(rig, packet_for(1, size));
        EXPECT_EQ(await_post(rig), ether::output_done);
        EXPECT_THAT(take_sent_packets(rig), ElementsAre(packet_for(1, size)));
        EXPECT_EQ(rig.peek(ether::words_left, 2), (std::vector<Word>{0, 1}));
        EXPECT_EQ(rig.take_requests(), 04);
    }
}

TEST_P(EthernetTask, ReceivesAPacketWithoutItsCrc) {
    for (const Word size : {Word{1}, Word{2}, Word{13}, Word{99}, Word{100}}) {
        Rig rig(GetParam());
        rig.poke(0601, {04});
        start_receiving(rig, 100);
        put_on_cable(rig, packet_for(1, size));
        EXPECT_EQ(await_post(rig), ether::input_done) << size;
        EXPECT_EQ(rig.peek(ether::input_buffer, size), packet_for(1, size));
        EXPECT_EQ(rig.peek(ether::input_buffer + size), 0);
        EXPECT_EQ(rig.peek(ether::words_left), 100 - size);
        EXPECT_EQ(rig.take_requests(), 04);
    }
}

TEST_P(EthernetTask, TakesOnlyItsOwnPacketsAndBroadcastsUnlessItsAddressIsZero) {
    for (const Word host : {Word{0}, Word{0177400}, Word{042}, Word{0125042}}) {
        for (const unsigned destination : {0, 042, 043, 0242}) {
            Rig rig(GetParam());
            rig.poke(ether::host, {host});
            start_receiving(rig, 100);
            put_on_cable(rig, packet_for(destination, 20));
            const bool wanted = destination == 0 || destination == (host & 0377) || host == 0;
            EXPECT_EQ(await_post(rig, 10 * line_time), wanted ? ether::input_done : 0);
            if (wanted) continue;
            put_on_cable(rig, packet_for(0, 20));
            EXPECT_EQ(await_post(rig), ether::input_done);
        }
    }
}

TEST_P(EthernetTask, StopsAtTheEndOfTheBuffer) {
    Rig rig(GetParam());
    start_receiving(rig, 10);
    put_on_cable(rig, packet_for(1, 30));
    EXPECT_EQ(await_post(rig), 01377);
    EXPECT_EQ(rig.peek(ether::input_buffer, 10), packet_for(1, 10));
    EXPECT_EQ(rig.peek(ether::input_buffer + 10), 0);
    EXPECT_EQ(rig.peek(ether::words_left), 0);
}

TEST_P(EthernetTask, RefusesAnEmptyBuffer) {
    Rig rig(GetParam());
    start_sending(rig, {});
    EXPECT_EQ(await_post(rig), 02377);
    start_receiving(rig, 0);
    put_on_cable(rig, packet_for(1, 30));
    EXPECT_EQ(await_post(rig), 02377);
    EXPECT_THAT(take_sent_packets(rig), IsEmpty());
}

TEST_P(EthernetTask, ANewCommandEndsWhateverIsGoingOn) {
    const auto ended_by = [&](Word command, const std::function<void(Rig&)>& begin) {
        Rig rig(GetParam());
        begin(rig);
        start_ethernet(rig, command);
        return await_post(rig);
    };
    const auto listening = [](Rig& rig) { start_receiving(rig, 400); };
    const auto receiving = [](Rig& rig) {
        start_receiving(rig, 400);
        put_on_cable(rig, packet_for(1, 300));
        rig.run(4 * line_time);
    };
    const auto sending = [](Rig& rig) { start_sending(rig, packet_for(1, 300)); };
    const auto draining = [](Rig& rig) { start_sending(rig, packet_for(1, 14)); };
    const auto waiting = [](Rig& rig) {
        make_backoff_long(rig);
        start_sending(rig, packet_for(1, 300));
    };
    EXPECT_EQ(ended_by(ether::reset, [](Rig&) {}), 02771);
    EXPECT_EQ(ended_by(ether::reset, listening), 02771);
    EXPECT_EQ(ended_by(ether::receive, listening), 02773);
    EXPECT_EQ(ended_by(ether::send, listening), 02775);
    EXPECT_EQ(ended_by(ether::reset, receiving), 0371);
    EXPECT_EQ(ended_by(ether::reset, sending), 02771);
    EXPECT_EQ(ended_by(ether::reset, draining), 0771);
    EXPECT_EQ(ended_by(ether::reset, waiting), 02771);
}

TEST_P(EthernetTask, SendsTheWholePacketAgainAfterACollision) {
    for (const std::size_t size : {15, 100}) {
        Rig rig(GetParam());
        start_sending(rig, packet_for(1, size));
        ASSERT_TRUE(collide(rig));
        EXPECT_EQ(await_post(rig), ether::output_done);
        EXPECT_THAT(take_sent_packets(rig), ElementsAre(packet_for(1, size)));
        EXPECT_EQ(rig.peek(ether::load), 3);
    }
}

TEST_P(EthernetTask, GivesUpAfterSixteenCollisions) {
    Rig rig(GetParam());
    start_sending(rig, packet_for(1, 100));
    int collisions = 0;
    while (collisions < 20 && collide(rig)) ++collisions;
    EXPECT_EQ(collisions, 16);
    EXPECT_EQ(await_post(rig), 01777);
    EXPECT_EQ(rig.peek(ether::load), all_ones);
}

TEST_P(EthernetTask, BacksOffByTheClockMaskedWithTheLoad) {
    for (const Word load : {Word{07}, Word{077}, Word{07777}}) {
        Rig rig(GetParam());
        rig.run(line_time / 2);
        rig.poke(ether::load, {load});
        rig.r(reg::clock) = 4 * 0755;
        start_sending(rig, packet_for(1, 100));
        EXPECT_EQ(collide(rig).value().time_since_epoch() / line_time, (0355 & load) + 1);
    }
}

TEST_P(EthernetTask, APacketForThisHostDuringTheBackoffReplacesTheOutput) {
    for (const unsigned destination : {042, 043}) {
        for (int delay = 0; delay < line_time.count(); delay += 3) {
            Rig rig(GetParam());
            rig.poke(ether::host, {042});
            rig.poke(ether::input, {100, ether::input_buffer});
            make_backoff_long(rig);
            start_sending(rig, packet_for(1, 20));
            rig.run(Cycles{delay});
            put_on_cable(rig, packet_for(destination, 30));
            const bool taken = destination == 042;
            EXPECT_EQ(await_post(rig, frame_time), taken ? ether::input_done : ether::output_done);
            EXPECT_EQ(take_sent_packets(rig).size(), taken ? 0 : 1);
            EXPECT_EQ(rig.peek(ether::input_buffer, 30), taken ? packet_for(042, 30) : Packet(30));
            EXPECT_EQ(rig.peek(ether::words_left), taken ? 70 : 0);
        }
    }
}

TEST_P(EthernetTask, DoesNotListenDuringTheBackoffWithoutABuffer) {
    Rig rig(GetParam());
    make_backoff_long(rig);
    start_sending(rig, packet_for(1, 20));
    put_on_cable(rig, packet_for(0, 30));
    EXPECT_EQ(await_post(rig, frame_time), ether::output_done);
}

}  // namespace
}  // namespace alto::test
