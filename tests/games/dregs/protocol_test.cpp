// The runtime, on host sites, which cost far less than Altos.
#include "tests/games/dregs/party.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::dregs {
namespace {

PartyPlan bad_cable(std::uint64_t seed) {
    return {.faults = {.seed = seed, .loss = a_fifth, .reorder = a_tenth, .jitter = 3ms}, .repeat = a_tenth};
}

int game_state(const Party& party, std::string_view member) {
    return party.get(party.hosts.back(), fmt::format("game_state.{}", member));
}

TEST(Dregs, SitesThatStartTogetherMakeOneGameAndHearEachOthersInput) {
    const Game game = Game::probe();
    Party party(game, {.autopilot = false});
    party.add(first_host, 4);
    ASSERT_TRUE(party.gather(2s));
    EXPECT_EQ(party.arbiter_host(), first_host);
    party.pass(300ms);
    EXPECT_EQ(game_state(party, "initialized"), 4);

    for (const Key key : {Key::c, Key::d, Key::a}) party.hold(043, key);
    party.hold(first_host, Key::b, 200ms);
    party.cable.sites.at(Host{044})->point_at(123, 456);
    party.hold(044, Key::mouse_left);
    party.pass(300ms);
    EXPECT_EQ(game_state(party, "typed"), 312);
    EXPECT_EQ(game_state(party, "clicks"), 1);
    EXPECT_EQ(std::pair(game_state(party, "x"), game_state(party, "y")), std::pair(123, 456));

    int ticks = 0;
    party.cable.on_frame = [&](const ethernet::Frame& frame) { ticks += frame.packet[5] == tick ? 1 : 0; };
    const int seconds = game_state(party, "seconds");
    party.pass(5s);
    EXPECT_EQ(ticks, 50);
    EXPECT_EQ(game_state(party, "seconds"), seconds + 5);
    EXPECT_GT(party.compare_states(), 50);
}

TEST(Dregs, TheComputerGivesWayToAnyKeyAndComesBack) {
    const Game game = Game::probe();
    Party party(game);
    party.add(first_host);
    const auto computer_plays = [&] {
        party.pass(300ms);
        const int calls = game_state(party, "calls");
        party.pass(300ms);
        EXPECT_EQ(party.get(first_host, "dregs_sites.computer"), game_state(party, "calls") != calls);
        return game_state(party, "calls") != calls;
    };
    ASSERT_TRUE(party.gather());
    EXPECT_TRUE(computer_plays());
    party.hold(first_host, Key::left_shift);
    EXPECT_FALSE(computer_plays());
    party.hold(first_host, Key::esc);
    EXPECT_TRUE(computer_plays());
    party.hold(first_host, Key::esc);
    party.pass(10s);
    party.cable.sites.at(static_cast<Host>(first_host))->point_at(5, 6);  // Moving the mouse is playing too.
    party.pass(88s);
    EXPECT_FALSE(computer_plays());
    party.pass(2s);
    EXPECT_TRUE(computer_plays());
}

TEST(Dregs, TheObjectsOfASiteThatQuitsVanishesOrRestartsGetTerminate) {
    const Game game = Game::probe();
    Party party(game);
    party.add(first_host, 5);
    ASSERT_TRUE(party.gather());
    party.pass(1s);

    party.hold(043, Key::q);
    party.pass(400ms);
    EXPECT_EQ(game_state(party, "terminated"), 1);
    EXPECT_EQ(party.cable.sites.at(Host{043})->exit_status(), 0);
    party.switch_off(043);

    party.switch_off(044);
    party.pass(3500ms);
    EXPECT_EQ(game_state(party, "terminated"), 1);
    party.pass(1s);
    EXPECT_EQ(game_state(party, "terminated"), 2);

    party.switch_off(045);
    party.add(045);
    party.pass(1500ms);
    EXPECT_EQ(game_state(party, "terminated"), 3);
    EXPECT_EQ(game_state(party, "initialized"), 6);
    EXPECT_TRUE(party.gather(0s));
    EXPECT_GT(party.compare_states(), 50);
}

TEST(Dregs, ASiteWatchesAFullGameUntilAPlaceIsFree) {
    const Game game = Game::probe();
    Party party(game, {.description = {{"players", 2}}});
    party.add(first_host, 2);
    ASSERT_TRUE(party.gather());
    party.add(050);
    party.pass(3s);
    EXPECT_EQ(party.get(050, "dregs_me"), nobody);
    EXPECT_GT(party.get(050, "dregs_counts.quanta"), 20);
    EXPECT_LT(party.replace_arbiter(), 2s);
    EXPECT_TRUE(party.gather());
    EXPECT_GT(party.compare_states(), 50);
}

TEST(Dregs, ASiteThatDivergesIsResynchronisedEvenIfItIsTheArbiter) {
    const Game game = Game::probe();
    Party party(game, bad_cable(1));
    party.add(first_host, 5);
    ASSERT_TRUE(party.gather());
    party.pass(2s);
    const int arbiter_host = party.arbiter_host().value_or(0);
    const int other = arbiter_host == 044 ? 043 : 044;
    constexpr int first_constant = Game::header_words + 2;  // After the first Player's header, and two of its fields.
    for (const auto& [host, path, offset] :
         {std::tuple(other, "Player_pool", first_constant), std::tuple(arbiter_host, "game_state.typed", 0)}) {
        const int before = party.total("dregs_counts.resynchronized");
        party.set(host, path, 1, offset);
        party.pass(9s);
        EXPECT_EQ(party.get(host, path, offset), 0);
        EXPECT_EQ(party.get(host, "dregs_counts.resynchronized"), 1);
        EXPECT_EQ(party.total("dregs_counts.resynchronized"), before + 1);
        party.forget_states();
        party.pass(2s);
        EXPECT_GT(party.compare_states(), 15);
    }
    EXPECT_NE(party.arbiter_host(), arbiter_host);
    EXPECT_EQ(game_state(party, "terminated"), 0);
    EXPECT_EQ(game_state(party, "out_of_order"), 0);
}

TEST(Dregs, ANewcomerWhoComesAsTheArbiterDiesWaitsForTheOldGame) {
    const Game game = Game::probe();
    Party party(game);
    party.add(050, 24);
    ASSERT_TRUE(party.gather());

    // Those in the last places are the slowest to claim.
    party.pass(1s);
    for (const int host : std::vector(party.hosts)) {
        if (party.get(host, "dregs_me") < 22) party.switch_off(host);
    }
    party.add(first_host);
    party.pass(1200ms);
    EXPECT_EQ(party.get(first_host, "dregs_link.role"), seeker);
    ASSERT_TRUE(party.gather());
    party.pass(500ms);
    EXPECT_EQ(game_state(party, "initialized"), 25);
}

TEST(Dregs, TheHalvesOfACutCablePlayOnAndTheSmallerThenJoinsTheLarger) {
    const Game game = Game::probe();
    const std::vector side{ethernet::Station{042}, ethernet::Station{043}};
    Party party(game, {.faults = {.partitions = {{Cycle{} + 3s, Cycle{} + 12s, side}}}});
    party.add(first_host, 5);
    party.pass(11s);
    EXPECT_EQ(party.get(043, "dregs_site_count"), 2);
    EXPECT_EQ(party.get(046, "dregs_site_count"), 3);
    ASSERT_TRUE(party.gather(6s));
    EXPECT_EQ(party.arbiter_host(), party.get(046, "dregs_link.reign"));
    EXPECT_GT(party.arbiter_host(), 043);
    party.forget_states();
    party.pass(2s);
    EXPECT_EQ(party.get(043, "Player_type.count"), 5);
    EXPECT_GT(party.compare_states(), 15);
}

TEST(Dregs, AHugeStateAndTheSlowestAndFastestRatesSurviveABadCable) {
    const Game game = Game::probe({"PROBE_BALLAST=16000"});
    for (const int rate : {1, 30}) {
        SCOPED_TRACE(rate);
        PartyPlan plan = bad_cable(2);
        plan.description = {{"rate", rate}};
        Party party(game, plan);
        party.add(first_host, 2);
        ASSERT_TRUE(party.gather());
        party.add(050);
        ASSERT_TRUE(party.gather());
        EXPECT_LT(party.replace_arbiter(), 2s);
        party.pass(5s);
        EXPECT_GT(party.compare_states(), 4);
        EXPECT_EQ(game_state(party, "out_of_order"), 0);
    }
}

// Damage that passes for a real packet can do anything to the game, but the sites must end up together again.
TEST(Dregs, SitesRecoverFromMangledPackets) {
    const Game game = Game::probe();
    Party party(game);
    party.add(first_host, 4);
    std::mt19937 luck(5);
    party.cable.on_frame = [&](const ethernet::Frame& frame) {
        ethernet::Packet packet = frame.packet;
        packet[luck() % packet.size()] = word(luck() % 2 == 0 ? luck() : luck() % 40);
        if (luck() % 4 == 0) packet.resize(2 + luck() % 250, word(luck()));
        party.cable.sites.at(static_cast<Host>(first_host + luck() % 4))->hear(packet);
    };
    party.pass(test::soaking() ? 300s : 30s);
    party.cable.on_frame = [](const ethernet::Frame& /*frame*/) {};
    party.pass(15s);
    ASSERT_TRUE(party.gather());
    party.forget_states();
    party.pass(2s);
    EXPECT_GT(party.compare_states(), 15);
}

TEST(DregsSoak, EveryEventRunsOnceAndInOrderEverywhereThroughLossChurnAndDeadArbiters) {
    const Game game = Game::probe();
    Cycles slowest{};
    for (std::uint64_t seed = 1; seed <= (test::soaking() ? 100 : 2); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        Party party(game, bad_cable(seed));
        party.add(first_host, seed % 20 == 3 ? 28 : 6 + static_cast<int>(seed % 5));
        ASSERT_TRUE(party.gather());
        party.forget_states();
        for (int round = 0; round < 2; ++round) {
            party.add(0100 + 2 * round, 2);
            party.pass(round == 0 ? 3s : 200ms);  // The second time, they are still joining.
            party.switch_off(party.hosts[party.arbiter_host() == party.hosts[0] ? 1 : 0]);
            slowest = std::max(slowest, party.replace_arbiter());
            ASSERT_TRUE(party.gather());
        }
        EXPECT_GT(party.compare_states(), 80);
        EXPECT_GT(game_state(party, "calls"), 200);
        EXPECT_GT(game_state(party, "contacts"), 5);
        EXPECT_EQ(game_state(party, "out_of_order"), 0);
        EXPECT_EQ(game_state(party, "repeated_contacts"), 0);
        EXPECT_EQ(game_state(party, "terminated"), 4);
        EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
    }
    EXPECT_LT(slowest, 2s);
    fmt::print("Slowest new Arbiter: {:.2f} s\n", Seconds(slowest).count());
}

}  // namespace
}  // namespace alto::dregs
