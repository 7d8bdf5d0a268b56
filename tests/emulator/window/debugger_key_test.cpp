#include "tests/emulator/window/window_fixture.hpp"

namespace alto::test {
namespace {

using WindowDebuggerKey = RealWindow;

TEST_F(WindowDebuggerKey, OpensTheDebuggerOnTheHistoryOfTheRunAndReturnsToTheMachineWhereItWasLeft) {
    start_probe();
    xdotool("key alt+d");
    ASSERT_TRUE(title_has("Debugger"));
    answer("goto 1000");
    ASSERT_TRUE(title_has("stopped at cycle 1000"));
    xdotool("key alt+d");
    ASSERT_TRUE(title_has("probe.dsk - Alto 42 - paused"));
    xdotool("key alt+q");
    EXPECT_EQ(alto->wait().status, 0);
}

TEST_F(WindowDebuggerKey, IsNotNeededAtABreakpoint) {
    start_probe();
    xdotool("key alt+p alt+d");
    ASSERT_TRUE(title_has("stopped at"));
    answer("break task 13");
    xdotool("key alt+d");
    ASSERT_TRUE(title_has("paused"));
    xdotool("key alt+p");
    EXPECT_TRUE(title_has("stopped at"));
}

}  // namespace
}  // namespace alto::test
