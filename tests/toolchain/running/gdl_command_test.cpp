#include <gmock/gmock.h>

#include "tests/helpers/image.hpp"
#include "tests/helpers/manual.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::toolchain {
namespace {

using testing::HasSubstr;

class GdlCommand : public testing::Test {
protected:
    test::Scratch scratch;
    std::string tutorial = test::code_in_manual("gdl-tutorial.md", "gdl");
    std::string game = scratch.file("rush.gdl", tutorial);
    std::string pack = scratch / "rush.dsk";
};

// The arena is white on black, so a solid miner is a white square, and a hollow one only its rim.
TEST_F(GdlCommand, TheTutorialsMinerFollowsItsPlayersMouseOnBothScreens) {
    EXPECT_LT(std::ranges::count(tutorial, '\n'), 100);
    ASSERT_EQ(test::run_alto({"gdl", game, "-o", pack}).err, "");
    scratch.file("left.script", "2000ms MouseMoveAbsolute 150,300\n50ms KeyStroke Space");
    scratch.file("right.script", "2000ms MouseMoveAbsolute 450,500");
    const std::string lab = scratch.file("lab.toml", R"(machine = [{image = "rush.dsk", script = "left.script"},
                                                                   {image = "rush.dsk", script = "right.script"}])");
    ASSERT_EQ(test::run_alto({"run", lab, "--headless", "--discard-writes", "--seconds", "8", "--screenshot",
                              scratch / "screen.png"})
                  .status,
              0);
    const auto white_near = [](const test::Image& screen, int x, int y) {
        int white = 0;
        for (int dot = 0; dot < 24 * 24; ++dot) white += screen.black(x - 12 + dot % 24, y - 12 + dot / 24) ? 0 : 1;
        return white;
    };
    const test::Image left(scratch / "screen.png");
    const test::Image right(scratch / "screen-2.png");
    constexpr int solid = 20 * 20;
    constexpr int hollow = solid - 16 * 16;
    constexpr int cursor = 30;
    EXPECT_NEAR(white_near(left, 150, 300), solid, cursor);
    EXPECT_EQ(white_near(right, 150, 300), hollow);
    EXPECT_NEAR(white_near(right, 450, 500), solid, cursor);
    EXPECT_EQ(white_near(left, 450, 500), hollow);
}

TEST_F(GdlCommand, TheDebuggerBreaksAndStepsByLinesOfTheGdl) {
    const std::string source = scratch.file("count.gdl", R"(STARTUP BEGIN Counter_Create(&(struct Counter){40}); END
        OBJECT Counter BEGIN
            STATE BEGIN int count; END
            UPDATE BEGIN
                ++Counter_Ptr->count;
                Counter_Ptr->count *= 2;
            END
        END)");
    ASSERT_EQ(test::run_alto({"gdl", "-g", source, "-o", pack}).err, "");
    const std::string commands =
        scratch.file("commands", "break nova count.gdl:5\nrun 5s\nstep next\nprint *Counter_Ptr");
    const test::Outcome outcome =
        test::run_alto({"debug", pack, "--headless", "--discard-writes", "--commands", commands});
    EXPECT_THAT(outcome.out, testing::ContainsRegex("count.gdl:6 +Counter_Ptr->count \\*= 2;"));
    EXPECT_THAT(outcome.out, HasSubstr("count = 41"));
}

TEST_F(GdlCommand, TakesCAndAssemblyFromOtherFoldersAndPassesOnItsOptions) {
    std::filesystem::create_directory(scratch / "more of it");
    scratch.file("more of it/size.h", "#pragma once\nint table[SIZE];");
    const test::Outcome outcome = test::run_alto(
        {"gdl", scratch.file("more of it/a.C", "#include \"size.h\"\nvoid swap(void); void go(void) { swap(); }"),
         scratch.file("100%.GDL", "#include <size.h>\nSTARTUP BEGIN go(); ++table[1]; END"),
         scratch.file("b.asm", ".code swap\n jmp 0, 3"), "-I", scratch / "more of it", "-DSIZE=23", "-g", "-o",
         scratch / "a.lst"});
    ASSERT_EQ(outcome.err, "");
    EXPECT_THAT(read_file(scratch / "a.lst", 8 * mebibyte), HasSubstr("table: ; 23 words"));
}

TEST_F(GdlCommand, RefusesWrongUseAndLeavesItsFilesAlone) {
    for (const test::Arguments& arguments : std::vector<test::Arguments>{{"gdl", scratch.file("a.c", ""), "-o", pack},
                                                                         {"gdl", game, game, "-o", pack},
                                                                         {"gdl", game, "-o", game},
                                                                         {"gdl", "--native", game, "-o", game},
                                                                         {"gdl", "--native", game, "-o", pack}})
        EXPECT_EQ(test::run_alto(arguments).status, 2) << testing::PrintToString(arguments);
    EXPECT_EQ(read_file(game, mebibyte), tutorial);
    EXPECT_FALSE(std::filesystem::exists(pack));
}

TEST_F(GdlCommand, NamesTheLineThatCallsWhatIsDefinedNowhere) {
    const test::Outcome outcome =
        test::run_alto({"gdl", scratch.file("a.gdl", "void f();\nSTARTUP BEGIN\nf();\nEND"), "-o", pack});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.gdl:3: 'f'"));
}

}  // namespace
}  // namespace alto::toolchain
