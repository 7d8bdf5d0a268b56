#include <algorithm>
#include <csignal>

#include "tests/emulator/window/window_fixture.hpp"
#include "tests/helpers/image.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

class WindowMenu : public RealWindow {
protected:
    // The colour of the lowest notice.
    bool shows_notice(std::uint32_t ground) const {
        return eventually([&] {
            return desktop->pixels({300, desktop->window_area().height - 12, 1, 1}).front() == ground;
        });
    }

    static constexpr std::uint32_t plain = 0x3A6EB2;
    static constexpr std::uint32_t alarm = 0x8C2C28;
};

TEST_F(WindowMenu, WithNoPackAHintShowsAndOpeningOneBootsIt) {
    start({});
    EXPECT_TRUE(has_said("no bootable pack"));
    EXPECT_TRUE(shows_notice(plain));

    scratch.file("100%s ##{}.dsk", probe_pack());
    click(28, 12);
    click(80, 66);
    answer("~/100%s ##{}.dsk");
    EXPECT_TRUE(eventually([&] { return probe_shows(); }));
    EXPECT_TRUE(title_has("100%s ##{}.dsk"));
    EXPECT_TRUE(keys_ever_down_are(""));

    click(28, 12);
    click(40, 112);
    EXPECT_TRUE(title_has("No pack"));
}

TEST_F(WindowMenu, ADroppedFileIsRefusedOrBootedOrLoaded) {
    start({});
    ASSERT_TRUE(has_said("no bootable pack"));
    desktop->drop(scratch.file("junk.dsk", "junk"));
    EXPECT_TRUE(has_said("junk.dsk: "));
    EXPECT_TRUE(shows_notice(alarm));

    desktop->drop(probe);
    ASSERT_TRUE(eventually([&] { return probe_shows(); }));
    xdotool("key alt+s");
    answer("~/before");
    ASSERT_TRUE(has_said("saved the state"));
    xdotool("key a");
    ASSERT_TRUE(keys_ever_down_are("A "));
    desktop->drop(scratch / "before.state");
    EXPECT_TRUE(keys_ever_down_are(""));
}

TEST_F(WindowMenu, AFileIsReplacedOnlyIfTheUserSaysSo) {
    const Path kept = scratch.file("kept.png", "mine");
    const Path replaced = scratch.file("replaced.png", "mine");
    start_probe();
    xdotool("key alt+g");
    answer("kept");
    xdotool("key Return Escape alt+g");
    answer("replaced.png");
    click(530, 458);
    ASSERT_TRUE(has_said("saved the screen"));
    EXPECT_EQ(read_file(kept, mebibyte), "mine");
    EXPECT_EQ(Image(replaced).height, screen_height);
}

TEST_F(WindowMenu, ANameGetsItsEndingSoThatNoPackIsSavedOverAndTheArrowsPickFromTheList) {
    start_probe();
    for (const std::string name : {"probe.dsk", "take 1.5"}) {
        xdotool("key alt+s");
        answer(name);
        ASSERT_TRUE(has_said(name + ".state"));
    }
    EXPECT_EQ(read_file(probe, 16 * mebibyte), probe_pack());
    xdotool("key alt+l Up Up Down Return");
    EXPECT_TRUE(has_said("loaded " + (scratch / "take 1.5.state").string()));
    xdotool("key alt+l");
    answer("probe.dsk.state ");
    EXPECT_TRUE(has_said("loaded " + (scratch / "probe.dsk.state").string()));
}

TEST_F(WindowMenu, APackThatCannotBootIsExplainedOnScreen) {
    ASSERT_EQ(run_alto({"pack", "new", scratch / "empty.dsk"}).status, 0);
    start({scratch / "empty.dsk"});
    EXPECT_TRUE(has_said("not bootable"));
    EXPECT_TRUE(shows_notice(plain));
}

TEST_F(WindowMenu, AllTheMachinesThereCanBeAtTopSpeedStillLeaveItWorking) {
    start({probe, "--discard-writes", "--machines", "250", "--speed", "max"});
    xdotool("key alt+Right alt+t alt+p");
    EXPECT_TRUE(title_has("Alto 43 - paused"));
    xdotool("key alt+q");
    EXPECT_EQ(alto->wait().status, 0);
}

TEST_F(WindowMenu, QuittingASignalAndTheEndOfTheRunAllCloseTheSession) {
    const std::vector<std::pair<const char*, std::function<void()>>> endings{
        {"1000", [&] { xdotool("key alt+q"); }},
        {"1000", [&] { alto->signal(SIGINT); }},
        {"1", [] {}},
    };
    for (const auto& [seconds, end] : endings) {
        start({probe, "--seconds", seconds, "--save-state", scratch / "last.state"});
        end();
        EXPECT_EQ(alto->wait().status, 0);
        EXPECT_TRUE(std::filesystem::remove(scratch / "last.state"));
    }
}

TEST_F(WindowMenu, LosingTheDisplayStillClosesTheSession) {
    start_probe({"--save-state", scratch / "last.state"});
    desktop.reset();
    EXPECT_EQ(alto->wait().status, 1);
    EXPECT_TRUE(std::filesystem::exists(scratch / "last.state"));
}

TEST(NoWindow, WithoutADisplayOneLineSaysToRunHeadless) {
    const Scratch scratch;
    for (const char* driver : {"SDL_VIDEODRIVER=x11", "SDL_VIDEODRIVER=offscreen", "SDL_VIDEODRIVER=dummy"}) {
        const Outcome outcome =
            Process({"env", "-u", "DISPLAY", driver, alto_binary(), "run", "--save-state", scratch / "a"}).wait();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("use --headless"));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
        EXPECT_FALSE(std::filesystem::exists(scratch / "a"));
    }
}

TEST(NoWindow, AMistakeInTheSettingsComesBeforeAnythingElse) {
    const Scratch scratch;
    const Outcome outcome = run_alto({"run", "absent.dsk", "--settings", scratch.file("s.toml", "[keys]\nUp = 'Fly'")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("s.toml:2: the Alto has no key 'Fly'"));
}

}  // namespace
}  // namespace alto::test
