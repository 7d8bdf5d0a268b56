#include "emulator/ui/debugger/arrangement.hpp"
#include "support/text.hpp"
#include "tests/emulator/window/window_fixture.hpp"

namespace alto::test {
namespace {

using ui::panels::Arrangement;
using ui::panels::PanelId;

// Places are those of the usual layout on a display of 1366 by 768.
class DebuggerWindow : public RealWindow {
protected:
    void debug(Arguments arguments, std::string_view commands, int width = 1366, int height = 768) {
        subcommand = "debug";
        arguments.insert(arguments.end(), {"--discard-writes", "--commands", scratch.file("commands", commands)});
        start(arguments, width, height);
    }

    void debug_probe() {
        debug({probe, "--save-state", state}, "run 4000000");
        ASSERT_TRUE(stops_at(4'000'000));
    }

    testing::AssertionResult stops_at(int cycle) const { return title_has(fmt::format("stopped at cycle {} ", cycle)); }

    bool shows(Area area, std::uint32_t colour) const { return std::ranges::count(desktop->pixels(area), colour) != 0; }

    void quit() {
        xdotool("key alt+q");
        const Outcome outcome = alto->wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    // What the commands print of the machine as the window left it.
    std::string afterwards(std::string_view commands) const {
        const Outcome outcome = run_alto({"debug", "--headless", "--discard-writes", "--load-state", state,
                                          "--commands", scratch.file("afterwards", commands)});
        return outcome.out + outcome.err;
    }

    Path state = scratch / "left.state";
    Path layout = ui::panels::arrangement_file();
};

std::string hashes_in(const Path& report) {
    const std::string text = read_text_file(report, mebibyte);
    std::string hashes;
    for (const std::string_view line : split(text, '\n')) {
        if (line.find("state_hash") != std::string_view::npos) hashes += line;
    }
    return hashes;
}

TEST_F(DebuggerWindow, ARunWithEveryPanelOpenEndsInTheSameStateHash) {
    Arrangement all_open{.columns = std::vector<Arrangement::Column>(4)};
    for (std::size_t number = 0; number < ui::panels::panel_names.size(); ++number) {
        const auto panel = static_cast<PanelId>(number);
        all_open.columns[number % 4].panes.push_back({1, {panel}, panel});
    }
    write_arrangement(layout, all_open);
    debug({"trek", "--machines", "2", "--autopilot", "--speed", "4", "--report", scratch / "watched.json"}, "run 3s",
          1800, 1076);
    ASSERT_TRUE(stops_at(17'640'000));
    const std::uint32_t frame_on_cable = 0x54ECEC;
    EXPECT_TRUE(eventually([&] { return shows({950, 730, 390, 60}, frame_on_cable); }));

    // The pointer crosses every panel, first while the machines stand and then while they run.
    std::string sweep;
    for (int y = 110; y < 1000; y += 120) {
        for (int x = 225; x < 1800; x += 450) sweep += fmt::format("mousemove --window W {} {} sleep 0.01 ", x, y);
    }
    xdotool(sweep + "key alt+Right shift+F12 shift+F4 F1");
    answer("goto 17640000");
    answer("run 1s");
    xdotool(sweep + "key alt+Left");
    ASSERT_TRUE(stops_at(23'520'000));
    quit();

    run_alto({"run", "trek", "--machines", "2", "--autopilot", "--headless", "--seconds", "4", "--report",
              scratch / "alone.json"});
    EXPECT_THAT(hashes_in(scratch / "alone.json"), testing::HasSubstr("state_hash"));
    EXPECT_EQ(hashes_in(scratch / "watched.json"), hashes_in(scratch / "alone.json"));
}

TEST_F(DebuggerWindow, ButtonsKeysAndTheCommandLineAllMoveTheMachine) {
    debug_probe();
    click(455, 12);
    ASSERT_TRUE(stops_at(4'000'001));
    xdotool("key shift+F1 shift+F1");
    ASSERT_TRUE(stops_at(3'999'999));
    Desktop::type("got");
    xdotool("key Tab");
    click(300, 34);  // A click elsewhere leaves the line as it is.
    answer("5000");
    ASSERT_TRUE(stops_at(5000));
    xdotool("key F10");
    ASSERT_TRUE(stops_at(23 * 224));
    xdotool("key Up Up Return");
    ASSERT_TRUE(stops_at(5000));
    xdotool("key F5");
    EXPECT_TRUE(title_has("running"));
}

TEST_F(DebuggerWindow, ClicksChangeAWordAndARegister) {
    debug_probe();
    xdotool("key alt+w");
    click(740, 518);
    answer("2:7000");
    click(692, 570);
    answer("1234");
    click(900, 409);
    answer("4321");
    quit();
    EXPECT_THAT(afterwards("x 2:7000 16\nprint r16"),
                testing::AllOf(testing::HasSubstr("001234"), testing::HasSubstr("4321")));
}

TEST_F(DebuggerWindow, AMenuChangesAMicroinstruction) {
    debug({probe, "--save-state", state}, "");
    ASSERT_TRUE(stops_at(0));
    xdotool("mousemove --window W 300 186 click 3");
    click(330, 235);
    answer("L_ 0+T+1");
    quit();
    EXPECT_THAT(afterwards("micro 0 1"), testing::HasSubstr("L_ 0+T+1"));
}

TEST_F(DebuggerWindow, AClickInTheMarginSetsABreakpoint) {
    debug({probe}, "");
    ASSERT_TRUE(stops_at(0));
    click(9, 230);  // The fourth instruction after power-on.
    xdotool("key F5");
    ASSERT_TRUE(becomes([&] { return desktop->title(); }, testing::ContainsRegex("stopped at cycle [1-9] ")));
}

TEST_F(DebuggerWindow, APixelLeadsBackToTheLastWriteOfItsWord) {
    debug_probe();
    click(1115, 72);
    click(1170, 105);
    ASSERT_TRUE(becomes([&] { return desktop->title(); }, testing::Not(testing::HasSubstr("cycle 4000000"))));
    ASSERT_TRUE(title_has("stopped"));
    quit();
    const std::string pixel = afterwards("pixel 9 1");
    const std::size_t address = pixel.find("word at ");
    ASSERT_NE(address, std::string::npos) << pixel;
    EXPECT_THAT(afterwards("datapath"), testing::HasSubstr("stored at " + pixel.substr(address + 8, 6)));
}

TEST_F(DebuggerWindow, TheAltoGetsKeysOnlyWhenItIsGivenTheKeyboard) {
    debug_probe();
    answer("break read 177035 if value != 177777");
    xdotool("key F5");
    ASSERT_TRUE(title_has("running"));
    xdotool("key w Return alt+i keydown a");
    ASSERT_TRUE(title_has("stopped"));
    quit();
    EXPECT_THAT(afterwards("x 177035 1"), testing::HasSubstr("175777"));
}

TEST_F(DebuggerWindow, TheLayoutIsRememberedButAFileThatCannotBeReadIsLeftAlone) {
    debug_probe();
    xdotool(
        "mousemove --window W 666 35 mousedown 1 mousemove --window W 600 100 mousemove --window W 1200 500 mouseup 1");
    xdotool(
        "mousemove --window W 561 300 mousedown 1 mousemove --window W 500 300 mousemove --window W 400 300 mouseup 1");
    quit();
    Arrangement kept = ui::panels::read_arrangement(layout);
    EXPECT_EQ(kept.pane_of(PanelId::tasks).shown, PanelId::raster);
    EXPECT_NEAR(kept.columns.front().size, 404, 4);

    debug_probe();
    const std::uint32_t emulator_on_raster = 0x506482;
    EXPECT_TRUE(eventually([&] { return shows({1100, 430, 250, 100}, emulator_on_raster); }));
    quit();

    write_file(layout, "version = 2");
    debug_probe();
    EXPECT_TRUE(has_said("needs a later Altissimo"));
    xdotool("key alt+r");
    quit();
    EXPECT_EQ(read_file(layout, mebibyte), "version = 2");
}

}  // namespace
}  // namespace alto::test
