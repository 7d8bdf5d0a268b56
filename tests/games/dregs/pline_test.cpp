#include "emulator/lab/script.hpp"
#include "tests/games/dregs/party.hpp"

namespace alto::dregs {
namespace {

using testing::AnyOf;
using testing::Contains;
using testing::ElementsAre;

class PLine : public testing::Test {
protected:
    static void type(Party& party, int host, std::string_view text) {
        for (const char character : text) {
            for (const lab::KeyEdge& edge : lab::edges_to_type(character)) {
                party.set_key(host, edge.key, edge.down);
                party.pass(20ms);
            }
        }
    }

    // As "NAME: TEXT", oldest first. A notice has no name.
    static std::vector<std::string> log_at(const Party& party, int host) {
        constexpr int lines = 22;
        constexpr int name = 1;
        constexpr int text = name + 11;
        constexpr int line_words = text + 57;
        const auto string_at = [&](int offset) {
            std::string characters;
            while (const int character = party.get(host, "game_state.log", offset++))
                characters += static_cast<char>(character);
            return characters;
        };
        std::vector<std::string> log;
        for (int row = 0; row < lines; ++row) {
            const int line = (party.get(host, "game_state.oldest") + row) % lines * line_words;
            if (!string_at(line + text).empty()) log.push_back(string_at(line + name) + ": " + string_at(line + text));
        }
        return log;
    }

    Game game = Game::built_in("pline");
};

TEST_F(PLine, LinesAreEditedAndWrappedAndANewcomerSeesThem) {
    Party party(game, {.altos = 2, .autopilot = false, .late_starts = {{first_host + 1, 7s}}});
    party.pass(1s);
    ASSERT_TRUE(party.gather());
    type(party, first_host, "no");
    party.hold(first_host, Key::del);
    party.hold(first_host, Key::bs);
    party.hold(first_host, Key::carriage_return);
    type(party, first_host, " 100%s x");
    party.hold(first_host, Key::bs);
    type(party, first_host, "oops ");
    party.set_key(first_host, Key::ctrl, true);
    party.hold(first_host, Key::w);
    party.set_key(first_host, Key::ctrl, false);
    type(party, first_host, "of this line is too long to fit and so its last word moves");
    party.hold(first_host, Key::carriage_return);
    ASSERT_TRUE(party.pass_until([&] { return party.hosts.size() == 2; }, 10s));
    ASSERT_TRUE(party.gather());
    party.pass(500ms);
    EXPECT_THAT(log_at(party, first_host + 1),
                ElementsAre(": Auk has joined", "Auk: 100%s of this line is too long to fit and so its last ",
                            "Auk: word moves", ": Bittern has joined"));
    party.switch_off(first_host);
    EXPECT_TRUE(party.pass_until([&] { return log_at(party, first_host + 1).back() == ": Auk has left"; }, 10s));
}

TEST_F(PLine, ComputersChatAndAnswerAPersonWhoTakesASeat) {
    Party party(game, {.altos = 2});
    party.pass(1s);
    ASSERT_TRUE(party.gather());
    const auto log = [&] { return log_at(party, first_host + 1); };
    ASSERT_TRUE(party.pass_until([&] { return log().size() >= 4; }, 20s));
    EXPECT_THAT(log(), Contains(testing::EndsWith(": Is anybody on the line?")));

    type(party, first_host, "bye");
    party.hold(first_host, Key::carriage_return);
    const auto answer = Contains(AnyOf("Bittern: Goodbye, Auk. Come again!", "Bittern: So long, Auk."));
    EXPECT_TRUE(party.pass_until([&] { return testing::Value(log(), answer); }, 20s)) << testing::PrintToString(log());
    EXPECT_THAT(log(), Contains("Auk: bye"));
    EXPECT_EQ(party.total("dregs_counts.resynchronized"), 0);
}

}  // namespace
}  // namespace alto::dregs
