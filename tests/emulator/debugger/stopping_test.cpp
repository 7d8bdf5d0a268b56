#include <fmt/core.h>

#include "emulator/media/pack_image.hpp"
#include "support/text.hpp"
#include "tests/emulator/debugger/rig.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;
using Stepping = Debugging;
using Breakpoints = Debugging;

TEST_F(Stepping, BackByAnyUnitRetracesTheStepsForwards) {
    start({mirror_guest()});
    say("run 150ms");
    for (const std::string_view unit : {"cycle", "micro", "task", "nova", "over", "scanline", "field"}) {
        std::vector<std::int64_t> stops;
        for (int step = 0; step < 4; ++step) {
            say(fmt::format("step {}", unit));
            stops.push_back(now());
        }
        EXPECT_TRUE(std::ranges::adjacent_find(stops, std::greater_equal{}) == stops.end()) << unit;
        say(fmt::format("back {}", unit));
        EXPECT_EQ(now(), stops[2]) << unit;
        say(fmt::format("back 2 {}", unit));
        EXPECT_EQ(now(), stops[0]) << unit;
        say(fmt::format("step 3 {}", unit));
        EXPECT_EQ(now(), stops[3]) << unit;
    }
}

TEST_F(Stepping, GoesAsFarAsItsUnit) {
    start({mirror_guest()});
    const auto length = [&](std::string_view step) {
        const std::int64_t before = now();
        say(step);
        return now() - before;
    };
    say("run 150ms\nstep field");
    EXPECT_EQ(value("scanline") % 437, 0);
    EXPECT_EQ(debugger->machine().display.next_line() - debugger->machine().now, line_time);
    EXPECT_EQ(length("step 9\nback field"), 0);
    EXPECT_EQ(length("step 2 field"), frame_time.count());
    EXPECT_EQ(length("back 3 scanline"), -3 * line_time.count());
    say("break micro Next\ncontinue\ndelete 1\nstep nova");
    const std::int64_t pc = value("pc");
    say("step 9 nova");  // The guest's loop.
    EXPECT_EQ(value("pc"), pc);
    const Task task = debugger->machine().cpu.task;
    say("step task");
    EXPECT_NE(debugger->machine().cpu.task, task);
}

// The engines' tripwires against looking at every cycle, which a step by microinstructions does.
TEST_F(Breakpoints, OfEveryKindStopInTheSameCycleAtFullSpeedWhenSteppingAndInReverse) {
    start(colliding_guests());
    say("run 150ms");
    const std::int64_t origin = now();
    for (const std::string_view event :
         {"micro Jmp", "micro Cursor+1", "nova 30..40 if pc & 1", "task cursor", "read 2001",
          "write 0:600..610 if value != 0", "access 377 everywhere", "register ac0", "register BandLines",
          "packet if (packet[2] & 377) == 43", "collision"}) {
        say(fmt::format("goto {}\nmachine 42\nbreak {}", origin, event));
        std::vector<std::int64_t> stops;
        for (int hit = 0; hit < 3; ++hit) {
            ASSERT_THAT(say("continue"), HasSubstr(event));
            stops.push_back(now());
        }
        say("reverse");
        EXPECT_EQ(now(), stops[1]) << event;
        say("step 100000000 micro");
        EXPECT_EQ(now(), stops[2]) << event;
        EXPECT_EQ(debugger->breakpoints().front().hits, event == "collision" ? 8U : 4U) << event;
        say("delete all");
    }
}

TEST_F(Breakpoints, CountHitsLogWithoutStoppingAndCanBeSetAside) {
    start({talker_guest()});
    say("run 150ms\npoke 2001 0\nbreak write 2001 log show value*2\nbreak write 2001 after 3");
    EXPECT_THAT(say("continue"),
                testing::ContainsRegex(
                    "1: .*value\\*2 = 000002.*value\\*2 = 000004 .4..\nbreakpoint 2.*writes 000003 over 000002"));
    EXPECT_THAT(say("disable 2\nstep micro"), HasSubstr("value*2 = 000006"));
    EXPECT_THAT(say("run 30ms"), testing::Not(HasSubstr("breakpoint")));
    EXPECT_THAT(say("enable all\ncontinue"), HasSubstr("breakpoint 2"));
}

