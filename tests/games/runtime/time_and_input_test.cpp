#include "tests/games/runtime/rig.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::runtime {
namespace {

// In fields, from one mark to the next.
double fields_to_mark(Rig& rig) {
    const Cycle start = rig.machine.now;
    rig.run_to_mark();
    return static_cast<double>((rig.machine.now - start).count()) / field_time.count();
}

void hold(Rig& rig, Key key, bool down) {
    rig.machine.switches.set(key, down);
    rig.run_for(field_time + milliseconds{3});
}

void tap(Rig& rig, Key key) {
    hold(rig, key, true);
    hold(rig, key, false);
}

ON_BOTH_ROMS(Time);

TEST_P(Time, TimersKeepTheirRateAndDropWhatWasMissed) {
    Rig rig(build(R"(int main(void) {
        static Timer timer = {10};
        wait_field();
        mark();
        wait_fields(7);
        mark();
        for (int count = 0;; ++count) {
            while (!timer_due(&timer)) {}
            mark();
            wait_fields(count == 1 ? 33 : 4);
        }
    })"),
            firmware());
    rig.run_to_mark();
    for (const double fields : {7, 0, 10, 33, 7, 10}) EXPECT_NEAR(fields_to_mark(rig), fields, 0.05);
}

TEST_P(Time, TheClockCountsScanLinesAndNeverGoesBack) {
    Rig rig(build(R"(int main(void) {
        screen_open();
        mark();
        const unsigned long start = clock_ticks();
        for (unsigned long last = start, now; last - start < 3L * TICKS_PER_SECOND; last = now) {
            now = clock_ticks();
            if (now - last > 100) return 1;
        }
        mark();
        wait_field();
        mark();
        while (scan_line() < 219) {}
        mark();
        return 0;
    })"),
            firmware());
    rig.run_to_mark();
    EXPECT_NEAR(fields_to_mark(rig), 180, 0.1);
    rig.run_to_mark();
    EXPECT_NEAR(fields_to_mark(rig), 0.5, 0.02);
}

TEST_P(Time, TheIntervalTimerInterruptsOnceAndOnlyWhenAllowed) {
    Rig rig(build(R"(
        volatile int rings;
        void __interrupt ring(void) { ++rings; mark(); }
        int main(void) {
            screen_open();
            interrupt_attach(CHANNEL_FREE, ring);
            mark();
            interrupt_after(CHANNEL_FREE, 875);
            wait_fields(10);
            for (int count = 0; count < 20; ++count) {
                interrupt_after(CHANNEL_FREE, 4);
                while (rings == count + 1) {}
            }
            const bool were_on = interrupts_off();
            interrupt_after(CHANNEL_FREE, 4);
            for (volatile int delay = 0; delay < 1000; ++delay) {}
            if (rings != 21) return -1;
            interrupts_restore(were_on);
            interrupt_detach(CHANNEL_FREE);
            interrupt_after(CHANNEL_FREE, 4);
            wait_fields(5);
            return rings;
        })"),
            firmware());
    rig.run_to_mark();
    EXPECT_NEAR(fields_to_mark(rig), 2, 0.02);
    rig.run_to_mark();
    for (int count = 1; count < 20; ++count) EXPECT_LT(fields_to_mark(rig), 0.05);
    EXPECT_EQ(rig.finish(), 22);
}

TEST(Heartbeat, StopsWhenTheProgramHangsThoughInterruptsGoOn) {
    Rig rig(build(R"(volatile int hang; int main(void) { mark(); while (!hang) wait_field(); for (;;) {} })"));
    rig.run_to_mark();
    const auto changes = [&](int address) {
        const Word before = rig.peek(address);
        rig.run_for(milliseconds{100});
        return rig.peek(address) != before;
    };
    EXPECT_TRUE(changes(toolchain::memory_map::heartbeat));
    rig.poke(rig.address_of("hang"), 1);
    EXPECT_TRUE(changes(rig.address_of("__fields")));
    EXPECT_FALSE(changes(toolchain::memory_map::heartbeat));
    EXPECT_TRUE(changes(rig.address_of("__fields")));
}

TEST(Calendar, TimeCountsSecondsOnFromTheSeed) {
    Rig rig(build(R"(
        #include <time.h>
        int main(void) {
            __parameters.seed = 100;
            const clock_t start = clock();
            while (clock() - start < 2 * CLOCKS_PER_SEC) continue;
            return time(NULL);
        })"));
    EXPECT_EQ(rig.finish(), 102);
    EXPECT_NEAR(Seconds(rig.machine.now.time_since_epoch()).count(), 2.5, 0.5);
}

TEST(Keyboard, EveryCharacterCanBeTyped) {
    Rig rig(build(R"(char line[200]; int main(void) { mark(); for (char* end = line;;) *end++ = getchar(); })"));
    rig.run_to_mark();
    rig.run_for(field_time);
    std::string typed;
    for (char letter = ' '; letter <= '~'; ++letter) {
        if (letter == '`') continue;  // The Alto has no such key.
        const Keystroke stroke = keystroke_for(letter).value_or(Keystroke{});
        rig.machine.switches.set(letter % 2 == 0 ? Key::left_shift : Key::right_shift, stroke.shifted);
        tap(rig, stroke.key);
        for (const Key shift : {Key::left_shift, Key::right_shift}) rig.machine.switches.set(shift, false);
        typed += letter;
    }
    for (const Key key : {Key::carriage_return, Key::bs, Key::tab, Key::esc, Key::del, Key::blank_top}) tap(rig, key);
    hold(rig, Key::lock, true);
    for (const Key key : {Key::a, Key::d1}) tap(rig, key);
    hold(rig, Key::ctrl, true);
    tap(rig, Key::c);
    EXPECT_EQ(rig.text(rig.address_of("line")), typed + "\n\b\t\033\177A1\003");
}

TEST(Keyboard, ABusyProgramLearnsOfEachPressOnceAndKeepsTheOldest) {
    Rig rig(build(R"(
        volatile int go;
        KeyEvent events[40];
        int seen[5];
        int main(void) {
            key_pressed(KEY_Q);
            mark();
            while (!go) {}
            seen[0] = key_pressed(MOUSE_MIDDLE);
            seen[1] = key_pressed(MOUSE_MIDDLE);
            seen[2] = key_pressed(KEY_Z);
            seen[3] = key_down(KEY_Q);
            seen[4] = key_down(KEY_SPACE);
            int count = 0;
            while (key_event(&events[count])) ++count;
            return count;
        })"));
    rig.run_to_mark();
    tap(rig, Key::mouse_middle);
    for (int count = 0; count < 20; ++count) tap(rig, Key::q);
    hold(rig, Key::space, true);
    rig.poke(rig.address_of("go"), 1);
    EXPECT_EQ(rig.finish(), 31);
    EXPECT_EQ(rig.words(rig.address_of("seen"), 5), (std::vector<Word>{1, 0, 0, 0, 1}));
    const auto middle = static_cast<Word>(Key::mouse_middle);
    const auto q = static_cast<Word>(Key::q);
    EXPECT_EQ(rig.words(rig.address_of("events"), 12),
              (std::vector<Word>{middle, 1, 0, middle, 0, 0, q, 1, 'q', q, 0, 0}));
}

}  // namespace
}  // namespace alto::runtime
