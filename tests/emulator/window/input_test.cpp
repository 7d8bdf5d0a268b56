#include <csignal>
#include <thread>

#include "tests/emulator/window/window_fixture.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"

namespace alto::test {
namespace {

using WindowInput = RealWindow;

TEST_F(WindowInput, ReachesEveryKeyAndButtonOfTheAlto) {
    start_probe({"--speed", "3"});
    Desktop::type("abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;',./ ");
    xdotool(
        "key Escape Tab Return BackSpace Delete Left Down Control_L Shift_L Shift_R F1 F2 F3 F5 F6 F7 F8 F9 Home End "
        "Next Caps_Lock Caps_Lock");
    xdotool("mousemove --window W 300 400 click 1 click 2 click 3");
    std::string all;
    for (unsigned code = 0; code < key_limit; ++code) {
        if (const std::string_view name = name_of(static_cast<Key>(code)); !name.empty())
            all += fmt::format("{} ", name);
    }
    EXPECT_TRUE(keys_ever_down_are(all));
    EXPECT_TRUE(keys_down_are(""));
}

TEST_F(WindowInput, AHeldKeyIsOnePressAndLosingTheFocusLiftsIt) {
    start_probe({"--record", scratch / "record"});
    xdotool("keydown Control_L keydown q");
    ASSERT_TRUE(keys_down_are("Q CTRL "));
    std::this_thread::sleep_for(std::chrono::seconds{1});  // The server starts to repeat after 660 ms.
    desktop->set_focus(false);
    EXPECT_TRUE(keys_down_are(""));

    alto->signal(SIGTERM);
    alto->wait();
    const std::string record = read_file(scratch / "record", mebibyte);
    EXPECT_THAT(record, testing::HasSubstr("KeyDown Q"));
    EXPECT_EQ(record.find("KeyDown Q"), record.rfind("KeyDown Q"));
}

TEST_F(WindowInput, AGermanKeyboardTypesItsOwnSymbols) {
    start_probe();
    ASSERT_EQ(Process({"setxkbmap", "de"}).wait().status, 0);

    // X11's codes for the keys: 29 is a US keyboard's Y, 16 its 7, 24 its Q, 50 Shift and 108 AltGr.
    xdotool("keydown 29");
    EXPECT_TRUE(keys_down_are("Z "));
    xdotool("keyup 29 keydown 50 keydown 16");
    EXPECT_TRUE(keys_down_are("FSlash "));
    xdotool("keyup 16 keyup 50 keydown 108 keydown 24");
    EXPECT_TRUE(keys_down_are("D2 RShift "));
}

TEST_F(WindowInput, TheSettingsMapKeysAndShortcutsReachNone) {
    start_probe({"--settings", scratch.file("mine.toml", "[keys]\nRight = ['CTRL', 'D']")});
    xdotool("key alt+n alt+j alt+Tab keydown Right");
    EXPECT_TRUE(keys_ever_down_are("D CTRL "));
}

TEST_F(WindowInput, TheArrowsSteerAGameThatIsOpenedLater) {
    start_probe({"--record", scratch / "record"});
    desktop->drop(alto_binary().parent_path() / "trek.boot");
    ASSERT_TRUE(eventually([&] {
        const auto black = std::ranges::count(desktop->pixels({0, menu_bar, 600, 700}), 0);
        return black > 350'000 && black < 415'000;
    }));
    xdotool("keydown Left key F12");
    ASSERT_TRUE(title_has("F12 releases the mouse"));
    alto->signal(SIGTERM);
    alto->wait();
    EXPECT_THAT(read_file(scratch / "record", mebibyte), testing::HasSubstr("KeyDown Keyset1"));
}

TEST_F(WindowInput, ThePointerFollowsTheHostsAndADragMayLeaveThePicture) {
    start_probe();
    xdotool("mousemove --window W 321 524 mousedown 3");
    EXPECT_TRUE(mouse_is_at(321, 500));
    EXPECT_TRUE(keys_down_are("Right "));
    xdotool("mousemove --window W 200 5");
    EXPECT_TRUE(mouse_is_at(200, 0));
    xdotool("mouseup 3");
    EXPECT_TRUE(keys_down_are(""));
}

TEST_F(WindowInput, ACapturedMouseHasNoEdgeAndIsReleasedEvenInAPause) {
    start_probe();
    xdotool("mousemove --window W 300 424");
    ASSERT_TRUE(mouse_is_at(300, 400));
    xdotool("key F12");
    ASSERT_TRUE(title_has("F12 releases the mouse"));
    xdotool("mousemove_relative 200 15 mousemove_relative 300 5 mousedown 2");
    EXPECT_TRUE(mouse_is_at(800, 420));
    EXPECT_TRUE(keys_down_are("Middle "));

    xdotool("key alt+p key F12");
    EXPECT_TRUE(title_has("paused - Altissimo"));
    xdotool("key alt+p");
    EXPECT_TRUE(keys_down_are(""));
}

TEST_F(WindowInput, TheKeyboardOnScreenHoldsShiftForOneKey) {
    start_probe();
    xdotool("key alt+k");
    click(100, 724);
    EXPECT_TRUE(keys_down_are("LShift "));
    click(580, 724);
    EXPECT_TRUE(keys_ever_down_are("LShift BlankBottom "));
    EXPECT_TRUE(keys_down_are(""));
}

TEST_F(WindowInput, TheClipboardIsTyped) {
    start_probe();
    xdotool("key alt+o");
    Desktop::type("H_");
    xdotool("key ctrl+a ctrl+c Escape alt+v");
    EXPECT_TRUE(keys_ever_down_are("Arrow H RShift "));
}

TEST_F(WindowInput, GoesToTheTileThatWasClicked) {
    const Area first{2, menu_bar + 18};
    const Area second{612, first.y};
    origin = second;
    start_probe({"--machines", "2"});
    xdotool("key a");
    click(900, 400);
    EXPECT_TRUE(title_has("Alto 43"));
    xdotool("key b");
    EXPECT_TRUE(keys_ever_down_are("B "));
    origin = first;
    EXPECT_TRUE(keys_ever_down_are("A "));
}

// The same command, played from a script with no window, says what the screen should be.
TEST_F(WindowInput, IsReadByXeroxsExecutive) {
    SKIP_WITHOUT_CORPUS();
    const std::string command = "// Hello, Alto: 1+2=(3) a_b^c!";
    const auto run_headless = [&](Arguments options) {
        options.insert(options.begin(), {"run", "--headless", "--discard-writes"});
        ASSERT_EQ(run_alto(options).status, 0);
    };
    const Path ready = scratch / "ready.state";
    run_headless(
        {corpus() / "packs/games.dsk", "--roms", corpus() / "proms", "--seconds", "15", "--save-state", ready});
    run_headless({"--load-state", ready, "--seconds", "10", "--screenshot", scratch / "wanted.png", "--script",
                  scratch.file("script", fmt::format("- Type {}\n", command))});
    const Image wanted(scratch / "wanted.png");
    const Area text{0, 200, screen_width, 100};
    std::vector<std::uint32_t> pixels;
    for (int y = text.y; y < text.y + text.height; ++y) {
        for (int x = 0; x < screen_width; ++x) pixels.push_back(wanted.black(x, y) ? 0 : 0xFFFFFF);
    }

    start({"--load-state", ready, "--discard-writes"});
    const auto shows_command = [&] {
        return desktop->pixels({0, menu_bar + text.y, text.width, text.height}) == pixels;
    };
    ASSERT_TRUE(eventually([&] { return desktop->pixels({300, 700, 1, 1}).front() == 0xFFFFFF; }));
    ASSERT_FALSE(shows_command());
    Desktop::type(command);
    EXPECT_TRUE(eventually(shows_command));
}

}  // namespace
}  // namespace alto::test
