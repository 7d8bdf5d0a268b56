#include "tests/emulator/window/window_fixture.hpp"

namespace alto::test {
namespace {

using WindowNetwork = RealWindow;

TEST_F(WindowNetwork, ThePanelFollowsTheTrafficWhileTheAltoKeepsItsKeysAndItsAddress) {
    start_probe({"--net", "local"});
    const auto bridge_lines = [&] { return desktop->pixels({230, 240, 370, 40}); };
    const auto highlighted = [&] { return std::ranges::count(bridge_lines(), 0xFFC454) != 0; };
    ASSERT_FALSE(highlighted());
    xdotool("key alt+e");
    ASSERT_TRUE(eventually(highlighted));
    xdotool("key a");
    EXPECT_TRUE(keys_ever_down_are("A "));

    xdotool("key alt+p");
    ASSERT_TRUE(title_has("paused"));
    const auto before = bridge_lines();
    const Outcome other =
        run_alto({"run", "--headless", "--net", "local", "--serve", scratch.path(), "--seconds", "0.1"});
    EXPECT_THAT(other.err, testing::HasSubstr("on the cable as 0#43#"));
    EXPECT_TRUE(eventually([&] { return bridge_lines() != before; }));
}

}  // namespace
}  // namespace alto::test
