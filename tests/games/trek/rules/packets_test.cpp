// The wire format, and living with the 1979 program.
#include <map>

#include "tests/games/trek/rules/game.hpp"

namespace alto::trek {
namespace {

using testing::ElementsAre;

TEST(TrekPackets, NumbersAreTheOriginalsFloats) {
    Words words(3);
    write_number(words.data(), 84'800'000, 0);
    EXPECT_THAT(words, ElementsAre(0x001B, 0xA1BE, 0x4000));
    write_number(words.data(), -1'800'000, 0);
    EXPECT_THAT(words, ElementsAre(0x8015, 0xDBBA, 0));
    EXPECT_EQ(read_number(words.data(), 8), -7031);
    EXPECT_EQ(read_number(Words{0x7FFD, 0xCCCC, 0xCCCC}.data(), 0), 0);
    EXPECT_EQ(read_number(Words{0x0020, 1, 2}.data(), 0), 65538);
    EXPECT_EQ(read_number(Words{0x3000, 0x8000, 0}.data(), 0), INT32_MAX);
}

TEST(TrekPackets, OursHoldsShipTorpedoesAndBasesByRisingIdAndThenAMessage) {
    start_alone();
    raise_shield(LEFT);
    fire_torpedo();
    deploy_base();
    pass_ticks(4);
    fire_torpedo();
    fire_phasers();
    say(std::string(100, 'x').c_str());
    const Words packet = our_packet();
    EXPECT_THAT(Words(packet.begin(), packet.begin() + 8), ElementsAre(0xE722, 0x1000, 0x6215, sol, 1, 0, 0x2200, 1));
    const std::vector<Words> records = public_records(packet);
    ASSERT_EQ(records.size(), 5);
    EXPECT_EQ(number_at(records[0], 16), open_space.x * 65536.0);
    EXPECT_THAT(Words(records[0].begin() + 22, records[0].end()),
                ElementsAre(1, 0, 't' << 8 | 'O', 'n' << 8 | 'y', 200, 0, 0x00F6));
    EXPECT_NEAR(number_at(records[1], 10), 1.8e6, 256);
    EXPECT_EQ(records[2][0], 0x40);
    EXPECT_LT(records[1][3], records[2][3]);
    EXPECT_LT(records[2][3], records[3][3]);
    EXPECT_EQ(records[4][2] >> 8, 59);
}

TEST(TrekPackets, TheOriginalsShipAndMessageAreUnderstoodOnce) {
    start_alone();
    for (int copy = 0; copy < 3; ++copy)
        hear(original_packet({.detail = 45, .dx = 9e6}, {original_message(4, "From Klingon AB: hi")}));
    ASSERT_EQ(world.contact_count, 1);
    EXPECT_EQ(world.contacts[0].craft.heading, 45);
    EXPECT_THAT(world.contacts[0].craft.shields, ElementsAre(1, 2, 4, 3));
    EXPECT_EQ(last_line(), "From Klingon AB: hi");
    EXPECT_EQ(world.lines_logged, 1);
    pass_ticks(13);
    EXPECT_EQ(world.contact_count, 1);
    pass_ticks(1);
    EXPECT_EQ(world.contact_count, 0);
}

TEST(TrekPackets, OtherSystemsOnlyCountOnTheMapAndOtherGamesNotAtAll) {
    start_alone();
    hear(original_packet({.system = 9}, {original_torpedo(2, 0, 0)}));
    Words other_game = original_packet({.host = 061});
    other_game[2] += 5;
    hear(other_game);
    pass_ticks(1);
    EXPECT_EQ(world.contact_count + world.torpedo_count, 0);
    EXPECT_EQ(world.census.ships[9], 1);
    EXPECT_EQ(world.census.total, 1);
}

TEST(TrekPackets, WeHoldFarMoreThan49ObjectsAndKeepTheNearestShips) {
    start_alone();
    for (int host = 200; host > 100; --host) {
        hear(original_packet({.host = host, .dx = (host - 90) * 1e6},
                             {original_torpedo(2, 9e7, 0, 0, host), original_base(3, 9e7, NORMAL, 0, host)}));
    }
    EXPECT_GT(world.contact_count + world.torpedo_count + world.base_count, 120);
    EXPECT_NE(contact_of(101), nullptr);
}

TEST(TrekPackets, AWinIsToldWithoutTheStateThatCrashesTheOriginal) {
    start_alone();
    for (std::int16_t system = 1; system <= SYSTEM_COUNT; ++system) {
        enter_system(system);
        world.ship.bases = 1;
        deploy_base();
    }
    const Words packet = our_packet();
    EXPECT_EQ(packet[4], 0x0001);
    start_alone(TERRAN, their_host);
    hear(packet);
    EXPECT_EQ(world.winner, our_host);

    start_alone();
    hear(original_packet({.system = 5, .state = VICTORIOUS}));
    EXPECT_EQ(world.winner, their_host);
}

// For each object that an original in Sol would hold, the tick in which it goes. It keeps ships and bases while they
// are heard, and torpedoes for their life.
using Table = std::map<std::pair<int, int>, int>;

void add_to_table(Table& expiry, const Words& packet, int tick) {
    for (const Words& record : public_records(packet)) {
        const int type = record[0] & 0xFF;
        if (type == 0x64 || (type >= 0x40 ? record[1] : packet[3]) != sol) continue;
        EXPECT_EQ(record[2] >> 8, packet[0] & 0xFF);
        const int stay = record[0] >> 8 == GONE ? 0 : 13;
        expiry[{record[2], record[3]}] = tick + (type == 4 ? record[22] : stay);
    }
}

TEST(TrekPackets, ThirtyOfOursLeaveTheOriginalRoomForItsOwnObjects) {
    Galaxy galaxy;
    for (int host = 2; host < 32; ++host) galaxy.add(host, host % 3, ACE, sol);
    galaxy.others = {original_packet({.host = 0100})};
    galaxy.run(1);
    EXPECT_EQ(galaxy.seats[0].state.contact_count, 30) << "ours still see each other";
    Table expiry;
    std::size_t fullest = 0;
    for (int tick = 0; tick < 150; ++tick) {
        for (Galaxy::Seat& seat : galaxy.seats) {
            if (tick % 10 == 0) Galaxy::visit(seat, [] { deploy_base(); });
            Galaxy::visit(seat, [] {
                repair_fully();
                fire_torpedo();
            });
        }
        galaxy.run(1, 0.1);
        for (const Galaxy::Seat& seat : galaxy.seats) add_to_table(expiry, seat.sent, tick);
        std::erase_if(expiry, [&](const auto& entry) { return entry.second <= tick; });
        fullest = std::max(fullest, expiry.size());
    }
    EXPECT_THAT(fullest, testing::AllOf(testing::Gt(15), testing::Le(49 - 20)));
}

TEST(TrekPackets, NoPacketUpsetsTheGameOrWhatItSends) {
    start_alone(KLINGON, their_host);
    deploy_base();
    fire_torpedo();
    fire_phasers();
    say("hello");
    const Words sound = our_packet();
    start_alone();
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
    pilot.skill = ACE;
    for (int round = 0; round < 60'000; ++round) {
        Words packet = sound;
        packet[0] = static_cast<std::uint16_t>(random() % 80);
        packet[3] = world.system;
        for (int changes = 0; changes < 4; ++changes)
            packet[random() % packet.size()] = static_cast<std::uint16_t>(random() >> random() % 32);
        if (round % 5 == 0) packet.resize(random() % 420);
        packet.shrink_to_fit();
        hear(packet);
        if (round % 20 != 0) continue;
        pass_ticks(1, fly_as_computer);
        ASSERT_LE(our_packet().size(), 400);
        ASSERT_NO_THROW(public_records(our_packet()));
    }
}

}  // namespace
}  // namespace alto::trek
