#include "emulator/lab/script.hpp"

#include <random>

#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::lab {
namespace {

using namespace std::chrono_literals;

Script parsed(std::string_view text) { return parse_script(text, "s"); }

void expect_script(std::string_view text, std::string_view plainly) {
    EXPECT_EQ(format_script(parsed(text)), format_script(parsed(plainly))) << text;
}

TEST(Scripts, DelaysAreMillisecondsNanosecondsOrNone) {
    const Script script = parsed("250ms Wait\n0.5 MS Wait\n1000000 Wait\n- Wait");
    EXPECT_TRUE(script == (Script{{250ms, Wait{}}, {Cycles{2940}, Wait{}}, {1ms, Wait{}}, {{}, Wait{}}}));
}

TEST(Scripts, EachTypedEdgeIsFollowedByFiftyMilliseconds) {
    expect_script("1ms TypeLine ,^\n1ms Wait",
                  "1ms KeyDown Comma\n50ms KeyUp Comma\n50ms KeyDown RShift\n50ms KeyDown Arrow\n50ms KeyUp Arrow\n"
                  "50ms KeyUp RShift\n50ms KeyDown Return\n50ms KeyUp Return\n51ms Wait");
}

TEST(Scripts, AKeyStrokeHoldsItsKeysTogether) {
    expect_script("- KeyStroke CTRL c\n1ms Wait", "- KeyDown CTRL\n- KeyDown C\n50ms KeyUp CTRL\n- KeyUp C\n1ms Wait");
}

TEST(Scripts, EveryPrintableCharacterButTheGraveAccentCanBeTyped) {
    for (char character = ' '; character <= '~'; ++character) {
        EXPECT_EQ(edges_to_type(character).empty(), character == '`') << character;
    }
}

TEST(Scripts, BootKeysAreSetByOneCommandAndUsedByAnother) {
    const Script script = parsed(
        "1ms Command set keyboard net boot file 10\n- Command set keyboard disk boot address 4\n"
        "1ms Command start with keyboard net boot\n- Command start with keyboard disk boot\n- Command reset");
    EXPECT_TRUE(script == (Script{{2ms, Boot{true, 010}}, {{}, Boot{false, 4}}, {{}, Boot{}}}));
}

TEST(Scripts, ReadAlikeHoweverTheyWereSavedOrSpaced) {
    const test::Scratch scratch;
    const Path file = scratch.file("s", "\xEF\xBB\xBF# a\r\n\r\n  5MS\tmousemove  1 , -2 \r\n-  COMMAND  Quit\r\n");
    EXPECT_TRUE(read_script(file) == parsed("5ms MouseMove 1,-2\n- Command quit"));
}

TEST(Scripts, ABadLineIsNamedWithItsNumberAndCause) {
    for (const auto& [line, cause] : {std::pair("5s Wait", "'5s' is not a delay"),
                                      {"-1ms Wait", "not a delay"},
                                      {"nanms Wait", "not a delay"},
                                      {"1e12ms Wait", "30 days at most"},
                                      {"5ms\u00a0Wait", "no-break space"},
                                      {"\033[32m5ms Wait", "'?[32m5ms' is not a delay"},
                                      {"- Dance", "'Dance' is not an action"},
                                      {"- KeyDown Left", "not an Alto key"},
                                      {"- KeyDown A B", "unexpected 'B'"},
                                      {"- KeyStroke A # fire", "a comment needs a line of its own"},
                                      {"- MouseDown A", "not a mouse button"},
                                      {"- MouseMove 1", "not a pair"},
                                      {"- MouseMove 40000,0", "not a pair"},
                                      {"- Type caf\u00e9", "no key for the first character of '\u00e9'"},
                                      {"- Command fly", "'fly' is not a command"},
                                      {"- Command load disk 2 x", "not a drive"},
                                      {"- Command load disk 0", "is missing"},
                                      {"- Command load disk 0 absent.dsk", "there is no pack absent.dsk"},
                                      {"- Command new disk 0 .", "never overwrites"},
                                      {"- Command set ethernet address 377", "not an octal host address"},
                                      {"- Command set keyboard net boot file 8", "not an octal number"}}) {
        const std::string text = fmt::format("# one\n\n{}\n", line);
        EXPECT_THAT(test::error_from([&] { parsed(text); }),
                    testing::AllOf(testing::StartsWith("s:3: "), testing::HasSubstr(cause)));
    }
}

Action random_action(std::mt19937_64& random, const Path& pack) {
    const bool flag = random() % 2 == 0;
    switch (random() % 9) {
        case 0: return KeyEdge{static_cast<Key>(random() % 64), flag};
        case 1: return KeyEdge{static_cast<Key>(72 + random() % 8), flag};
        case 2: return MouseAction{flag, word(random()), word(random())};
        case 3: return Boot{flag, random() % 2 == 0 ? word(random()) : Word{}};
        case 4: return SetRunning{flag};
        case 5: return SetHost{static_cast<Host>(1 + random() % 0376)};
        case 6: return flag ? ChangePack{ChangePack::Kind::load, 1, pack} : ChangePack{};
        case 7: return Wait{};
        default: return Quit{flag};
    }
}

TEST(Scripts, AreWrittenAndReadBackToTheCycle) {
    const test::Scratch scratch;
    const Path pack = scratch.file("a \"b\".dsk", "");
    std::mt19937_64 random(1973);
    for (int trial = 0; trial < 200; ++trial) {
        Script script(random() % 10);
        for (Step& step : script) step = {Cycles{random() % (1ULL << random() % 43)}, random_action(random, pack)};
        ASSERT_TRUE(parsed(format_script(script)) == script) << format_script(script);
    }
}

}  // namespace
}  // namespace alto::lab
