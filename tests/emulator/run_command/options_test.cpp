#include <dlfcn.h>

#include <csignal>

#include "tests/emulator/run_command/run_fixture.hpp"
#include "tests/helpers/image.hpp"

namespace alto::test {
namespace {

struct RunOptions : RunFixture {
    RunOptions() { make_pack("mirror.dsk", mirror_guest()); }
};

std::array<Word, 4> top_row_of(const Image& screen) {
    std::array<Word, 4> words{};
    for (int x = 0; x < 64; ++x) words[x / 16] = word(words[x / 16] << 1 | (screen.black(x, 0) ? 1 : 0));
    return words;
}

TEST_F(RunOptions, TheReportGivesTheTimeAndEachMachineNumberedFromTheHost) {
    EXPECT_EQ(run("mirror.dsk --seconds 0.25 --machines 3 --host 345 --engine reference"), "");
    EXPECT_EQ(report["cycles"], 1'470'000);
    EXPECT_EQ(seconds(), 0.25);
    EXPECT_GT(report["cpu_seconds"], 0);
    std::vector<std::string> hosts;
    for (const auto& machine : report["machines"]) hosts.push_back(machine["host"]);
    EXPECT_THAT(hosts, testing::ElementsAre("345", "350", "351"));
}

TEST_F(RunOptions, TheSameCommandGivesTheSameHashAndAnyChangeAnother) {
    const auto hash_after = [&](std::string_view more) {
        run(fmt::format("mirror.dsk --discard-writes {}", more));
        return report["machines"][0]["state_hash"];
    };
    const auto first = hash_after("--seconds 0.2");
    EXPECT_EQ(hash_after("--seconds 0.2"), first);
    EXPECT_EQ(hash_after("--seconds 0.2 --speed 5"), first);
    EXPECT_EQ(hash_after("--seconds 0.2 --engine reference --threads 1"), first);
    EXPECT_NE(hash_after("--seconds 0.2000002"), first);
    EXPECT_NE(hash_after("--seconds 0.2 --model alto2-3k"), first);
}

TEST_F(RunOptions, AScriptsKeysAndMouseReachEveryMachinesScreenshot) {
    scratch.file("s",
                 "100ms KeyDown E\n- MouseDown Right\n- MouseMoveAbsolute 10,20\n- MouseMove 5,-3\n100ms Command quit");
    run("mirror.dsk --machines 2 --script s --screenshot shot.png");
    EXPECT_NEAR(seconds(), 0.2 + Seconds(lab::boot_stagger).count(), 1e-5);
    for (const char* name : {"shot.png", "shot-2.png"}) {
        const Image screen(name);
        EXPECT_EQ(std::pair(screen.width, screen.height), std::pair(606, 808));
        EXPECT_THAT(top_row_of(screen), testing::ElementsAre(0167777, 0177775, 15, 17));
    }
}

TEST_F(RunOptions, SpeedHoldsARunBack) {
    const auto start = std::chrono::steady_clock::now();
    run("mirror.dsk --seconds 0.15 --speed 0.5");
    EXPECT_GE(Seconds(std::chrono::steady_clock::now() - start).count(), 0.3);
}

TEST_F(RunOptions, ARecordingEndsWhereTheRunDid) {
    run("mirror.dsk --seconds 0.123 --record r.script");
    const auto recorded = report["machines"];
    run("mirror.dsk --script r.script");
    EXPECT_EQ(report["machines"], recorded);
}

TEST_F(RunOptions, BootKeysChooseADiskAddressAndAreLifted) {
    make_pack("other.dsk", mirror_guest().pack(media::sector_index(0, 1, 3)));
    scratch.file("s", "- Command set keyboard disk boot address 30004\n- Command start with keyboard disk boot");
    for (const char* how : {"--boot disk:30004", "--script s"}) {
        const std::vector<lab::Seat> seats = seats_after(fmt::format("other.dsk --seconds 0.2 {}", how));
        EXPECT_EQ(seats[0].machine().peek(location(guest_log)), word(~030004)) << how;
        EXPECT_EQ(seats[0].machine().peek(location(0177034)), all_ones) << how;
    }
}

TEST_F(RunOptions, ANetworkBootHoldsBackspaceAndTheFilesNumberAndSaysWhenNobodyAnswers) {
    EXPECT_THAT(run("mirror.dsk --boot net:10 --seconds 10 --save-state s"), HasSubstr("no server has answered"));
    const lab::SavedState state = lab::read_saved_state("s");
    EXPECT_TRUE(state.seats[0].machine().switches.down(Key::bs) && state.seats[0].machine().switches.down(Key::quote));
}

TEST_F(RunOptions, AHintExplainsABlankScreenWithinTenSeconds) {
    make_pack("empty.dsk", media::Pack(media::DriveKind::diablo31));
    BootSector stuck;
    stuck.halt();
    make_pack("stuck.dsk", stuck);
    EXPECT_EQ(std::ranges::count(run("--seconds 0.1 --machines 3"), '\n'), 1) << "one line for all";
    EXPECT_THAT(run("--seconds 0.1"), HasSubstr("machine 42 has no bootable pack in drive 0"));
    EXPECT_THAT(run("empty.dsk --seconds 0.1"), HasSubstr("not bootable"));
    EXPECT_THAT(run("stuck.dsk --seconds 10"), HasSubstr("may not be bootable"));
}

TEST_F(RunOptions, AProgramOfOursThatOpensNoScreenGetsNoHint) {
    ASSERT_EQ(run_alto({"cc", scratch.file("dark.c", "int main(void) { for (;;); }"), "-o", "dark.dsk"}).status, 0);
    EXPECT_EQ(run("dark.dsk --seconds 9"), "");
}

TEST_F(RunOptions, TheHintLooksAtTheSectorThatTheBootKeysChose) {
    make_pack("far.dsk", mirror_guest().pack(media::sector_index(100, 0, 0)));
    EXPECT_EQ(run("far.dsk --boot disk:1440 --seconds 0.5"), "");
    EXPECT_THAT(run("mirror.dsk --boot disk:1440 --seconds 0.5"), HasSubstr("not bootable"));
    EXPECT_THAT(run("mirror.dsk --boot disk:177770 --seconds 0.5"), HasSubstr("not bootable"));
}

TEST_F(RunOptions, WaitLastsUntilTheGuestCallsAndTheGuestCanQuit) {
    BootSector guest;
    guest.light_screen();
    for (const Word call : {Word{020000}, Word{040000}}) {
        guest.pause(50'000);
        guest.start_io(call);
    }
    guest.halt();
    make_pack("caller.dsk", guest);
    const auto seconds_with = [&](std::string_view script) {
        scratch.file("s", script);
        run("caller.dsk --script s --seconds 2");
        return seconds();
    };
    const double woken = seconds_with("- Wait\n- Command quit");
    EXPECT_GT(woken, 0.1);
    EXPECT_NEAR(seconds_with("- Wait\n10ms Command quit"), woken + 0.01, 1e-9);
    EXPECT_NEAR(seconds_with("- Wait\n- Wait"), 2 * woken, 0.1);
    EXPECT_EQ(seconds_with("# Nothing is playing, so the calls do nothing."), 2);
}

TEST_F(RunOptions, AScriptStopsStartsAndRewiresAMachine) {
    scratch.file("s", "100ms Command stop\n300ms Command start\n- Command set ethernet address 7\n100ms Command quit");
    const std::vector<lab::Seat> seats = seats_after("mirror.dsk --script s");
    EXPECT_EQ(seconds(), 0.5);
    EXPECT_EQ(cycle_number(seats[0].machine().now), 1'176'000);
    EXPECT_EQ(report["machines"][0]["host"], "7");
}

TEST_F(RunOptions, WrongUsageIsStatusTwoWithOneLine) {
    scratch.file("lab.toml", "[[machine]]");
    for (const char* line :
         {"--nonsense", "--model alto3", "--machines 0", "--machines 251", "--host 8", "--host 377", "--boot tape",
          "--engine steam", "--threads 0", "--speed 0", "--seconds -1", "a.dsk b.dsk c.dsk", "lab.toml --machines 2",
          "lab.toml mirror.dsk", "mirror.dsk --screenshot mirror.dsk"}) {
        const Outcome outcome = attempt(line);
        EXPECT_EQ(outcome.status, 2) << line;
        EXPECT_THAT(outcome.err, testing::MatchesRegex("alto: [^\n]+\n")) << line;
    }
}

TEST_F(RunOptions, AnOutputWhoseFileWasForgottenReplacesNothingThatRuns) {
    scratch.file("lab.toml", "[[machine]]");
    scratch.file("game.boot", "program");
    std::filesystem::copy("mirror.dsk", "pack-with-no-ending");
    for (const char* name : {"mirror.dsk", "pack-with-no-ending", "lab.toml", "game.boot"}) {
        const std::string before = bytes_in(name);
        for (const char* option : {"screenshot", "save-state", "report", "record", "capture", "capture-ethernet"}) {
            EXPECT_THAT(attempt(fmt::format("--seconds 0 --{} {}", option, name)).err, HasSubstr("would be lost"));
        }
        EXPECT_TRUE(bytes_in(name) == before) << name;
    }
}

// With no pack, there is a hint to print.
TEST_F(RunOptions, FilesAreWrittenThoughMessagesHaveNowhereToGo) {
    const std::string closed_pipe = "exec 2> >(:); wait $!";
    for (const std::string& setup : {closed_pipe, std::string("exec 2>/dev/full")}) {
        std::filesystem::remove("s");
        Process running(command("--seconds 0.1 --save-state s", {"bash", "-c", setup + R"(; exec "$@")", "bash"}));
        EXPECT_EQ(running.wait().status, 0) << setup;
        EXPECT_TRUE(std::filesystem::exists("s")) << setup;
    }
}

TEST_F(RunOptions, WithoutLibpcapAllRunsButWhatNeedsItAndThatIsNamed) {
    Dl_info library{};
    ASSERT_NE(dladdr(reinterpret_cast<void*>(&pcap_create), &library), 0);
    const Path hidden = scratch.file("lib" / Path(library.dli_fname).filename(), "").parent_path();
    const auto without = [&](std::string_view more) {
        const Arguments hiding{"env", "LD_LIBRARY_PATH=" + hidden.string()};
        return Process(command(fmt::format("mirror.dsk --seconds 0.1 {}", more), hiding)).wait();
    };
    EXPECT_EQ(without("").status, 0);
    for (const char* needy : {"--net pcap:absent0", "--capture c.pcap", "--capture-ethernet c.pcap"}) {
        const Outcome outcome = without(needy);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::MatchesRegex("alto: [^\n]*libpcap is not installed[^\n]* are off[^\n]*\n"));
    }
}

TEST_F(RunOptions, AFailedJobIsStatusOneWithOneLineThatNamesTheCauseBeforeAnythingRuns) {
    scratch.file("bad.script", "- Type fine\n\n5ms KeyDown Nope\n");
    scratch.file("bad.toml", "[[machine]]\nimage = 'mirror.dsk'\nhots = 5\n");
    for (const auto& [line, cause] : {std::pair("absent.dsk", "absent.dsk"),
                                      {"bad.script", "bad.script"},
                                      {"mirror.dsk --script bad.script", "bad.script:3: 'Nope'"},
                                      {"bad.toml", "bad.toml:3: 'hots'"},
                                      {"--settings bad.toml", "bad.toml:"},
                                      {"--model alto1", "--roms"},
                                      {"--roms nowhere", "nowhere"},
                                      {"--load-state mirror.dsk", "not a saved state"},
                                      {"--screenshot no/folder.png", "no/folder.png: cannot write"}}) {
        const Outcome outcome = attempt(fmt::format("{} --seconds 1 --report r.json", line));
        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
        EXPECT_FALSE(std::filesystem::exists("r.json")) << line;
    }
}

TEST_F(RunOptions, AnInterruptEndsTheRunAndWritesItsFiles) {
    Process running(command("--speed 1 --report r.json"));
    ASSERT_TRUE(eventually([&] { return !running.err_so_far().empty(); }));
    running.signal(SIGINT);
    EXPECT_EQ(running.wait().status, 0);
    EXPECT_THAT(bytes_in("r.json"), HasSubstr("state_hash"));
}

TEST_F(RunOptions, ProgressShowsOnATerminalOnly) {
    setenv("ALTO", alto_binary().c_str(), 1);
    const std::string line = "mirror.dsk --seconds 1 --speed 1";
    Process on_terminal(
        {"script", "--quiet", "--return", "--command", "\"$ALTO\" run --headless " + line, "/dev/null"});
    EXPECT_EQ(run(line), "");
    EXPECT_THAT(on_terminal.wait().out, HasSubstr(" of 1 emulated seconds, "));
}

TEST_F(RunOptions, NoSocketIsOpened) {
    make_pack("talker.dsk", talker_guest());
    Process traced(command("talker.dsk --machines 2 --seconds 0.2 --capture c.pcap",
                           {"strace", "-f", "-qq", "-e", "trace=%network,execve", "-o", "calls"}));
    ASSERT_EQ(traced.wait().status, 0);
    EXPECT_THAT(bytes_in("calls"), testing::AllOf(HasSubstr("execve("), testing::Not(HasSubstr("socket("))));
}

TEST_F(RunOptions, BenchTimesEachWorkloadInAFolder) {
    make_pack("packs/writer.dsk", writer_guest());
    const std::string before = bytes_in("packs/writer.dsk");
    for (const Path name : {"workloads/one", "workloads/two"}) {
        scratch.file(name / "case.txt", "disk0: writer.dsk\n");
        scratch.file(name / "input.script", "300ms Command quit\n");
    }
    const Outcome outcome = run_alto({"bench", ".", "--machines", "2"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\none +2 +0.3 .*\ntwo +2 +0.3 "));
    EXPECT_TRUE(bytes_in("packs/writer.dsk") == before);
    EXPECT_EQ(run_alto({"bench", "packs"}).status, 1);
    EXPECT_EQ(run_alto({"bench", ".", "--machines", "0"}).status, 2);
}

}  // namespace
}  // namespace alto::test
