// What `alto gdl --native` leaves, as a player uses it.
#include <gmock/gmock.h>

#include <csignal>

#include "support/error.hpp"
#include "tests/emulator/window/desktop.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

// The top line of the screen shows four words. The first overflows in each quantum, and at each input, until three
// sites have each given some; the second is then all ones, and a little later the program ends. The rest show the last
// input. With --skill 9 it fails.
constexpr std::string_view overflowing_game = R"(
#include <alto/parameters.h>
RATE 20
STATE BEGIN int mixed, done, key, x; unsigned heard, since; END
BITMAP(line, 64, 2);
STARTUP BEGIN
    static Band band;
    band_set(&band, &line, 0, 0);
    display_show(&band, 1);
END
AUTOPILOT BEGIN dregs_type('a' + rand() % 26); END
INPUT 'a-z', KEYSET, MOUSE_LEFT BEGIN
    if (Game_Ptr->done) return;
    Game_Ptr->mixed = Game_Ptr->mixed * 31421 / 3 + Game_Input.i_char;
    Game_Ptr->key = Game_Input.i_key;
    Game_Ptr->x = Game_Input.i_x;
    if (dregs_site_count == 3) Game_Ptr->heard |= 1 << dregs_actor;
END
UPDATE BEGIN
    if (Game_Ptr->heard == 7) Game_Ptr->done = -1;
    if (Game_Ptr->done) ++Game_Ptr->since;
    else Game_Ptr->mixed = (Game_Ptr->mixed + 30000) * 7 >> 1;
END
DISPLAY BEGIN
    for (int index = 0; index < 4; ++index) line.bits[index] = (&Game_Ptr->mixed)[index];
    if (Game_Ptr->since > 30) exit(0);
    if (__parameters.skill == 9) {
        line.bits[0] = 0xF0F0;
        exit(3);
    }
END
)";

// It is made by a copy of alto that is then removed, in a folder whose name would upset a shell.
class NativeGame : public testing::Test {
protected:
    NativeGame() {
        const Path installed = scratch / "alto";
        std::filesystem::copy_file(alto_binary(), installed);
        const Outcome built = Process({installed, "gdl", "--native", source, "-o", game}).wait();
        if (built.status != 0) throw Error("{}", built.err);
        std::filesystem::remove(installed);
    }

    static std::string top_line(const Path& screenshot) {
        const Image image(screenshot);
        std::string pixels;
        for (int x = 0; x < 64; ++x) pixels += image.black(x, 0) ? '1' : '0';
        return pixels;
    }

    static int word_on(Desktop& desktop, int index) {
        int value = 0;
        for (const std::uint32_t pixel : desktop.pixels({16 * index, 0, 16, 1})) value = 2 * value + (pixel == 0);
        return value;
    }

    Scratch scratch;
    Path source = scratch.file("game.gdl", overflowing_game);
    Path game = scratch / "my $(game)";
};

TEST_F(NativeGame, KeepsTheSameStateAsAltosOverALocalCable) {
    ASSERT_EQ(run_alto({"gdl", source, "-o", scratch / "game.boot"}).status, 0);
    Process altos(alto_command({"run", scratch / "game.boot", "--machines", "2", "--headless", "--autopilot", "--net",
                                "local", "--seconds", "90", "--screenshot", scratch / "alto.png"}));
    const Outcome site = Process({game, "--headless", "--autopilot", "--net", "local", "--seconds", "60",
                                  "--screenshot", scratch / "site.png"})
                             .wait();
    altos.signal(SIGINT);
    altos.wait();
    ASSERT_EQ(site.status, 0) << site.err;
    EXPECT_THAT(site.err, HasSubstr("on the cable as 0#"));
    const std::string shown = top_line(scratch / "site.png");
    EXPECT_EQ(shown.substr(16, 16), std::string(16, '1'));
    EXPECT_EQ(shown, top_line(scratch / "alto.png"));
    EXPECT_EQ(shown, top_line(scratch / "alto-2.png"));
}

TEST_F(NativeGame, TakesKeysAndTheMouseInItsWindowAndOpensNoCableUnasked) {
    Desktop desktop(1200, 900);  // Too low for the picture to be enlarged.
    setenv("SDL_RENDER_DRIVER", "software", 1);
    Process site({game});
    ASSERT_TRUE(desktop.await_window()) << site.err_so_far();
    EXPECT_EQ(desktop.title(), "my $(game) - site 42");
    const auto comes_to_show = [&](std::string_view input, int index, int value) {
        return eventually([&] {
            desktop.xdotool(input);
            return word_on(desktop, index) == value;
        });
    };
    EXPECT_TRUE(comes_to_show("key q", 2, 19));
    EXPECT_TRUE(comes_to_show("key Left", 2, 72)) << "the keyset's first key";
    EXPECT_TRUE(comes_to_show("mousemove --window W 123 400 click 1", 3, 123));
    desktop.xdotool("key alt+q");
    const Outcome outcome = site.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_FALSE(std::filesystem::exists(scratch / "altissimo-cable"));
}

TEST_F(NativeGame, ThatFailsSaysSoAndKeepsItsLastScreen) {
    const Outcome headless = Process({game, "--skill", "9", "--headless", "--screenshot", scratch / "last.png"}).wait();
    EXPECT_EQ(headless.status, 1);
    EXPECT_THAT(headless.err, HasSubstr("stopped itself with status 3"));
    EXPECT_EQ(top_line(scratch / "last.png").substr(0, 16), "1111000011110000");

    Desktop desktop(1200, 900);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    Process site({game, "--skill", "9"});
    ASSERT_TRUE(desktop.await_window()) << site.err_so_far();
    EXPECT_TRUE(eventually([&] { return word_on(desktop, 0) == 0xF0F0; }));
    site.signal(SIGINT);
    EXPECT_EQ(site.wait().status, 1);
}

TEST_F(NativeGame, RefusesWhatItCannotDo) {
    const Outcome emulating = Process({game, "--machines", "2"}).wait();
    EXPECT_EQ(emulating.status, 2);
    EXPECT_THAT(emulating.err, HasSubstr("--machines"));
    const Outcome overwriting = Process({game, "--headless", "--screenshot", game}).wait();
    EXPECT_EQ(overwriting.status, 2);
    EXPECT_THAT(overwriting.err, HasSubstr("is also an input"));
}

}  // namespace
}  // namespace alto::test
