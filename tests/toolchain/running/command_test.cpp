#include <gmock/gmock.h>

#include "tests/helpers/image.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/toolchain/building.hpp"

namespace alto::toolchain {
namespace {

using test::run_alto;
using testing::HasSubstr;

class BuildCommand : public testing::Test {
protected:
    void expect_stripes(const std::string& pack) const {
        const std::string picture = scratch / "screen.png";
        ASSERT_EQ(run_alto({"run", pack, "--headless", "--seconds", "0.5", "--screenshot", picture}).status, 0);
        const test::Image screen(picture);
        EXPECT_TRUE(screen.black(0, 50));
        EXPECT_FALSE(screen.black(1, 50));
        EXPECT_FALSE(screen.black(0, 150));
    }

    std::string contents(const Path& name) const { return read_file(scratch / name, 8 * mebibyte); }

    test::Scratch scratch;
    std::string stripes = scratch.file("stripes.c", R"(
        unsigned bitmap[38 * 100], block[] = {0, 38, (unsigned)bitmap, 50};
        int main(void) {
            for (int i = 0; i < 38 * 100; i++) bitmap[i] = 0xAAAA;
            *(unsigned**)0420 = block;
        })");
};

TEST_F(BuildCommand, MakesASoundPackThatRuns) {
    ASSERT_EQ(run_alto({"cc", stripes, "-o", scratch / "a.dsk"}).status, 0);
    EXPECT_EQ(run_alto({"pack", "check", scratch / "a.dsk"}).status, 0);
    expect_stripes(scratch / "a.dsk");
}

TEST_F(BuildCommand, AssemblesTheManualsExample) {
    const std::string manual = read_file(test_file("../../docs/assembler.md"), mebibyte);
    const std::size_t start = manual.find("```") + 3;
    const std::string source = scratch.file("a.asm", manual.substr(start, manual.find("```", start) - start));
    ASSERT_EQ(run_alto({"asm", source, "-o", scratch / "a.dsk"}).status, 0);
    expect_stripes(scratch / "a.dsk");
}

TEST_F(BuildCommand, GivesTheSameBytesAgainAndByWayOfObjects) {
    ASSERT_EQ(
        run_alto({"cc", "-o", scratch / "a.dsk", "-o", scratch / "a.boot", "-o", scratch / "a.o", stripes}).status, 0);
    ASSERT_EQ(run_alto({"cc", stripes, "-o", scratch / "b.dsk"}).status, 0);
    ASSERT_EQ(run_alto({"cc", scratch / "a.o", "-o", scratch / "b.boot"}).status, 0);
    EXPECT_TRUE(contents("a.dsk") == contents("b.dsk"));
    EXPECT_TRUE(contents("a.boot") == contents("b.boot"));
    EXPECT_NE(debug::decode(contents("b.debug"), "b.debug").label("bitmap"), nullptr);
}

TEST_F(BuildCommand, PassesFoldersAndMacrosToThePreprocessor) {
    std::filesystem::create_directory(scratch / "my headers");
    scratch.file("my headers/size.h", "int table[SIZE];");
    const std::string source = scratch.file("a.c", "#include <size.h>\nint main(void) { return table[1]; }");
    ASSERT_EQ(run_alto({"cc", "-I", scratch / "my headers", "-DSIZE=(20 + 3)", source, "-o", scratch / "a.lst"}).status,
              0);
    EXPECT_THAT(contents("a.lst"), HasSubstr("table: ; 23 words"));
}

TEST_F(BuildCommand, LeavesTheOldOutputWhenItFails) {
    const std::string old = scratch.file("a.dsk", "old");
    const test::Outcome outcome = run_alto({"cc", scratch.file("bad.c", "int main(void) { return x; }"), "-o", old});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.c:1:25: 'x' is not declared"));
    EXPECT_EQ(contents("a.dsk"), "old");
}

TEST_F(BuildCommand, ShowsWarningsAndGoesOn) {
    const test::Outcome outcome =
        run_alto({"cc", scratch.file("big.c", "int main(void) { return 100000; }"), "-o", scratch / "a.boot"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("big.c:1:25: warning: 100000 becomes"));
    EXPECT_FALSE(contents("a.boot").empty());
}

TEST_F(BuildCommand, WillNotWriteOverASource) {
    EXPECT_EQ(run_alto({"cc", stripes, "-o", stripes}).status, 2);
    EXPECT_THAT(contents("stripes.c"), HasSubstr("main"));
}

}  // namespace
}  // namespace alto::toolchain
