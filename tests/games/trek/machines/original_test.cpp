// Our game and Trek 2.1 on one cable, each flown only by its keys and mouse.
#include "tests/games/trek/machines/arena.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::trek {
namespace {

constexpr int ours = 0, theirs = 1, our_host = 042, their_host = 043;

// Places on the original's screen. Its cursor points with (3, 3).
const Point their_dial(343, 186), their_phasers(491, 200), their_torpedoes(491, 233), their_scan(288, 545);

class Against1979 : public testing::Test {
protected:
    // A Terran in Sol, with no gravity. Our ship is then put to the east of it.
    void SetUp() override {
        SKIP_WITHOUT_CORPUS();
        arena_.emplace(std::vector<Entrant>{{.host = our_host},
                                            {.host = their_host, .image = test::corpus() / "packs/games.dsk"}});
        arena().pass(16s);
        arena().type(theirs, "trek/gb\n");
        ASSERT_TRUE(arena().pass_until([&] { return arena().report(theirs).packets > 5; }, 15s));
        arena().hold(ours, Key::d0);
        arena().set(ours, "world.system", 1);
        place_ours(150);
    }

    Arena& arena() { return *arena_; }

    void place_ours(double pixels_east) {
        arena().move_ship(ours, arena().report(theirs).place / pixel + pixels_east);
        arena().pass(3 * tick);
    }

    // Presses a button again and again, until the other ship says that it is dead.
    void expect_kill(int victim, const std::function<void()>& fire) {
        for (int shots = 0; shots < 14 && !arena().report(victim).dead(); ++shots) {
            fire();
            arena().pass_until([&] { return arena().report(victim).dead(); }, 4 * tick);
        }
        ASSERT_TRUE(arena().report(victim).dead());
        EXPECT_EQ(arena().report(victim).detail, victim == ours ? their_host : our_host);
        EXPECT_FALSE(arena().report(1 - victim).dead());
        if (victim == theirs) {
            arena().pass(2 * tick);
            EXPECT_EQ(arena().get(ours, "world.players[34].kills"), 1);
        }
        expect_original_to_run();
    }

    void expect_original_to_run() {
        const int packets = arena().report(theirs).packets;
        arena().pass(2s);
        EXPECT_GT(arena().report(theirs).packets, packets + 6);
    }

    // The line in which it shows the last message.
    int their_message_ink() {
        int lit = 0;
        for (int x = 50; x < 520; x += 12) lit += arena().lit_around(theirs, Point(x, 281), 6);
        return lit;
    }

private:
    std::optional<Arena> arena_;
};

TEST_F(Against1979, EachSeesTheOtherAndMessagesCrossBothWays) {
    const Point on_theirs = their_scan + 150 * pixel / 90'000;
    const Point on_ours = on_screen(scan_middle - 150 * 0.75);
    EXPECT_GT(arena().lit_around(theirs, on_theirs, 12), 40);
    EXPECT_GT(arena().lit_around(ours, on_ours, 16), 200);

    arena().type(theirs, "hello from 1979\n");
    arena().pass(2s);
    EXPECT_THAT(arena().log(ours), testing::HasSubstr("hello from 1979"));
    arena().pass(6s);
    const int before = their_message_ink();
    arena().type(ours, "\nMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM\n");
    arena().pass(3s);
    EXPECT_GT(their_message_ink(), before + 400);

    place_ours(900);
    EXPECT_LT(arena().lit_around(theirs, on_theirs, 12), 5);
    EXPECT_LT(arena().lit_around(ours, on_ours, 16), 20);
    expect_original_to_run();
}

TEST_F(Against1979, OurPhasersKillIt) {
    expect_kill(theirs, [&] { arena().hold(ours, Key::space); });
}

TEST_F(Against1979, ItsPhasersKillUs) {
    arena().click_screen(theirs, their_dial + 31.0);
    expect_kill(ours, [&] { arena().click_screen(theirs, their_phasers); });
}

TEST_F(Against1979, OurTorpedoesKillIt) {
    arena().click(ours, Point(DIAL_X - DIAL_RADIUS + 4, DIRECTION_Y));
    arena().pass(10 * tick);
    expect_kill(theirs, [&] { arena().hold(ours, Key::tab); });
}

TEST_F(Against1979, ItsTorpedoesKillUs) {
    arena().click_screen(theirs, their_dial + 48.0);
    arena().pass(10 * tick);
    expect_kill(ours, [&] { arena().click_screen(theirs, their_torpedoes); });
}

TEST_F(Against1979, WeDestroyItsBase) {
    arena().click_screen(theirs, their_dial + 31.0);
    arena().type(theirs, "\033b");
    ASSERT_TRUE(arena().pass_until([&] { return arena().get(ours, "world.base_count") == 1; }, 3s));
    arena().move_ship(ours, Point(arena().get(ours, "world.bases[0].place.x") + 20,
                                  arena().get(ours, "world.bases[0].place.y") + 45));
    arena().pass(tick);
    for (int shots = 0; shots < 3 && arena().get(ours, "world.bases[0].state") == normal; ++shots) {
        arena().click(ours, scan_middle + Point(-40, 90));
        arena().pass(6 * tick);
    }
    EXPECT_NE(arena().get(ours, "world.bases[0].state"), normal);
    expect_original_to_run();
}

TEST(Against1979Soak, ItOutlivesACrowdOfOurAces) {
    SKIP_WITHOUT_CORPUS();
    const int spells = test::soaking() ? 15 : 1;
    // These two runs of hosts begin in Sol.
    std::vector<Entrant> entrants{{.host = 041, .image = test::corpus() / "packs/games.dsk"}};
    for (const Entrant& entrant : computers(8, 042 + 13 * 8)) entrants.push_back(entrant);
    for (const Entrant& entrant : computers(6, 2)) entrants.push_back(entrant);
    for (Entrant& entrant : entrants) entrant.skill = 3;
    Arena arena(entrants);
    arena.pass(16s);
    arena.type(0, "trek/gb\n");
    arena.pass(10s);
    for (int spell = 0; spell < spells; ++spell) {
        const int packets = arena.report(0).packets;
        arena.pass(12s);
        EXPECT_GT(arena.report(0).packets, packets + 50) << spell;
    }
    EXPECT_GT(arena.get(1, "world.census.ships[1]"), 8);
}

}  // namespace
}  // namespace alto::trek
