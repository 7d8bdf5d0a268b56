// What the manual says: its tutorial, its examples and its tables of costs.
#include "tests/helpers/manual.hpp"

#include <fmt/core.h>

#include <sstream>

#include "tests/games/runtime/rig.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::runtime {
namespace {

std::vector<std::string> lines_of_page(const Path& name) {
    std::istringstream page(read_file(Path(SOURCE_FOLDER) / "docs" / name, 1 << 20));
    std::vector<std::string> lines;
    for (std::string line; std::getline(page, line);) lines.push_back(line);
    return lines;
}

bool shows_ball(const Path& screenshot) {
    const test::Image image(screenshot);
    int black = 0;
    for (int y = 100; y < 716; ++y) {
        for (int x = 0; x < image.width; ++x) black += image.black(x, y) ? 1 : 0;
    }
    EXPECT_LT(black, 950) << "more than one ball's worth";
    return black > 700;
}

ON_BOTH_ROMS(Tutorial);

TEST_P(Tutorial, TheBallCrossesToTheSecondScreenAndComesBack) {
    const test::Scratch scratch;
    const Path pack = scratch / "ball.dsk";
    ASSERT_EQ(test::run_alto({"cc", scratch.file("ball.c", test::code_in_manual("tutorial.md", "c")), "-o", pack}).err,
              "");
    for (const auto& [seconds, on_right] : {std::pair{"1.6", false}, {"4.2", true}, {"8.2", false}}) {
        test::Arguments arguments{
            "run",   pack,           "--machines",          "2", "--headless", "--discard-writes", "--seconds",
            seconds, "--screenshot", scratch / "screen.png"};
        if (GetParam()) arguments.insert(arguments.end(), {"--roms", test::corpus() / "proms/contralto"});
        ASSERT_EQ(test::run_alto(arguments).status, 0);
        EXPECT_EQ(shows_ball(scratch / "screen.png"), !on_right) << seconds;
        EXPECT_EQ(shows_ball(scratch / "screen-2.png"), on_right) << seconds;
    }
}

TEST(Examples, TheSamplerDrawsWithTheMouse) {
    Rig rig(toolchain::link_with_runtime(toolchain::translate(Path(SOURCE_FOLDER) / "games/examples/sampler.c")));
    rig.run_for(milliseconds{4000});
    rig.machine.mouse.move(100, 600);
    rig.run_for(milliseconds{100});
    rig.machine.switches.set(Key::mouse_left, true);
    rig.machine.mouse.move(200, 0);
    const Picture& picture = rig.picture();
    for (int x = 90; x < 300; ++x) EXPECT_EQ(picture.black(x, 600), x >= 100) << x;
}

// A row of a table in docs/runtime.md: | `CODE` | FIGURE |
struct Claim {
    std::string code;
    double figure = 0;
};

std::vector<Claim> claims_under(std::string_view heading) {
    std::vector<Claim> claims;
    bool inside = false;
    for (const std::string& line : lines_of_page("runtime.md")) {
        if (line.starts_with('#')) inside = line.ends_with(heading);
        if (!inside || !line.starts_with("| `")) continue;
        const std::size_t end = line.find("` | ");
        std::string figure = line.substr(end + 4);
        std::erase(figure, ',');
        claims.push_back({line.substr(3, end - 3), std::stod(figure)});
    }
    return claims;
}

// A figure may be out by a fifth, which leaves the compiler room to change.
void expect_no_worse(const Claim& claim, double measured) {
    fmt::print("| `{}` | {:.0f} |\n", claim.code, measured);
    EXPECT_LE(measured, 1.2 * claim.figure) << claim.code;
}

TEST(Costs, CallsTakeNoMoreCyclesThanTheManualSays) {
    const std::vector<Claim> claims = claims_under("Cycles");
    ASSERT_FALSE(claims.empty());
    constexpr int repeats = 8;
    std::string source = R"(
        BITMAP(page, 320, 200);
        BITMAP(sprite, 16, 16);
        char text[40];
        int main(void) { random_word(); mark(); )";
    const auto add = [&](std::string_view code) {
        for (int count = 0; count < repeats; ++count) source += fmt::format("{};", code);
        source += "mark();\n";
    };
    add("");
    for (const Claim& claim : claims) add(claim.code);
    Rig rig(build(source + "return 0; }"));
    rig.run_to_mark();
    const auto cycles_to_mark = [&] {
        const Cycle start = rig.machine.now;
        rig.run_to_mark();
        return static_cast<double>((rig.machine.now - start).count());
    };
    const double overhead = cycles_to_mark();
    for (const Claim& claim : claims) expect_no_worse(claim, (cycles_to_mark() - overhead) / repeats);
}

TEST(Costs, AProgramPaysOnlyForWhatItUses) {
    const auto free_words = [](std::string_view code) {
        return build(fmt::format("BITMAP(page, 1, 1); char text[1]; int main(void) {{ {}; return 0; }}", code))
            .free_words;
    };
    const std::vector<Claim> claims = claims_under("Words of memory");
    ASSERT_FALSE(claims.empty());
    const int bare = free_words("");
    EXPECT_GT(bare, 0177000 - 01030 - 256 - 80) << "start-up is all that an empty program has";
    for (const Claim& claim : claims) expect_no_worse(claim, bare - free_words(claim.code));
}

}  // namespace
}  // namespace alto::runtime