TEST_F(Breakpoints, StopBeforeAnythingLaterReachesAFileOrTheCable) {
    std::size_t frames = 0;
    start({writer_guest(), talker_guest(40)}, {.on_frame = [&](const ethernet::Frame& /*frame*/) { ++frames; }});
    say("break write 2001 if value == 3\ncontinue");
    EXPECT_EQ(debugger->latest(), debugger->now());
    EXPECT_EQ(frames, session->lab().cable().counts(ethernet::Station{1}).frames_sent);
    session->close();
    EXPECT_EQ(media::read_pack(scratch / "0.dsk").sector(written_sector).data[1], 2);
}

TEST_F(Breakpoints, OnAnotherMachineSelectIt) {
    start({mirror_guest(), talker_guest()});
    EXPECT_THAT(say("break write 2001 everywhere\ncontinue"), HasSubstr("machine 43"));
    EXPECT_EQ(debugger->selected(), 1U);
}

TEST_F(Breakpoints, InReverseFindTheLastWriteOfAWordOrStayPut) {
    start({mirror_guest()});
    say("break write 1001\ncontinue\ndelete 1");
    const std::int64_t written = now();
    EXPECT_THAT(say("run 2s\nreverse write 1001"), HasSubstr("writes 000004 over 000000 at 001001"));
    EXPECT_EQ(now(), written);
    EXPECT_THAT(say("reverse write 1001"), HasSubstr("there is none"));
    EXPECT_EQ(now(), written);
}

// Stretches with no store into the word's page, or no such event on the cable, are not run again.
TEST_F(Breakpoints, InReverseFindWhatLiesBeyondQuietStretchesAndBeforeANewCourse) {
    BootSector guest;
    guest.pause(20'000);
    guest.set(030000, {0});  // It changes nothing, and is a write all the same.
    guest.set(0177020, {0});
    send_count(guest, 3);
    guest.halt();
    start({mirror_guest(), guest});
    say("machine 43");
    std::vector<std::pair<std::string_view, std::int64_t>> events{
        {"write 30000", 0}, {"write 177020", 0}, {"packet", 0}};
    for (auto& [event, time] : events) {
        say(fmt::format("break {}\ncontinue\ndelete all", event));
        time = now();
    }
    const auto expect_all_found = [&] {
        for (const auto& [event, time] : events) {
            say(fmt::format("goto present\nreverse {}", event));
            EXPECT_EQ(now(), time) << event;
        }
    };
    say("run 1500ms");
    expect_all_found();
    say("poke 3:0 1\nrun 1500ms");
    expect_all_found();

    say("goto present");
    debugger->execute_file(debugger::CommandFile(scratch.file("commands", "reverse write 3:7000")));
    Cycle earliest_run = debugger->now();
    while (debugger->advance_towards(never)) earliest_run = std::min(earliest_run, debugger->now());
    EXPECT_LT(debugger->now() - earliest_run, std::chrono::milliseconds{500});
}

TEST_F(Breakpoints, ThatTraceWriteEachEventOnceUpToTheLimitAndOverwriteOnlyTraces) {
    start({mirror_guest()});
    const std::string path = scratch / "a trace";
    say(fmt::format("run 150ms\ntrace \"{}\" 20 nova\nstep 3 nova\nstep 2", path));
    EXPECT_THAT(say("run 9000"), HasSubstr("has 20 of at most 20 lines"));
    const std::string text = read_file(path, mebibyte);
    const std::vector<std::string_view> lines = split(text, '\n');
    ASSERT_EQ(lines.size(), 22U);
    const auto instruction = [&](std::size_t line) { return lines[line].substr(lines[line].find(" C ")); };
    for (std::size_t line = 1; line <= 11; ++line) EXPECT_EQ(instruction(line), instruction(line + 9));

    EXPECT_THAT(say(fmt::format("trace \"{}\" micro", path)), HasSubstr("trace 2"));
    EXPECT_THAT(say(fmt::format("trace \"{}\" micro", (scratch / "0.dsk").string())), HasSubstr("other than a trace"));
}

}  // namespace
}  // namespace alto::test
