#include "tests/emulator/run_command/run_fixture.hpp"

namespace alto::test {
namespace {

struct Resuming : RunFixture {
    void run_cycles(std::string_view line, std::int64_t cycles, std::string_view output) {
        run(fmt::format("{} --discard-writes --seconds {:.9f} {}", line, Seconds(Cycles{cycles}).count(), output));
    }

    // Stops at each of the cuts, and compares the end with that of one unbroken run.
    void expect_same_end(std::string_view start, std::string_view again, std::initializer_list<std::int64_t> cuts,
                         std::int64_t end) {
        run_cycles(start, end, "--screenshot whole.png");
        const auto unbroken = report;
        std::int64_t reached = 0;
        for (const std::int64_t cut : cuts) {
            run_cycles(reached == 0 ? start : again, cut - reached, "--save-state state");
            reached = cut;
        }
        run_cycles(again, end - reached, "--screenshot cut.png");
        EXPECT_EQ(report["cycles"], unbroken["cycles"]);
        EXPECT_EQ(report["machines"], unbroken["machines"]);
        EXPECT_TRUE(bytes_in("cut.png") == bytes_in("whole.png"));
    }
};

TEST_F(Resuming, InTheMiddleOfDiskTransfersChangesNothing) {
    make_pack("w.dsk", writer_guest());
    const std::int64_t sector = 19'600;
    const std::int64_t a_write = (5 * 12 + 5) * sector;
    expect_same_end("w.dsk", "--load-state state", {12 * sector + 9000, a_write + 9001, a_write + sector - 1},
                    2'000'000);
}

TEST_F(Resuming, InTheMiddleOfFramesOnASoundOrAFaultyCableChangesNothing) {
    make_pack("t.dsk", talker_guest(1, 200));
    make_pack("l.dsk", listener_guest());
    for (const char* cable : {"", "[cable]\nloss = 0.2\ndelay = 0.002\njitter = 0.003\nreorder = 0.2"}) {
        scratch.file(
            "lab.toml",
            std::string("machine = [{image = 't.dsk', count = 3}, {image = 'l.dsk', start = 0.01}]\n") + cable);
        expect_same_end("lab.toml", "--load-state state", {20'000, 500'001, 503'333}, 900'000);
        EXPECT_GT(count(0, "collisions"), 0);
        EXPECT_GT(count(3, "frames_received"), 10);
    }
}

TEST_F(Resuming, InTheMiddleOfAScriptChangesNothingWhetherOrNotItIsGivenAgain) {
    make_pack("m.dsk", mirror_guest());
    scratch.file("s", "50ms Type ek\n- MouseMove 900,900\n- KeyDown V\n200ms Command quit");
    for (const char* again : {"--load-state state", "m.dsk --machines 2 --script s --load-state state"}) {
        expect_same_end("m.dsk --machines 2 --script s", again, {400'000, 1'600'000}, 5'000'000);
        EXPECT_LT(seconds(), 0.5);
    }
}

TEST_F(Resuming, WithAnotherScriptStartsItThen) {
    scratch.file("s", "100ms Command quit");
    scratch.file("other", "50ms Command quit");
    run("--script s --save-state state");
    run("--load-state state --script other");
    EXPECT_EQ(seconds(), 0.15);
}

TEST_F(Resuming, RefusesOptionsThatAskForOtherMachines) {
    run("--seconds 0 --save-state state");
    for (const char* option : {"--machines 2", "--model alto2-3k", "--host 5"}) {
        EXPECT_EQ(attempt(fmt::format("--load-state state --seconds 0 {}", option)).status, 2) << option;
    }
}

}  // namespace
}  // namespace alto::test
