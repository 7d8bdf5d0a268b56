// SpaceWar's rules, played on host sites, and its busiest moments on Altos.
#include "tests/games/dregs/party.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::dregs {
namespace {

// The words of a saucer's STATE.
enum class Part { x, y, dx, dy, heading, missiles = 8, shielded = 10, recharging, wrecked, size };

class SpaceWar : public testing::Test {
protected:
    static constexpr int me = 050;

    // Of the saucer in a slot, which for the first players is their place.
    int offset(int saucer, Part part) const {
        const int header = game.address("Saucer_pool.state") - game.address("Saucer_pool");
        return saucer * (header + static_cast<int>(Part::size)) + static_cast<int>(part);
    }
    int get(int saucer, Part part) const {
        return static_cast<std::int16_t>(party.get(me, "Saucer_pool.state", offset(saucer, part)));
    }
    int score(int place) const { return party.get(me, "dregs_sites.score", place * Game::site_words); }

    // Once every site has run the same quantum.
    void set(int saucer, std::initializer_list<std::pair<Part, int>> parts) {
        const auto in_step = [&] { return party.total("dregs_quantum") == 3 * party.get(me, "dregs_quantum"); };
        ASSERT_TRUE(party.pass_until(in_step, 1s));
        for (const int host : party.hosts) {
            for (const auto& [part, value] : parts) party.set(host, "Saucer_pool.state", value, offset(saucer, part));
        }
    }

    int slot_of(int host) const {
        for (int slot = 0;; ++slot) {
            const int header = offset(slot, Part::x);
            if (party.get(me, "Saucer_pool", header + 3) != 0 &&
                party.get(me, "Saucer_pool", header + 4) == party.get(host, "dregs_me"))
                return slot;
        }
    }

    Game game = Game::audited("spacewar");
    Party party{game, {.autopilot = false}};
};

TEST_F(SpaceWar, FollowsItsRules) {
    party.add(me);
    party.pass(5s);
    EXPECT_EQ(party.get(me, "Saucer_type.count"), 3) << "two are drones";
    party.add(me + 1, 2);
    ASSERT_TRUE(party.gather());
    party.pass(20s);
    EXPECT_EQ(party.get(me, "Saucer_type.count"), 3) << "the drones have left";
    const int mine = slot_of(me);
    const int foe = slot_of(me + 1);
    const int place = party.get(me, "dregs_me");
    set(slot_of(me + 2), {{Part::wrecked, 10'000}});

    set(foe,
        {{Part::x, 100 * 256}, {Part::y, 0}, {Part::dx, 0}, {Part::dy, 0}, {Part::shielded, 0}, {Part::wrecked, 0}});
    set(mine,
        {{Part::x, 40 * 256}, {Part::y, 0}, {Part::dx, 0}, {Part::dy, 0}, {Part::heading, 0}, {Part::wrecked, 0}});
    party.hold(me, Key::space, 20ms);
    EXPECT_TRUE(party.pass_until([&] { return score(place) == 1; }, 2s)) << "a tap fires, and a hit scores";
    EXPECT_GT(get(foe, Part::wrecked), 0);
    set(foe, {{Part::wrecked, 10'000}});

    party.hold(me, Key::keyset_2, 400ms);
    party.pass(200ms);
    EXPECT_NEAR(get(mine, Part::heading), 51, 7);
    const int falling = get(mine, Part::dy);
    party.hold(me, Key::w, 400ms);
    EXPECT_GT(get(mine, Part::dy), falling + 150);

    party.hold(me, Key::h);
    party.pass(200ms);
    EXPECT_GT(get(mine, Part::recharging), 0);
    EXPECT_FALSE(party.pass_until([&] { return get(mine, Part::wrecked) != 0; }, 30s)) << "it comes out in orbit";
    party.set_key(me, Key::s, true);
    EXPECT_TRUE(party.pass_until([&] { return score(place) == 0; }, 60s)) << "a saucer that brakes falls into the sun";
    EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
}

TEST_F(SpaceWar, AutopilotsWinARoundAndStartAnother) {
    Party pilots(game);
    pilots.add(me, 4);
    ASSERT_TRUE(pilots.gather());
    const auto is_won = [&] { return pilots.get(me, "game_state.celebration") != 0; };
    ASSERT_TRUE(pilots.pass_until(is_won, 300s));
    ASSERT_TRUE(pilots.pass_until(std::not_fn(is_won), 4s));
    for (int place = 0; place < 4; ++place) EXPECT_EQ(pilots.get(me, "dregs_sites.score", place * Game::site_words), 0);
}

TEST(SpaceWarSoak, EightAltosKeepUpWithEveryKeyHeld) {
    const Game game = Game::built_in("spacewar");
    Party party(game, {.altos = 8, .autopilot = false});
    party.pass(2s);
    ASSERT_TRUE(party.gather());
    for (const int host : party.hosts) {
        for (const Key key : {Key::space, Key::w, Key::d}) party.set_key(host, key, true);
    }
    party.pass(1s);
    const int missed = party.total("dregs_counts.missed");
    party.pass(test::soaking() ? 60s : 3s);
    EXPECT_EQ(party.total("dregs_counts.missed"), missed);
}

}  // namespace
}  // namespace alto::dregs
