#include <regex>

#include "tests/emulator/window/window_fixture.hpp"
#include "tests/helpers/corpus.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

// The keyboard starts on the first card, under the buttons: open a file, network, machine.
class WindowLauncher : public RealWindow {
protected:
    void start_at_launcher(Arguments options = {}) {
        subcommand = "play";
        options.emplace_back("--launcher");
        start(options);
        ASSERT_TRUE(title_has("Launcher"));
    }

    // Typing waits for the page, whose field would not have the keyboard yet.
    void go(std::string_view keys, const std::string& title) const {
        xdotool(fmt::format("key {}", keys));
        ASSERT_TRUE(title_has(title));
    }

    static std::string remembered() {
        const Path file = state_folder() / "launcher.toml";
        return std::filesystem::exists(file) ? read_file(file, mebibyte) : "";
    }
    static auto remembers(const std::string& text) { return becomes(remembered, HasSubstr(text)); }

    static constexpr Area first_picture{60, 170, 190, 250};
    static constexpr Area picture_below{60, 700, 190, 100};
};

TEST_F(WindowLauncher, IsOneKeyFromTrekShowsItLiveAndGoesBackToIt) {
    subcommand = "play";
    start({});
    ASSERT_TRUE(title_has("trek"));
    const int width = desktop->window_area().width;
    go("F10", "Launcher");
    const auto has_picture = [&] { return std::ranges::count(desktop->pixels(first_picture), 0) > 1000; };
    ASSERT_TRUE(eventually(has_picture));
    const auto before = desktop->pixels(first_picture);
    EXPECT_TRUE(eventually([&] { return desktop->pixels(first_picture) != before; }));
    go("Escape", "trek");
    EXPECT_EQ(desktop->window_area().width, width);
    xdotool("key alt+q");
    EXPECT_EQ(alto->wait().status, 0);
    EXPECT_FALSE(std::filesystem::exists(state_folder()));
}

TEST_F(WindowLauncher, APackThatWasRunHasACardWithItsLastPictureWhichBootsItAgainInPlace) {
    start({probe});
    ASSERT_TRUE(eventually([&] { return probe_shows(); }));
    xdotool("key a");
    ASSERT_TRUE(keys_ever_down_are("A "));
    go("F10", "Launcher");
    EXPECT_TRUE(remembers("probe.dsk"));
    EXPECT_TRUE(eventually([&] { return desktop->pixels(picture_below).front() == 0x808080; }));
    click(picture_below.x, picture_below.y);
    ASSERT_TRUE(title_has("probe.dsk"));
    ASSERT_TRUE(eventually([&] { return probe_shows(); }));
    EXPECT_TRUE(keys_ever_down_are(""));
    EXPECT_THAT(alto->err_so_far(), testing::Not(HasSubstr("copy")));
}

TEST_F(WindowLauncher, AFileThatCannotStartLeavesTheRunningMachineAsItWas) {
    start_probe();
    xdotool("key b");
    ASSERT_TRUE(keys_ever_down_are("B "));
    go("F10", "Launcher");
    go("Up Return", "Open a file");
    scratch.file("junk.dsk", "junk");
    answer("~/junk.dsk");
    ASSERT_TRUE(has_said("junk.dsk: "));
    ASSERT_TRUE(title_has("Launcher"));
    go("Escape", "probe.dsk");
    EXPECT_TRUE(keys_ever_down_are("B "));
}

TEST_F(WindowLauncher, AFoldersPacksAreBootedUnseenForTheirCardsAndADragScrollsWithoutPressing) {
    const Path pack = scratch.file("packs/100%s ##{}.dsk", probe_pack());
    start_at_launcher();
    go("Down Return", "Add a folder");
    answer("~/packs");
    go("Return", "Launcher");
    EXPECT_TRUE(remembers("/packs"));
    const auto shows_pack = [&](int y) { return desktop->pixels({100, y, 1, 1}).front() == 0x808080; };
    ASSERT_TRUE(eventually([&] { return shows_pack(800); }));
    ASSERT_FALSE(shows_pack(560));

    xdotool("mousemove --window W 100 800 mousedown 1");
    int y = 800;
    EXPECT_TRUE(eventually([&] {
        xdotool(fmt::format("mousemove --window W 100 {}", y = std::max(y - 30, 200)));
        return shows_pack(560);
    }));
    xdotool("mouseup 1");
    click(850, 43);
    EXPECT_TRUE(title_has("Open a file"));
    EXPECT_FALSE(std::filesystem::exists(data_folder()));
    EXPECT_EQ(read_file(pack, 16 * mebibyte), probe_pack());
}

TEST_F(WindowLauncher, JoinsOthersOnThisComputerButOnlyWhenAsked) {
    start_at_launcher();
    go("Up Right Return", "Network");
    go("Right Return Up Right Return", "Launcher");
    EXPECT_FALSE(std::filesystem::exists(scratch / "altissimo-cable"));
    go("Return", "trek");
    EXPECT_THAT(run_alto({"run", "--headless", "--net", "local", "--seconds", "0.1"}).err,
                HasSubstr("on the cable as 0#43#"));
}

TEST_F(WindowLauncher, JoinsAServerWithATypedLoginAndKeepsNoPassword) {
    const Process server({"nats-server", "-a", "127.0.0.1", "-p", "-1", "--user", "player", "--pass", "sesame"});
    ASSERT_TRUE(eventually([&] { return server.err_so_far().find("Server is ready") != std::string::npos; }));
    std::smatch address;
    const std::string log = server.err_so_far();
    ASSERT_TRUE(std::regex_search(log, address, std::regex(R"(127\.0\.0\.1:\d+)")));

    start_at_launcher({"--net", "nats://" + address.str() + "/friday"});
    go("Up Right Return", "Network");
    xdotool("key Down Down");
    Desktop::type("player");
    xdotool("key Tab");
    Desktop::type("sesame");
    xdotool("key Tab");
    answer("Ship");
    ASSERT_TRUE(title_has("Launcher"));
    go("Return", "trek");
    EXPECT_TRUE(has_said("on the cable as 0#42#"));
    EXPECT_THAT(remembered(), testing::AllOf(HasSubstr("/friday"), HasSubstr("Ship"), Not(HasSubstr("sesame"))));
}

TEST_F(WindowLauncher, APromFolderIsCheckedWhenChosenAndThenBootsPacks) {
    SKIP_WITHOUT_CORPUS();
    start_at_launcher();
    go("Up Right Right Return", "Machine");
    go("Right Return", "Find the PROMs");
    answer("~");
    xdotool("key Return");
    ASSERT_TRUE(has_said("holds none of the Alto II PROM dumps"));
    answer(corpus() / "proms");
    go("Return", "Machine");
    xdotool("key Down Return");
    EXPECT_TRUE(remembers("alto1"));
    desktop->drop(probe);
    ASSERT_TRUE(title_has("probe.dsk"));
    EXPECT_TRUE(eventually([&] { return probe_shows(); }));
}

TEST_F(WindowLauncher, ASettingsFileMayGiveItsKeyToTheAlto) {
    start_probe({"--settings", scratch.file("keys.toml", "[keys]\nF10 = 'Q'")});
    xdotool("key F10");
    EXPECT_TRUE(keys_ever_down_are("Q "));
}

TEST(LauncherOption, RefusesWhatOnlyOneRunCouldUse) {
    const Outcome outcome = run_alto({"--launcher", "--seconds", "1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--seconds does not go with --launcher"));
}

}  // namespace
}  // namespace alto::test
