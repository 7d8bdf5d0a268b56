// The games on emulated Altos.
#include "tests/games/dregs/party.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::dregs {
namespace {

constexpr double clock_ticks_a_millisecond = 26.25;

// Has a full party play, checks that every site runs and shows every quantum, and prints a row of the table.
void expect_no_quantum_missed(Party& party, std::string_view name, int rate, std::chrono::seconds time) {
    party.pass(2s);
    ASSERT_TRUE(party.gather());
    party.pass(1s);
    for (const int host : party.hosts) {
        for (const char* count : {"quanta", "missed", "late", "longest"})
            party.set(host, fmt::format("dregs_counts.{}", count), 0);
    }
    std::size_t packets = 0;
    std::size_t words = 0;
    party.cable.on_frame = [&](const ethernet::Frame& frame) {
        ++packets;
        words += frame.packet.size() + 1;
    };
    party.pass(time);
    party.cable.on_frame = [](const ethernet::Frame& /*frame*/) {};

    int longest = 0;
    for (const int host : party.hosts) {
        EXPECT_NEAR(party.get(host, "dregs_counts.quanta"), rate * Seconds(time).count(), 1) << "host " << host;
        longest = std::max(longest, party.get(host, "dregs_counts.longest"));
    }
    EXPECT_EQ(party.total("dregs_counts.missed"), 0);
    EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
    const double seconds = Seconds(time).count();
    fmt::print("| {} | {} | {} ms | {:.0f} ms | {} | {:.2f}% | {:.0f} | {:.1f}% |\n", name, party.hosts.size(),
               1000 / rate, longest / clock_ticks_a_millisecond, party.total("dregs_counts.missed"),
               100.0 * party.total("dregs_counts.late") / party.total("dregs_counts.quanta"),
               static_cast<double>(packets) / seconds, 100 * 16 * static_cast<double>(words) / seconds / 2.94e6);
}

struct Crowd {
    const char* game;
    int rate;
    int players;
};

void expect_full_game_keeps_its_rate(const Crowd& crowd) {
    const Game game = Game::built_in(crowd.game);
    Party party(game, {.altos = crowd.players});
    expect_no_quantum_missed(party, crowd.game, crowd.rate, test::soaking() ? 120s : 3s);
}

TEST(DregsAltosSoak, ThirtyTwoPlayTankAtTenQuantaASecond) { expect_full_game_keeps_its_rate({"tank", 10, 32}); }
TEST(DregsAltosSoak, EightPlaySpaceWarAtTwenty) { expect_full_game_keeps_its_rate({"spacewar", 20, 8}); }
TEST(DregsAltosSoak, EightPlayBallAtFifteen) { expect_full_game_keeps_its_rate({"ball", 15, 8}); }

TEST(DregsAltosSoak, FewerPlayersAllowShorterQuanta) {
    std::vector<Crowd> crowds{{"tank", 30, 2}};
    if (test::soaking()) crowds.insert(crowds.end(), {{"tank", 30, 4}, {"tank", 20, 12}, {"tank", 15, 20}});
    for (const auto& [name, rate, players] : crowds) {
        const Game game = Game::at_rate(name, rate);
        Party party(game, {.altos = players});
        expect_no_quantum_missed(party, name, rate, test::soaking() ? 30s : 2s);
    }
}

TEST(DregsAltosSoak, AltosAndHostSitesAgreeAtEveryQuantumThroughLossJoinsDeparturesAndDeadArbiters) {
    const std::vector names{"tank", "ball", "spacewar", "pline"};
    for (std::uint64_t seed = 1; seed <= (test::soaking() ? 8 : 1); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        const Game game = Game::audited(names[(seed - 1) % names.size()]);
        Party party(game, {.altos = 4,
                           .faults = {.seed = seed, .loss = a_fifth, .reorder = a_tenth},
                           .repeat = a_tenth,
                           .late_starts = {{045, 5s}}});
        party.pass(1s);
        party.add(060, 2);
        party.pass(1s);
        ASSERT_TRUE(party.gather());
        party.forget_states();
        party.pass(3s);
        party.switch_off(061);
        party.add(062);
        for (int death = 0; death < 2; ++death) {
            party.pass(2s);
            EXPECT_LT(party.replace_arbiter(), 2s);
        }
        ASSERT_TRUE(party.gather());
        if (test::soaking()) party.pass(30s);
        EXPECT_EQ(party.hosts.size(), 4U);
        EXPECT_GT(party.compare_states(), 80);
        EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
    }
}

TEST(DregsAltos, AGameSharesItsCableWithAnotherAndWithTrek) {
    const Game game = Game::built_in("tank");
    Party party(game, {.altos = 2, .neighbours = {"ball", "ball", "trek", "trek"}});
    expect_no_quantum_missed(party, "tank, beside others", 10, 4s);
    const auto peek = [&](int machine, int address) {
        return party.altos->seats().at(machine).machine().peek(location(word(address)));
    };
    const Game ball = Game::built_in("ball");
    EXPECT_EQ(peek(3, ball.address("dregs_site_count")), 2);
    EXPECT_EQ(peek(3, ball.address("dregs_counts.resynchronized")), 0);
    EXPECT_EQ(peek(5, Game::built_in("trek").address("world.contact_count")), 1);
}

TEST(DregsAltos, EveryGameRunsOnXeroxsProms) {
    SKIP_WITHOUT_CORPUS();
    for (const auto& [name, rate] : {std::pair("tank", 10), {"ball", 15}, {"spacewar", 20}, {"pline", 15}}) {
        SCOPED_TRACE(name);
        const Game game = Game::built_in(name);
        Party party(game, {.altos = 2, .roms = test::corpus() / "proms"});
        expect_no_quantum_missed(party, name, rate, 2s);
        EXPECT_GT(party.get(first_host, "dregs_sites.words", Game::site_words), 0) << "the other's events come";
    }
}

}  // namespace
}  // namespace alto::dregs
