#include "emulator/ui/console.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "emulator/ui/typeable.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::ui {
namespace {

using testing::HasSubstr;

class Consoles : public testing::Test {
protected:
    void run_for(Cycles time) {
        const Cycle end = session.lab().now() + time;
        while (session.lab().now() < end && !console.stopped()) console.run(HostClock::now());
    }
    bool down(std::size_t machine, Key key) const { return console.seats()[machine].machine().switches.down(key); }

    static constexpr Finger finger{};
    test::Scratch scratch;
    std::string echoed;
    Notices notices{[this](const std::string& line) { echoed = line; }};
    lab::Session session{lab::plan_alike({}, 2), {}};
    Console console{session, lab::flat_out, notices};
};

TEST_F(Consoles, KeysGoToTheChosenMachineAndLiftWhenAnotherIsChosen) {
    console.keys().press(finger, {Key::q});
    run_for(frame_time);
    EXPECT_TRUE(down(0, Key::q));
    console.choose(1);
    console.keys().press(finger, {Key::w});
    run_for(2 * frame_time);
    EXPECT_FALSE(down(0, Key::q) || down(0, Key::w));
    EXPECT_TRUE(down(1, Key::w));
    EXPECT_EQ(host_number(console.chosen_seat()), "43");
}

TEST_F(Consoles, APauseStopsTheClockAndSavesUpNoTyping) {
    console.runner().set_paused(true);
    console.keys().press(finger, {Key::q});
    console.run(HostClock::now());
    EXPECT_EQ(session.lab().now(), Cycle{});
    EXPECT_FALSE(console.typing());
}

TEST(WatchedScreens, OnlyThoseShownAreDrawnAndAPauseCompletesTheRest) {
    Notices notices([](const std::string& /*line*/) {});
    lab::Session session(lab::plan_alike({.images = {"trek"}}, 2), {});
    Console console(session, lab::flat_out, notices);
    const auto drawn = [&](std::size_t machine) { return console.seats()[machine].picture().rows != Picture().rows; };
    console.watch(Console::Watched::none);
    console.runner().run_for(std::chrono::seconds{2});
    EXPECT_FALSE(drawn(0) || drawn(1));
    console.watch(Console::Watched::chosen);
    console.runner().run_for(frame_time);
    EXPECT_TRUE(drawn(0));
    EXPECT_FALSE(drawn(1));
    console.set_paused(true);
    EXPECT_TRUE(drawn(1));
}

TEST_F(Consoles, AtAPaceTheMachinesAreNeverAheadOfTheHost) {
    console.runner().set_speed(0.5);
    const HostClock::time_point start = HostClock::now();
    run_for(frame_time);
    EXPECT_LE(Seconds(session.lab().now() - Cycle{}), 0.5 * Seconds(HostClock::now() - start));
}

TEST_F(Consoles, AJobThatFailsIsANoticeAndChangesNothing) {
    console.new_pack(1, scratch / "kept.dsk");
    const Path junk = scratch.file("junk.dsk", "junk");
    const Path pipe = scratch / "pipe.dsk";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const std::vector<std::function<void()>> jobs{
        [&] { console.open_pack(1, junk); },
        [&] { console.new_pack(1, junk); },
        [&] { console.load_state(junk); },
        [&] { console.open_file(junk); },
        [&] { console.open_file(pipe); },
        [&] { console.open_file(scratch.path()); },
        [&] { console.save_state(junk / "a.state"); },
        [&] { console.save_screenshot(junk / "a.png"); },
    };
    for (const auto& job : jobs) {
        notices.clear();
        job();
        ASSERT_EQ(notices.shown().size(), 1);
        EXPECT_TRUE(notices.shown().front().error);
        EXPECT_EQ(notices.shown().front().text, echoed);
        EXPECT_THAT(echoed, HasSubstr(scratch.path().string()));
    }
    EXPECT_EQ(session.pack_sources(0)[1], scratch / "kept.dsk");
    EXPECT_EQ(read_file(junk, mebibyte), "junk");
}

TEST_F(Consoles, ADroppedStateMayHaveFewerMachines) {
    lab::Session(lab::plan_alike({}, 1), {}).save_state(scratch / "one");
    console.choose(1);
    console.open_file(scratch / "one");
    EXPECT_EQ(console.seats().size(), 1);
    EXPECT_EQ(console.chosen(), 0);
}

TEST_F(Consoles, PastingSaysWhatItLeftOutAndCanBeStopped) {
    console.paste("a\r\nb é漢");
    EXPECT_THAT(echoed, HasSubstr("left out 1 of the text's characters"));
    console.paste(std::string(lab::LiveInput::capacity, 'a'));
    EXPECT_THAT(echoed, HasSubstr("the text is too long"));
    EXPECT_TRUE(console.typing());
    console.stop_typing();
    EXPECT_FALSE(console.typing());
}

TEST(PastedText, IsSpeltAsNearlyAsTheAltoCanTypeIt) {
    const Typeable result = typeable("“Café” – it’s\ta←b↑2…\u00A0Why? 漢`\xFF\n");
    EXPECT_EQ(result.text, "\"Cafe\" - it's\ta_b^2... Why? \n");
    EXPECT_EQ(result.left_out, 3);
}

TEST_F(Consoles, TheArrowsSuitWhateverTheChosenMachineIsRunningNow) {
    LiveSettings settings({});
    console.use_controls = [&](Controls controls) { settings.use(controls); };
    const auto left_after = [&](Cycles time) {
        run_for(time);
        return settings.current().keys.at(SDL_SCANCODE_LEFT);
    };
    EXPECT_EQ(left_after(frame_time), Chord{Key::arrow});
    console.open_pack(0, "trek");
    EXPECT_EQ(left_after(std::chrono::seconds{2}), Chord{Key::keyset_1});
    console.choose(1);
    EXPECT_EQ(left_after(frame_time), Chord{Key::arrow});
}

TEST(NoticeList, AFloodOfNoticesDoesNotPushOutAnError) {
    Notices notices([](const std::string& /*line*/) {});
    notices.complain("lost");
    for (int number = 0; number < 250; ++number) notices.tell(std::to_string(number));
    ASSERT_EQ(notices.shown().size(), 3);
    EXPECT_EQ(notices.shown().front().text, "lost");
    EXPECT_EQ(notices.shown().back().text, "249");
}

}  // namespace
}  // namespace alto::ui
