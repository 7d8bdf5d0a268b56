// What the tube shows: bands, the cursor and the console.
#include <fmt/core.h>

#include <set>

#include "tests/games/runtime/font_model.hpp"
#include "tests/games/runtime/rig.hpp"

namespace alto::runtime {
namespace {

testing::AssertionResult shows(const Picture& picture, const auto& is_black) {
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            if (picture.black(x, y) != is_black(x, y))
                return testing::AssertionFailure() << "differs at " << x << ", " << y;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult console_shows(Rig& rig, const std::vector<std::string>& lines) {
    const FontModel font("font.c", 8);
    std::vector<std::array<bool, screen_width>> ink(screen_height);
    int top = 12;
    for (const std::string& line : lines) {
        font.draw(15, top, line, [&](int x, int y) { ink.at(y).at(x) = true; });
        top += 14;
    }
    return shows(rig.picture(), [&](int x, int y) { return ink[y][x]; });
}

ON_BOTH_ROMS(Screen);

TEST_P(Screen, HelloNeedsNoSetUpAndOutlastsMain) {
    const Path hello = Path(SOURCE_FOLDER) / "games/examples/hello.c";
    Rig rig(toolchain::link_with_runtime(toolchain::translate(hello)), firmware());
    EXPECT_EQ(rig.finish(), 0);
    rig.run_for(milliseconds{500});
    EXPECT_TRUE(console_shows(rig, {"Hello, world."}));
}

TEST(Console, ScrollsWhenItIsFull) {
    Rig rig(build(R"(int main(void) { for (int n = 0; n < 66; ++n) printf("line %d\n", n); return 0; })"));
    rig.finish();
    std::vector<std::string> lines;
    for (int number = 16; number < 66; ++number) lines.push_back(fmt::format("line {}", number));
    EXPECT_TRUE(console_shows(rig, lines));
}

TEST(Console, WrapsAndObeysControlCharacters) {
    Rig rig(build(R"(int main(void) {
        puts("gone\f\ba\tbX\bc");
        printf("%72d\n%075d\n  y\rx", 1, 2);
        draw_printf(screen_open(), 15, 12 + 5 * FONT_HEIGHT, "<%s%3d>", "at", 7);
        return 0;
    })"));
    rig.finish();
    EXPECT_TRUE(
        console_shows(rig, {"a       bc", fmt::format("{:72}", 1), std::string(72, '0'), "002", "x y", "<at  7>"}));
}

void type_text(Rig& rig, std::string_view text) {
    for (const char letter : text) {
        Key key = letter == '\n' ? Key::carriage_return : Key::bs;
        if (letter >= ' ') key = keystroke_for(letter).value_or(Keystroke{}).key;
        for (const bool down : {true, false}) {
            rig.machine.switches.set(key, down);
            rig.run_for(2 * field_time);
        }
    }
}

TEST(Console, LinesAreShownAsTheyAreTypedAndCanBeRubbedOut) {
    Rig rig(build(R"(int main(void) {
        char line[4];
        int a, b;
        printf("%70s", ">");
        mark();
        if (scanf("%d%d", &a, &b) != 2 || getchar() != '\n') return 1;
        while (fgets(line, sizeof line, stdin) != NULL) fprintf(stdout, "[%s]", line);
        return a + b;
    })"));
    rig.run_to_mark();
    rig.run_for(3 * field_time);
    type_text(rig, "\b1999\b\b\b\n20\nabcd\n");
    rig.machine.switches.set(Key::ctrl, true);
    type_text(rig, "d");
    EXPECT_EQ(rig.finish(), 21);
    EXPECT_TRUE(console_shows(rig, {fmt::format("{:>71}", ">1"), "20", "abcd", "[abc][d", "]"}));
}

TEST(Assertion, OneThatFailsIsShownAboveThePictureAndStopsTheProgram) {
    Rig rig(build("#include <assert.h>\n#line 7 \"a.c\"\nint main(void) { assert(1 < 2); assert(2 < 1); }"));
    EXPECT_EQ(rig.finish(), EXIT_FAILURE);
    const FontModel font("font.c", 8);
    std::set<std::pair<int, int>> white;
    font.draw(8, 2, "a.c:7: assertion failed:", [&](int x, int y) { white.emplace(x, y); });
    font.draw(8, 16, "2 < 1", [&](int x, int y) { white.emplace(x, y); });
    EXPECT_TRUE(shows(rig.picture(), [&](int x, int y) { return !white.contains({x, y}); }));
}

TEST_P(Screen, BandsPlaceDoubleAndInvertTheirBitmaps) {
    Rig rig(build(R"(
        BITMAP(dot, 32, 10);
        Band bands[5];
        int main(void) {
            draw_point(&dot, 3, 5, INK_SET);
            band_blank(&bands[0], 100, 0);
            band_set(&bands[1], &dot, 64, 0);
            band_blank(&bands[2], 0, BAND_INVERSE);
            band_set(&bands[3], &dot, 32, BAND_DOUBLE);
            band_set(&bands[4], &dot, 0, BAND_INVERSE);
            display_show(bands, 5);
            return 0;
        })"),
            firmware());
    rig.finish();
    EXPECT_TRUE(shows(rig.picture(), [](int x, int y) {
        if (y >= 130) return x != 3 || y != 135;
        return (x == 67 && y == 105) || (x / 2 == 35 && y / 2 == 60);
    }));
}

TEST_P(Screen, AFlippedBitmapIsNeverSeenHalfDrawn) {
    Rig rig(build(R"(
        BITMAP(one, 32, 700);
        BITMAP(other, 32, 700);
        Band band;
        int flips;
        int main(void) {
            band_set(&band, &one, 0, 0);
            display_show(&band, 1);
            for (;; ++flips) {
                const Bitmap* hidden = flips & 1 ? &one : &other;
                display_wait();
                bitmap_clear(hidden);
                for (volatile int delay = random_below(1500); delay > 0; --delay) {}
                fill_rectangle(hidden, 0, 0, 16, 700, INK_SET);
                band_flip(&band, hidden);
                if (flips == 1) mark();
            }
        })"),
            firmware());
    rig.run_to_mark();
    rig.picture();
    for (int field = 0; field < 200; ++field) {
        rig.run_for(field_time);
        for (int y = 0; y < 700; ++y) ASSERT_EQ(rig.outputs.picture.rows[y][0], all_ones) << "row " << y;
    }
    EXPECT_GT(rig.variable("flips"), 90);
}

TEST_P(Screen, TheCursorFollowsTheMouseAsFarAsTheEdges) {
    Rig rig(build(R"(int main(void) {
        static const unsigned dot[16] = {0, 0, 0x1000};
        cursor_shape(dot);
        mouse_move(100, 200);
        mouse_track(3, 2);
        return 0;
    })"),
            firmware());
    rig.finish();
    const auto arrives = [&](int dx, int dy, int at_x, int at_y) {
        rig.machine.mouse.move(word(dx), word(dy));
        rig.run_for(milliseconds{200});
        return shows(rig.picture(), [&](int x, int y) { return x == at_x && y == at_y; });
    };
    EXPECT_TRUE(arrives(20, -30, 120, 170));
    EXPECT_TRUE(arrives(900, -900, 605, 0));
    EXPECT_TRUE(arrives(-5, 1000, 600, 807));
}

}  // namespace
}  // namespace alto::runtime
