#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "tests/emulator/run_command/run_fixture.hpp"

namespace alto::test {
namespace {

struct DebugCommand : RunFixture {
    DebugCommand() {
        make_pack("w.dsk", writer_guest());
        make_pack("t.dsk", talker_guest(1, 60));
        scratch.file("lab.toml", R"(machine = [{image = "w.dsk"}, {image = "t.dsk", count = 2}])");
    }

    Outcome debug(std::string_view commands) const {
        scratch.file("commands", commands);
        return run_alto({"debug", "lab.toml", "--headless", "--discard-writes", "--commands", "commands", "--report",
                         "debug.json"});
    }
};

TEST_F(DebugCommand, GoingBackReportsWhatAShorterRunDoes) {
    const Outcome outcome = debug("run 2000000\nback 824000\nquit\nrun 1\n");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("cycle 1176000 (824000 ago)"));
    run("lab.toml --discard-writes --seconds 0.2");
    EXPECT_EQ(nlohmann::json::parse(bytes_in("debug.json"))["machines"], report["machines"]);
}

TEST_F(DebugCommand, EndsAtAMistakeNamingItsLineAndStillWritesItsFiles) {
    const Outcome outcome = debug("run 10\n\nexpect cycle == 0\nrun 10\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "alto: commands:3: expect: cycle == 0 is false at cycle 10\n");
    EXPECT_EQ(nlohmann::json::parse(bytes_in("debug.json"))["cycles"], 10);
}

TEST_F(DebugCommand, WithNoFileReadsStandardInputWithAnyLineEnds) {
    const Outcome outcome =
        Process(
            {"sh", "-c", R"(printf 'run 3\r\nrun 2\rrun 4\nprint cycle' | "$0" debug w.dsk --headless)", alto_binary()})
            .wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::EndsWith("000011 (9.)\n"));
}

TEST_F(DebugCommand, AtATerminalKeepsLinesTypedAheadAndOutlivesControlC) {
    const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY));
    ASSERT_EQ(unlockpt(terminal.number()), 0);
    const auto type = [&](std::string_view text) { EXPECT_GT(write(terminal.number(), text.data(), text.size()), 0); };
    Process alto({"sh", "-c", R"(exec "$0" debug w.dsk --headless --discard-writes --speed 1 < "$1")", alto_binary(),
                  ptsname(terminal.number())});
    type("run 50ms\nbreak micro Boot+1 log\ngoto start\ncontinue\n");
    ASSERT_TRUE(eventually([&] { return alto.out_so_far().find("task 00") != std::string::npos; }));
    alto.signal(SIGINT);
    type("print 5\nquit\n");
    const Outcome outcome = alto.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("cycle 294000,"), HasSubstr("000005 (5.)")));
}

}  // namespace
}  // namespace alto::test
