// The game as a person plays it, on emulated Altos.
#include <random>

#include "tests/games/trek/machines/arena.hpp"
#include "tests/helpers/corpus.hpp"

namespace alto::trek {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

const Point open_space(3000, 3000), dial(DIAL_X, DIRECTION_Y), long_scan(LONG_SCAN_MIDDLE, LONG_SCAN_MIDDLE);
const Point centauri_on_map(40 + 11 * 13 / 8.0, SCAN_TOP + 385 - 218 * 1.5),
    sol_on_map(40 + 34 * 13 / 8.0, SCAN_TOP + 385 - 243 * 1.5);

// Two people, at rest in Centauri with their shields down. The second is 120 pixels east, and the first faces it.
class TrekPlay : public testing::Test {
protected:
    TrekPlay() {
        arena.pass(3s);
        for (const int player : {0, 1}) {
            arena.hold(player, Key::d0);
            arena.set(player, "world.ship.throttle", 0);
            arena.set(player, "world.ship.craft.heading", 0);
            arena.set(player, "world.ship.wanted_heading", 0);
            arena.move_ship(player, open_space + 120.0 * player);
        }
        arena.pass(2 * tick);
    }

    int ship(std::string_view member, int player = 0) {
        return arena.get(player, fmt::format("world.ship.{}", member));
    }

    void expect_second_to_fall_to_first() {
        ASSERT_TRUE(arena.pass_until([&] { return arena.report(1).dead(); }, 12s));
        EXPECT_EQ(arena.report(1).detail, 042);
    }

