// What GDL's sections mean, on running Altos.
#include "tests/games/dregs/party.hpp"
#include "tests/helpers/manual.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::dregs {
namespace {

TEST(GdlGames, OneInOnlyTheReportsSyntaxPlays) {
    const Game game = Game::compiled(Path(ALTO_SOURCE_DIR) / "tests/games/dregs/frogs.gdl");
    Party party(game, {.altos = 2, .autopilot = false});
    party.pass(1s);
    ASSERT_TRUE(party.gather());
    const int player = party.hosts[1];
    const int watcher = party.hosts[0];
    const auto shown = [&](int host, int owner) { return party.get(host, "Shown", party.get(owner, "dregs_me")); };
    party.hold(player, Key::d7);
    ASSERT_TRUE(party.pass_until([&] { return shown(watcher, player) > 100; }, 2s));
    EXPECT_EQ(shown(watcher, player) % 14, 0);
    EXPECT_EQ(shown(player, watcher), 0);

    ASSERT_TRUE(party.pass_until([&] { return party.total("Gone") == 2; }, 2s));
    party.pass(500ms);
    EXPECT_EQ(party.total("Gone"), 2) << "one splash, seen at two sites";
    EXPECT_EQ(party.total("Hatched"), 6);
    EXPECT_EQ(shown(watcher, player), 0);

    party.switch_off(player);
    EXPECT_TRUE(party.pass_until([&] { return party.get(watcher, "Gone") == 2; }, 10s));
    ASSERT_TRUE(party.pass_until([&] { return party.get(watcher, "Croaks") >= 2; }, 4s));
    EXPECT_EQ(party.get(watcher, "CroakGap"), 20);
}

TEST(GdlGames, TheGamesOwnSectionsRunOnceForAllAndArgumentsArriveWhole) {
    const test::Scratch scratch;
    const Game game = Game::compiled(scratch.file("parcels.gdl", R"(
        typedef struct { char text[3]; bool flags[2][2]; struct { long wide; } inner[2]; } Parcel;
        STATE BEGIN int beginnings, intact, nothings, keys, garbage; END
        INITIALIZE BEGIN ++Game_Ptr->beginnings; Post_Create(NULL); END
        STARTUP BEGIN
            Deliver(-5, (Parcel){"ab", {{0, 1}, {1, 0}}, {{-70000}, {70000}}}, 65535U);
            Post_Knock(NULL);
        END
        REPLICATED Deliver(int first, const Parcel parcel, unsigned last) BEGIN
            Game_Ptr->intact += first == -5 && parcel.text[1] == 'b' && parcel.flags[1][0] && !parcel.flags[1][1] &&
                                parcel.inner[0].wide == -70000 && parcel.inner[1].wide == 70000 && last == 65535U;
            Post_Knock(Post_First());
        END
        REPLICATED Litter BEGIN volatile int words[8] = {1, 2, 3, 4, 5, 6, 7, 8}; END
        REPLICATED Look BEGIN
            volatile int words[8];
            for (int i = 0; i < 8; ++i) Game_Ptr->garbage |= words[i];
        END
        INPUT KEYSET BEGIN Game_Ptr->keys += Game_Input.i_down ? 1 : 10; Litter(); Look(); END
        OBJECT Post[1] BEGIN
            REPLICATED Post_Knock BEGIN Game_Ptr->nothings += dregs_owner(Post_Ptr) == DREGS_NOBODY; END
        END)"));
    Party party(game, {.altos = 2, .autopilot = false, .late_starts = {{first_host + 1, 1500ms}}});
    party.pass(4s);
    ASSERT_TRUE(party.gather());
    for (const int host : party.hosts) party.hold(host, Key::keyset_3);
    party.pass(500ms);
    for (const int host : party.hosts) {
        EXPECT_EQ(party.get(host, "game_state.beginnings"), 1);
        EXPECT_EQ(party.get(host, "game_state.intact"), 2);
        EXPECT_EQ(party.get(host, "game_state.nothings"), 2);
        EXPECT_EQ(party.get(host, "game_state.keys"), 22);
        EXPECT_EQ(party.get(host, "game_state.garbage"), 0);
    }
}

TEST(GdlGames, QuittingInSharedCodeIsForTheSiteWhoseEventItIs) {
    const test::Scratch scratch;
    const Game game = Game::compiled(scratch.file("quit.gdl", "INPUT 'q' BEGIN dregs_quit(); END"));
    Party party(game, {.altos = 2, .autopilot = false});
    party.pass(1s);
    ASSERT_TRUE(party.gather());
    party.hold(party.hosts[1], Key::q);
    party.pass(1s);
    EXPECT_EQ(party.get(party.hosts[1], "dregs_me"), nobody);
    EXPECT_NE(party.get(party.hosts[0], "dregs_me"), nobody);
    EXPECT_EQ(party.get(party.hosts[0], "dregs_site_count"), 1);
}

TEST(GdlGames, ANewcomerToOneThatRemembersInACVariableIsToldTheCause) {
    const test::Scratch scratch;
    const Game game = Game::compiled(scratch.file("forgetful.gdl", R"(
        static int age;
        STATE BEGIN int age; END
        UPDATE BEGIN Game_Ptr->age = ++age; END)"));
    const int newcomer = first_host + 1;
    Party party(game, {.altos = 2, .autopilot = false, .late_starts = {{newcomer, 2s}}});
    party.pass(3s);
    ASSERT_TRUE(party.pass_until([&] { return party.get(newcomer, "dregs_counts.resynchronized") != 0; }, 10s));
    party.pass(50ms);
    std::string shown;
    for (int at = 0; party.get(newcomer, "status", at) != 0; ++at)
        shown += static_cast<char>(party.get(newcomer, "status", at));
    EXPECT_EQ(shown, "Diverged: keep shared variables in a STATE");
}

TEST(GdlGames, TheTutorialsAutopilotsGatherNuggetsAndAgreeOnTheScores) {
    const test::Scratch scratch;
    const Game game = Game::compiled(scratch.file("rush.gdl", test::code_in_manual("gdl-tutorial.md", "gdl")));
    Party party(game, {.altos = 2});
    party.pass(1s);
    ASSERT_TRUE(party.gather());
    const auto both_have_scored = [&] {
        return std::ranges::all_of(std::array{0, Game::site_words}, [&](int place) {
            const int score = party.get(party.hosts[0], "dregs_sites.score", place);
            return score > 0 && score == party.get(party.hosts[1], "dregs_sites.score", place);
        });
    };
    EXPECT_TRUE(party.pass_until(both_have_scored, 60s));
    EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
}

}  // namespace
}  // namespace alto::dregs
