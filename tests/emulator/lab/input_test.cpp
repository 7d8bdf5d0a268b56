#include <gmock/gmock.h>

#include "emulator/lab/live_input.hpp"
#include "emulator/lab/pacer.hpp"
#include "emulator/lab/script.hpp"
#include "emulator/machine/reserved_words.hpp"

namespace alto::lab {
namespace {

using namespace std::chrono_literals;

struct LiveInputs : testing::Test, LiveInput {
    // All that waits, each action as soon as it is due.
    Script deliver() {
        Script script;
        while (!idle()) {
            const Cycles delay = std::max(due() - now, Cycles{});
            now += delay;
            script.push_back({delay, take(machine, now)});
        }
        return script;
    }

    Machine machine{Model::alto2, {}, Host{042}};
    Cycle now;
};

TEST_F(LiveInputs, KeysThatArriveTogetherChangeAFieldApartAndStayDownForTwo) {
    for (const Key key : {Key::a, Key::b}) {
        press(key, true);
        press(key, false);
    }
    const Script script = deliver();
    ASSERT_EQ(script.size(), 4U);
    EXPECT_TRUE(script[1].delay >= frame_time && script[2].delay >= frame_time / 2 && script[3].delay >= frame_time);
}

TEST_F(LiveInputs, PastedTextGoesAtAScriptsPaceWithoutWhatHasNoKey) {
    EXPECT_EQ(type("a`B"), 1U);
    EXPECT_EQ(format_script(deliver()), format_script(parse_script("- Type aB", "")));
}

TEST_F(LiveInputs, AClickWaitsUntilTheMouseHasBeenSteeredToItsPlace) {
    machine.poke(location(reserved::mouse_x), 100);
    point_at(5, 5);
    point_at(300, 50);
    press(Key::mouse_left, true);
    const Script script = deliver();
    ASSERT_EQ(script.size(), 2U);
    EXPECT_TRUE(script[0].action == Action(MouseAction{false, 200, 50}));
    EXPECT_TRUE(script[1].delay >= 250 * line_time);
}

TEST_F(LiveInputs, LiftingAllDropsWhatWaitsAndReleasesWhatIsDown) {
    press(Key::ctrl, true);
    deliver();
    type("never");
    lift_all();
    const Script script = deliver();
    ASSERT_EQ(script.size(), 1U);
    EXPECT_TRUE(script[0].action == Action(KeyEdge{Key::ctrl, false}));
}

TEST(Pacing, DoesNotDriftHoweverUnevenlyItIsAsked) {
    const Pacer::HostTime start;
    Pacer pacer(2, {}, start);
    Cycle now;
    for (auto passed = 0us; passed < 100s; passed += 7919us) now = pacer.target(now, start + passed);
    EXPECT_EQ(cycle_number(pacer.target(now, start + 100s)), 200 * 5'880'000);
}

TEST(Pacing, MakesUpAShortStallAndGivesUpALongOne) {
    const Pacer::HostTime start;
    Pacer pacer(1, {}, start);
    EXPECT_EQ(cycle_number(pacer.target({}, start + 500ms)), 2'940'000);
    EXPECT_EQ(cycle_number(pacer.target({}, start + 60s)), 0);
}

}  // namespace
}  // namespace alto::lab