    Arena arena{{{.host = 042}, {.host = 043}}};
};

void expect_a_quick_start(Arena& arena) {
    arena.pass(3s);
    EXPECT_EQ(arena.report(0).state, normal);
    EXPECT_GT(arena.lit_around(0, on_screen(scan_middle), 16), 200);
    ASSERT_EQ(arena.get(0, "world.contact_count"), 5);
    EXPECT_THAT(arena.get(0, "world.contacts[0].range"), AllOf(Gt(48), Lt(260)));
    arena.hold(0, Key::keyset_3, 2s);
    EXPECT_GT(std::abs(arena.report(0).velocity), 50'000);
    EXPECT_TRUE(arena.pass_until([&] { return arena.get(0, "world.torpedo_count") != 0; }, 30s));
}

std::vector<Entrant> person_and_five() {
    std::vector<Entrant> entrants = computers(6);
    entrants[0].computer = false;
    return entrants;
}

TEST(TrekStart, APersonIsFlyingWithinThreeSecondsAmongFiveOpponents) {
    Arena arena(person_and_five());
    expect_a_quick_start(arena);
}

TEST(TrekStart, TheSameImagePlaysOnXeroxProms) {
    SKIP_WITHOUT_CORPUS();
    for (const Model model : {Model::alto2, Model::alto1}) {
        Arena arena(person_and_five(), {}, test::corpus() / "proms/contralto", model);
        expect_a_quick_start(arena);
    }
}

TEST(TrekStart, AnyKeyTakesTheShipFromTheComputer) {
    Arena arena(computers(2));
    arena.pass(4s);
    EXPECT_TRUE(arena.get(1, "world.players[34].flags") & 2);
    arena.hold(0, Key::a);
    const int heading = arena.get(0, "world.ship.craft.heading");
    arena.pass(4s);
    EXPECT_EQ(arena.get(0, "world.ship.craft.heading"), heading);
    EXPECT_EQ(arena.get(0, "world.ship.throttle"), 0);
    EXPECT_FALSE(arena.get(1, "world.players[34].flags") & 2);
}

TEST(TrekStart, TheComputerFliesAgainInViewAfterAVisitorHasQuitAndWalkedAway) {
    Arena arena(computers(1));
    arena.pass(3s);
    arena.type(0, "\033q?");
    arena.pass(10s);
    ASSERT_EQ(arena.report(0).state, gone);
    ASSERT_NE(arena.get(0, "page"), 0);
    EXPECT_TRUE(arena.pass_until([&] { return arena.report(0).state == normal; }, 90s));
    EXPECT_EQ(arena.get(0, "page"), 0);
}

TEST_F(TrekPlay, EachMachineSendsFiveTimesASecond) {
    const int before = arena.report(0).packets;
    arena.pass(10s);
    EXPECT_NEAR(arena.report(0).packets - before, 50, 1);
}

TEST_F(TrekPlay, KeysTurnThrustAndBrake) {
    arena.hold(0, Key::a, 3 * tick);
    EXPECT_NEAR(ship("craft.heading"), 60, 3);
    arena.hold(0, Key::keyset_2, 6 * tick);
    EXPECT_NEAR(ship("craft.heading"), 300, 4);
    arena.hold(0, Key::w, 8 * tick);
    arena.pass(tick);
    EXPECT_NEAR(std::abs(arena.report(0).velocity), 200'000, 27'000);
    arena.hold(0, Key::s, 30 * tick);
    EXPECT_LT(std::abs(arena.report(0).velocity), 15'000);
}

TEST_F(TrekPlay, AnArrowGoesOnWorkingWhileAMessageIsTyped) {
    arena.set_key(0, Key::keyset_3, true);
    arena.type(0, "\nwow");
    EXPECT_EQ(ship("throttle"), 100);
}

TEST_F(TrekPlay, TheOriginalsMouseControlsWork) {
    arena.click(0, dial + Point(0, -DIAL_RADIUS + 5));
    arena.click(0, dial + Point(-15, 0));
    arena.click(0, Point(LEFT_BAR + 5, LOWER_BARS + (BAR_HEIGHT >> 1)), Key::mouse_right);
    EXPECT_NEAR(ship("throttle"), 50, 1);
    arena.pass(5 * tick);
    EXPECT_NEAR(ship("throttle"), 45, 1);
    EXPECT_EQ(ship("craft.heading"), 90);

    arena.click(0, scan_middle + Point(-18, 0));
    arena.click(0, scan_middle + Point(-18, 0));
    EXPECT_EQ(arena.get(0, "world.ship.craft.shields[1]"), 2);
    arena.click(0, scan_middle + Point(-18, 0), Key::mouse_right);
    EXPECT_EQ(arena.get(0, "world.ship.craft.shields[1]"), 1);

    arena.click(0, Point(COLUMN_X + 20, BUTTONS_TOP + 10));
    EXPECT_NE(ship("craft.beam_ticks"), 0);
    EXPECT_EQ(ship("craft.beam_angle"), 180);
    arena.click(0, Point(TORPEDO_BUTTON + 20, BUTTONS_TOP + 10));
    EXPECT_EQ(ship("torpedoes"), 31);
}

TEST_F(TrekPlay, PhasersBreakPartsThenKillAndTheVictimIsRebornAtAStargate) {
    const auto report_ink = [&] { return arena.lit_around(1, on_screen({COLUMN_X + 30, REPORT_TOP + 40}), 28); };
    EXPECT_EQ(report_ink(), 0);
    arena.set_key(0, Key::space, true);
    expect_second_to_fall_to_first();
    arena.set_key(0, Key::space, false);
    arena.pass(2s);
    EXPECT_GT(report_ink(), 100);
    EXPECT_THAT(arena.log(0), HasSubstr("Cadet was destroyed by Cadet"));
    EXPECT_EQ(arena.get(1, "world.players[34].kills"), 1);
    ASSERT_TRUE(arena.pass_until([&] { return arena.report(1).state == normal; }, 7s));
    EXPECT_LT(std::abs(arena.report(1).place - Point(72.56e6, 40.24e6)), 26e6);
    EXPECT_EQ(ship("damage", 1), 0);
}

TEST_F(TrekPlay, TwoTorpedoesKill) {
    arena.set_key(0, Key::tab, true);
    expect_second_to_fall_to_first();
    EXPECT_GE(ship("torpedoes"), 29);
}

TEST_F(TrekPlay, NamesRacesAndMessagesReachTheOtherPlayer) {
    arena.type(0, "\033nAda\n\033r");
    arena.type(0, "hello there");
    arena.hold(0, Key::bs);
    arena.hold(0, Key::carriage_return);
    arena.pass(1s);
    EXPECT_THAT(arena.log(1), HasSubstr("Ada: hello ther\n"));
    EXPECT_EQ(arena.get(1, "world.contacts[0].craft.race"), 2);
}

TEST_F(TrekPlay, ACloakHidesARomulanFromTheLongScanOnly) {
    arena.type(1, "\033r");
    arena.pass(2 * tick);
    const auto blip = [&] { return arena.lit_around(0, on_screen(long_scan + 11.0), 5); };
    const int seen = blip();
    arena.type(1, "\033c");
    arena.pass(3 * tick);
    EXPECT_EQ(arena.report(1).state, cloaked);
    EXPECT_LT(blip(), seen - 6);
    EXPECT_GT(arena.lit_around(0, on_screen(scan_middle + 90.0), 16), 20);
}

TEST_F(TrekPlay, HelpAndTheMapComeAndGoWithoutLeavingMarks) {
    const auto ink = [&] { return arena.lit_around(0, on_screen(scan_middle - Point(130, 60)), 90); };
    EXPECT_LT(ink(), 80);
    for (const std::string_view keys : {"?", "\033m"}) {
        arena.type(0, keys);
        arena.pass(tick);
        EXPECT_GT(ink(), 120) << keys;
        arena.type(0, "\033\033");
        arena.pass(tick);
        EXPECT_LT(ink(), 80) << keys;
        EXPECT_THAT(arena.lit_around(0, on_screen(scan_middle), 16), AllOf(Gt(220), Lt(340)));
    }
}

TEST_F(TrekPlay, TheNavigatorTakesAStargateAndABaseBringsTheShipBackToDock) {
    arena.move_ship(0, {1107, 400});
    arena.type(0, "\033b");
    arena.click(0, long_scan);
    arena.click(0, sol_on_map);
    ASSERT_TRUE(arena.pass_until([&] { return arena.report(0).state == jumping; }, 150s));
    ASSERT_TRUE(arena.pass_until([&] { return arena.report(0).state == normal; }, 10s));
    EXPECT_EQ(arena.report(0).system, 1);
    EXPECT_EQ(arena.get(1, "world.contact_count"), 0);

    arena.move_ship(1, {1300, 400});
    arena.click(0, long_scan);
    arena.click(0, centauri_on_map, Key::mouse_middle);
    arena.pass(2 * tick);
    EXPECT_EQ(arena.get(0, "world.blip_count"), 1);

    arena.set(0, "world.ship.damage", 900);
    arena.click(0, long_scan);
    arena.click(0, centauri_on_map);
    arena.pass(12 * tick);
    EXPECT_EQ(arena.report(0).system, 3);
    EXPECT_TRUE(ship("docked"));
    EXPECT_EQ(ship("damage"), 0);
}

TEST_F(TrekPlay, AStarPullsAShipToItsDeath) {
    arena.move_ship(0, Point(-40.8e6, 32e6) / pixel + 100.0);
    ASSERT_TRUE(arena.pass_until([&] { return arena.report(0).dead(); }, 20s));
    EXPECT_EQ(arena.report(0).detail, 0);
}

TEST_F(TrekPlay, ABaseInEverySystemWinsAndANewGameBegins) {
    arena.set(0, "world.ship.bases", 15);
    for (int system = 1; system <= 15; ++system) {
        arena.set(0, "world.system", system);
        arena.type(0, "\033b");
    }
    arena.pass(1s);
    EXPECT_THAT(arena.log(1), HasSubstr("has won"));
    EXPECT_EQ(arena.report(0).state, normal);
    arena.pass(30 * tick);
    EXPECT_EQ(arena.get(0, "world.base_count"), 0);
    EXPECT_EQ(arena.get(1, "world.victory"), 0);
}

TEST_F(TrekPlay, PlayersLeaveReturnAndVanish) {
    arena.type(1, "\033q");
    arena.pass(1s);
    EXPECT_EQ(arena.get(0, "world.contact_count"), 0);
    arena.pass(8s);
    arena.hold(1, Key::space);
    arena.pass(1s);
    EXPECT_EQ(arena.get(0, "world.contact_count"), 1);
    arena.switch_off(1);
    arena.pass(15 * tick);
    EXPECT_EQ(arena.get(0, "world.contact_count"), 0);
}

// Real packets, with some words changed at random: on the Alto itself, where an int has 16 bits.
TEST_F(TrekPlay, DamagedPacketsDoNotStopTheGame) {
    arena.type(1, "\033bhello\n");
    arena.hold(1, Key::tab);
    arena.hold(1, Key::space);
    const ethernet::Packet sound = arena.report(1).packet;
    arena.switch_off(1);
    std::mt19937 random(1979);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
    for (int sent = 0; sent < 3000; ++sent) {
        ethernet::Packet packet = sound;
        packet[0] = word(0xE700 | random() % 256);
        for (int changes = 0; changes < 5; ++changes)
            packet[4 + random() % (packet.size() - 4)] = word(random() >> random() % 32);
        packet.resize(random() % 8 == 0 ? 2 + random() % 500 : packet.size());
        arena.send(packet);
        arena.pass(10ms);
    }
    arena.pass(30s);
    const int frames = arena.get(0, "frames");
    arena.pass(1s);
    EXPECT_GE(arena.get(0, "frames") - frames, 10);
    EXPECT_EQ(arena.get(0, "world.contact_count"), 0);
}

}  // namespace
}  // namespace alto::trek
