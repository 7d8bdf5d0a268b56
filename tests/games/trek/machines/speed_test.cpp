// The frame rate and the response to controls, in the Alto's own time.
#include <iostream>
#include <set>

#include "tests/games/trek/machines/arena.hpp"

namespace alto::trek {
namespace {

struct Pace {
    double mean = 0;  // Frames a second.
    int slowest_second = 60;
    double ships_in_view = 0, beams = 0;
};

// Nobody is allowed to die or break down, so that the fight stays as big as it began.
void keep_whole(Arena& arena, int count) {
    for (int machine = 0; machine < count; ++machine) {
        arena.set(machine, "world.ship.damage", 0);
        arena.set(machine, "world.ship.energy", 9000);
        for (int part = 0; part < 13; ++part) arena.set(machine, fmt::format("world.ship.broken[{}]", part), 0);
    }
}

Pace pace_of_fight(Arena& arena, int count, int seconds) {
    Pace pace;
    for (int second = 0; second < seconds; ++second) {
        const int before = arena.get(0, "frames");
        for (int tenth = 0; tenth < 10; ++tenth) {
            keep_whole(arena, count);
            arena.pass(100ms);
        }
        const int frames = arena.get(0, "frames") - before;
        pace.mean += static_cast<double>(frames) / seconds;
        pace.slowest_second = std::min(pace.slowest_second, frames);
        for (int machine = 0; machine < count; ++machine) {
            const Point offset = (arena.report(machine).place - arena.report(0).place) / pixel * 0.75;
            if (2 * std::abs(offset.real()) > +WIDTH || 2 * std::abs(offset.imag()) > +SCAN_HEIGHT) continue;
            pace.ships_in_view += 1.0 / seconds;
            pace.beams += arena.report(machine).beam_ticks != 0 ? 1.0 / seconds : 0;
        }
    }
    std::cout << fmt::format("{} ships, {:.1f} in view, {:.1f} firing: {:.1f} frames a second, {} in the slowest\n",
                             count, pace.ships_in_view, pace.beams, pace.mean, pace.slowest_second);
    return pace;
}

// The first machine is a Terran, which has the widest view.
std::vector<Entrant> aces(int count) {
    std::vector<Entrant> entrants = computers(std::min(count, 8));
    for (const Entrant& entrant : computers(std::max(count - 8, 0), 042 + 120)) entrants.push_back(entrant);
    for (Entrant& entrant : entrants) entrant.skill = 3;
    return entrants;
}

TEST(TrekSpeed, SixShipsFightingInViewAreDrawnTenTimesASecond) {
    Arena arena(aces(6));
    arena.pass(5s);
    for (const int machine : {4, 5}) arena.set_key(machine, Key::space, true);
    const Pace pace = pace_of_fight(arena, 6, 16);
    EXPECT_GT(pace.ships_in_view, 5);
    EXPECT_GT(pace.beams, 2);
    EXPECT_GE(pace.slowest_second, 10);
}

TEST(TrekSpeed, SixteenShipsInOneSystemAreDrawnFiveTimesASecond) {
    Arena arena(aces(16));
    arena.pass(4s);
    EXPECT_EQ(arena.get(0, "world.contact_count"), 15);
    const Pace pace = pace_of_fight(arena, 16, 10);
    EXPECT_GT(pace.ships_in_view, 8);
    EXPECT_GE(pace.slowest_second, 5);
}

TEST(TrekSpeed, InAFightAKeyShowsOnTheScreenWithin150Milliseconds) {
    Arena arena(aces(6));
    arena.pass(5s);
    const Point foot_of_bar = on_screen(Point(LEFT_BAR + 7, LOWER_BARS + BAR_HEIGHT - 8));
    arena.hold(0, Key::keyset_3);
    Cycles slowest{};
    Cycles total{};
    constexpr int presses = 80;
    for (int press = 0; press < presses; ++press) {
        const bool down = press % 2 == 0;
        keep_whole(arena, 6);
        arena.set(0, "world.ship.truce", 0);
        arena.move_ship(0, arena.report(1 + press / 20).place / pixel + Point(70, 70));
        arena.pass(60ms + press * 2ms);
        const Cycle pressed = arena.now();
        arena.set_key(0, Key::keyset_3, down);
        ASSERT_TRUE(arena.pass_until([&] { return (arena.lit_around(0, foot_of_bar, 4) >= 32) == down; }, 1s, 2ms));
        slowest = std::max(slowest, arena.now() - pressed);
        total += arena.now() - pressed;
    }
    std::cout << fmt::format("response: {:.0f} ms on average, {:.0f} ms at worst\n",
                             Seconds(total).count() * 1000 / presses, Seconds(slowest).count() * 1000);
    EXPECT_LE(slowest, 150ms);
}

// The other ship is moving, and so is drawn again and again.
TEST(TrekSpeed, AMovingShipIsInEveryFieldAndGlidesBetweenItsPackets) {
    Arena arena({{.host = 042}, {.host = 043}});
    arena.pass(3s);
    for (const int machine : {0, 1}) arena.hold(machine, Key::d5);
    arena.move_ship(0, {3000, 3000});
    arena.move_ship(1, {2850, 2900}, {2900, 0});
    arena.pass(2s);
    std::set<int> places;
    const auto ink = [&] {
        return arena.lit_around(0, on_screen(Point(arena.get(0, "views[1].body.x"), arena.get(0, "views[1].body.y"))),
                                18);
    };
    const int whole = ink();
    ASSERT_GT(whole, 200);
    int last = arena.get(0, "views[1].body.x");
    for (int fields = 0; fields < 600; ++fields) {
        arena.pass(field);
        const int x = arena.get(0, "views[1].body.x");
        ASSERT_LE(std::abs(x - last), 2);
        places.insert(last = x);
        ASSERT_NEAR(ink(), whole, whole * 0.1) << fields;
    }
    EXPECT_GT(places.size(), 110);
}

}  // namespace
}  // namespace alto::trek
