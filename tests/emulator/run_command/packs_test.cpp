#include <sys/resource.h>

#include <csignal>

#include "tests/emulator/run_command/run_fixture.hpp"

namespace alto::test {
namespace {

Word count_on(const std::optional<media::Pack>& pack) { return pack.value().sector(written_sector).data[1]; }
Word count_in(const Path& file) { return count_on(media::read_pack(file)); }

std::vector<Path> kept_in(const char* folder) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data_folder() / folder)) {
        if (entry.path().extension() == ".dsk") files.push_back(entry.path());
    }
    return files;
}

struct GuestWrites : RunFixture {
    GuestWrites() { make_pack("w.dsk", writer_guest()); }
};

TEST_F(GuestWrites, ReachTheImageAndAnUntouchedCopyIsKept) {
    run("w.dsk --seconds 0.5");
    const Word first = count_in("w.dsk");
    EXPECT_NEAR(first, 10, 2);  // One a revolution.
    run("w.dsk --seconds 0.5");
    EXPECT_EQ(count_in("w.dsk"), 2 * first);
    ASSERT_EQ(kept_in("originals").size(), 1U);
    EXPECT_EQ(count_in(kept_in("originals")[0]), 0);
}

TEST_F(GuestWrites, AreSeenByTheGuestButLeaveNoFileWhenDiscarded) {
    const std::vector<lab::Seat> seats = seats_after("w.dsk --seconds 0.5");
    EXPECT_GT(count_on(seats[0].machine().disk.drives().pack(0)), 0);
    EXPECT_EQ(count_in("w.dsk"), 0);
    EXPECT_FALSE(std::filesystem::exists(data_folder()));
}

TEST_F(GuestWrites, SurviveAKill) {
    Process running(command("w.dsk --speed 2"));
    Word seen = 0;
    ASSERT_TRUE(eventually([&] { return (seen = count_in("w.dsk")) >= 5; }));
    running.signal(SIGKILL);
    EXPECT_EQ(running.wait().status, 128 + SIGKILL);
    const Word left = count_in("w.dsk");
    EXPECT_GE(left, seen);
    run("w.dsk --seconds 0.2");
    EXPECT_GT(count_in("w.dsk"), left);
    EXPECT_FALSE(std::filesystem::exists("w.dsk.journal"));
}

TEST_F(GuestWrites, OfASecondMachineGoToAWorkingCopyThatIsFoundAgain) {
    const std::string notices = run("w.dsk --machines 2 --seconds 0.5");
    ASSERT_EQ(kept_in("working-copies").size(), 1U);
    const Path copy = kept_in("working-copies")[0];
    EXPECT_THAT(notices, HasSubstr(copy.string()));
    const Word first = count_in(copy);
    EXPECT_GT(first, 0);
    run("w.dsk --machines 2 --seconds 0.5");
    EXPECT_EQ(kept_in("working-copies").size(), 1U);
    EXPECT_EQ(count_in(copy), 2 * first);
}

TEST_F(GuestWrites, ThatTheHostRefusesPauseTheMachineUntilThereIsRoom) {
    Process running(command("w.dsk --seconds 0.5", {"prlimit", "--fsize=4096:unlimited"}));
    ASSERT_TRUE(eventually([&] { return running.err_so_far().find("paused: ") != std::string::npos; }));
    const rlimit room{RLIM_INFINITY, RLIM_INFINITY};
    ASSERT_EQ(prlimit(running.id(), RLIMIT_FSIZE, &room, nullptr), 0);
    const Outcome outcome = running.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("File too large"), HasSubstr("going on")));
    EXPECT_NEAR(count_in("w.dsk"), 10, 2);
}

TEST_F(GuestWrites, AreUndoneByQuitWithoutSaving) {
    run("w.dsk --seconds 0.3");
    const std::string before = bytes_in("w.dsk");
    scratch.file("s", "500ms Command Quit Without Saving");
    run("w.dsk --script s");
    EXPECT_TRUE(bytes_in("w.dsk") == before);
}

TEST_F(GuestWrites, FollowThePackThatAScriptLoads) {
    make_pack("second.dsk", writer_guest());
    scratch.file("s",
                 "300ms Command unload disk 0\n- Command load disk 0 second.dsk\n- Command reset\n600ms Command quit");
    run("w.dsk --script s");
    EXPECT_NEAR(count_in("w.dsk"), 5, 2);
    EXPECT_NEAR(count_in("second.dsk"), 12, 2);
}

TEST_F(GuestWrites, StayWithAPackThatIsTakenOutAndPutBackEvenWhenDiscarded) {
    scratch.file("s", "300ms Command unload disk 0\n- Command load disk 0 w.dsk\n- Command reset\n300ms Command quit");
    run("w.dsk --script s --discard-writes");
    const auto discarded = report["machines"];
    run("w.dsk --script s");
    EXPECT_EQ(report["machines"], discarded);
}

TEST_F(GuestWrites, NewDiskMakesAPackAndNeverOverwrites) {
    scratch.file("s", "300ms Command new disk 0 new.dsk44\n300ms Command quit");
    run("w.dsk --script s");
    EXPECT_EQ(media::read_pack("new.dsk44").kind(), media::DriveKind::diablo44);
    const std::string made = bytes_in("new.dsk44");
    EXPECT_GT(count_in("new.dsk44"), 0);
    const Outcome again = attempt("w.dsk --script s");
    EXPECT_EQ(again.status, 1);
    EXPECT_THAT(again.err, HasSubstr("s:1: new.dsk44 already exists"));
    EXPECT_TRUE(bytes_in("new.dsk44") == made);
}

TEST_F(GuestWrites, AfterALoadedStateGoOnInTheImageIfItHasNotChanged) {
    run("w.dsk --seconds 0.3 --save-state s");
    const Word saved = count_in("w.dsk");
    run("--load-state s --seconds 0.3");
    EXPECT_GT(count_in("w.dsk"), saved);
}

TEST_F(GuestWrites, AfterALoadedStateNeverOverwriteANewerPack) {
    run("w.dsk --seconds 0.3 --save-state s");
    run("w.dsk --seconds 0.6");
    const std::string newer = bytes_in("w.dsk");
    EXPECT_THAT(run("--load-state s --seconds 0.3"), HasSubstr("working-copies"));
    EXPECT_TRUE(bytes_in("w.dsk") == newer);
}

}  // namespace
}  // namespace alto::test
