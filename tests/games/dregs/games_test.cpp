// Tank and Ball as a person plays them, on Altos.
#include "tests/games/dregs/party.hpp"
#include "tests/helpers/process.hpp"

namespace alto::dregs {
namespace {

constexpr int second_host = first_host + 1;

int best_score(const Party& party) {
    int best = 0;
    for (int place = 0; place < nobody; ++place)
        best = std::max(best, party.get(first_host, "dregs_sites.score", place * Game::site_words));
    return best;
}

// Three fields after a tick every site of a small game has finished, and all can be changed alike.
void pass_until_idle(Party& party) {
    for (int tries = 0; word(party.get(first_host, "dregs_now") - party.get(first_host, "dregs_link.heard")) != 3;
         ++tries) {
        ASSERT_LT(tries, 100);
        party.pass(3ms);
    }
}

// The order of their STATEs.
enum TankField { active, cell, step, heading, tank_words = 11 };
enum BallField { x, y, direction, speed };

TEST(Tank, KeysTurnDriveAndFireAndAHitScores) {
    constexpr int columns = 32;
    constexpr int east = 1;
    constexpr int tank_cell = 5;
    const Game game = Game::built_in("tank");
    Party party(game, {.altos = 2, .autopilot = false});
    party.pass(8s);
    ASSERT_TRUE(party.gather());
    const auto tank = [&](int slot, int field) {
        return Game::header_words + slot * (Game::header_words + tank_words) + field;
    };

    // Both in the top corridor, which is cleared for them.
    pass_until_idle(party);
    for (const int host : party.hosts) {
        for (int slot = 0; slot < 2; ++slot)
            party.set(host, "game_state.cells", 0, party.get(host, "Tank_pool", tank(slot, cell)));
        for (int column = 1; column < columns - 1; ++column) party.set(host, "game_state.cells", 0, columns + column);
        for (int slot = 0; slot < 2; ++slot) {
            party.set(host, "Tank_pool", columns + 2 + 10 * slot, tank(slot, cell));
            party.set(host, "game_state.cells", tank_cell + slot, columns + 2 + 10 * slot);
        }
    }

    party.hold(first_host, Key::d, 30ms);
    party.pass(500ms);
    EXPECT_EQ(party.get(second_host, "Tank_pool", tank(0, heading)), east);
    EXPECT_EQ(party.get(second_host, "Tank_pool", tank(0, cell)), columns + 2) << "a tap only turns";
    party.hold(first_host, Key::keyset_2, 1s);
    party.pass(500ms);
    EXPECT_EQ(party.get(second_host, "Tank_pool", tank(0, cell)), columns + 5);

    party.hold(first_host, Key::space, 30ms);
    party.pass(1s);
    EXPECT_EQ(party.get(second_host, "Tank_pool", tank(1, active)), 0);
    EXPECT_EQ(party.get(second_host, "dregs_sites.score"), 1);
    party.pass(3s);
    EXPECT_EQ(party.get(second_host, "Tank_pool", tank(1, active)), 1);
}

TEST(Ball, ADigitSetsTheSpeedAndWallsTurnTheBallBack) {
    const Game game = Game::built_in("ball");
    Party party(game, {.altos = 1, .autopilot = false});
    party.pass(3s);
    const auto ball = [&](int field) { return party.get(first_host, "Ball_pool", Game::header_words + field); };
    party.hold(first_host, Key::d0);
    party.pass(200ms);
    const std::tuple still(ball(x), ball(y), ball(direction));
    party.pass(1s);
    EXPECT_EQ(std::tuple(ball(x), ball(y), ball(direction)), still);

    party.hold(first_host, Key::d9);
    party.hold(first_host, Key::keyset_4);
    EXPECT_TRUE(party.pass_until([&] { return ball(direction) != std::get<2>(still); }, 5s));
    EXPECT_EQ(ball(speed), 8);
}

TEST(DregsGames, AutopilotsPlayARoundToItsEndAndBeginAnother) {
    for (const auto& [name, goal] : {std::pair("tank", 15), {"ball", 20}}) {
        SCOPED_TRACE(name);
        const Game game = Game::built_in(name);
        Party party(game, {.altos = 3});
        party.pass(3s);
        const int winning = goal;
        pass_until_idle(party);
        for (const int host : party.hosts) {
            for (int place = 0; place < 3; ++place)
                party.set(host, "dregs_sites.score", goal - 2, place * Game::site_words);
        }
        ASSERT_TRUE(party.pass_until([&] { return best_score(party) >= winning; }, 100s));
        EXPECT_TRUE(party.pass_until([&] { return best_score(party) == 0; }, 4s));
        EXPECT_TRUE(party.pass_until([&] { return best_score(party) > 0; }, 60s));
        EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
    }
}

TEST(DregsGames, AreBuiltIn) {
    for (const char* name : {"tank", "ball", "SpaceWar", "pline"}) {
        const test::Outcome outcome =
            test::run_alto({"run", name, "--machines", "2", "--autopilot", "--headless", "--seconds", "1"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
}

}  // namespace
}  // namespace alto::dregs
