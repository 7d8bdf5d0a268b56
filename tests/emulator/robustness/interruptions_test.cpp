#include <sched.h>
#include <sys/mount.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "emulator/media/file_system_check.hpp"
#include "emulator/media/pack_image.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/emulator/robustness/workroom.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

// Three commands that change files under `disk`. Each check is told whether the command said that it had succeeded.
struct Interruptions : Workroom {
    Interruptions() {
        std::filesystem::create_directory("disk");
        setenv("XDG_DATA_HOME", (scratch / "disk").c_str(), 1);
    }

    struct Job {
        std::function<std::string()> next_line;
        std::function<void(bool succeeded)> check;
    };

    Job putting() {
        alto("pack new disk/p.dsk");
        scratch.file("File", stored_);
        alto("pack put disk/p.dsk File");
        const auto next_line = [this] {
            ++round_;
            scratch.file("File", media::random_bytes(30'000 + round_ % 3 * 1000, round_));
            return "pack put disk/p.dsk File";
        };
        return {next_line, [this](bool succeeded) {
                    const media::FileSystem files(media::read_pack("disk/p.dsk"), "pack");
                    EXPECT_THAT(check(files).damage, testing::IsEmpty());
                    expect_old_or_new(files.read("File"), bytes_in("File"), succeeded);
                }};
    }

    Job saving() {
        const auto line = [](unsigned round, std::string_view to) {
            return fmt::format("{} trek --seed {} --save-state {}", instant_run, round % 2, to);
        };
        alto(line(0, "0"));
        alto(line(1, "1"));
        stored_ = bytes_in("0");
        scratch.file("disk/state", stored_);
        return {[this, line] { return line(round_ = stored_ == bytes_in("0") ? 1 : 0, "disk/state"); },
                [this](bool succeeded) {
                    expect_old_or_new(bytes_in("disk/state"), bytes_in(std::to_string(round_)), succeeded);
                }};
    }

    // The guest adds one to a word of its pack at every turn of the disk.
    Job guest_writing() {
        scratch.file("disk/p.dsk", media::encode_pack(writer_guest().pack()));
        return {[] { return "run --headless disk/p.dsk --seconds 0.5"; },
                [this](bool succeeded) {
                    const media::Pack pack = media::read_pack("disk/p.dsk");
                    media::Pack expected = writer_guest().pack();
                    media::Sector sector = expected.sector(written_sector);
                    sector.data[1] = pack.sector(written_sector).data[1];
                    expected.write(written_sector, sector);
                    EXPECT_EQ(pack, expected);
                    EXPECT_GE(sector.data[1], count_ + (succeeded ? 8 : 0));
                    count_ = sector.data[1];
                }};
    }

    // strace kills it as it makes the first, second and later calls of each kind that changes a disk.
    void kill_at_every_step(const Job& job) const {
        int kills = 0;
        do {
            for (const char* call : {"write", "pwrite64", "fsync", "fdatasync", "linkat", "/^rename", "/^unlink"}) {
                for (int turn = 1; !HasFailure(); turn += soaking() ? 1 : 2 * turn) {
                    const Outcome outcome =
                        attempt(job.next_line(), {"strace", "-f", "-o/dev/null", fmt::format("--trace={}", call),
                                                  fmt::format("--inject={}:signal=KILL:when={}", call, turn)});
                    SCOPED_TRACE(fmt::format("{} {}: {}", call, turn, outcome.err));
                    job.check(outcome.status == 0);
                    if (outcome.status == 0) break;
                    ASSERT_EQ(outcome.status, 128 + SIGKILL);
                    ++kills;
                }
            }
            ASSERT_GE(kills, 4);
        } while (soaking() && kills < 200 && !HasFailure());
        RecordProperty("kills", kills);
    }

    // A file system of its own, which only this process and its children see.
    static void mount_small_disk() {
        ASSERT_EQ(unshare(CLONE_NEWNS), 0) << "mounting needs root";
        ASSERT_EQ(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), 0);
        ASSERT_EQ(mount("small", "disk", "tmpfs", 0, "size=12m"), 0);
    }
    void TearDown() override { umount2("disk", MNT_DETACH); }

    static void leave_room(std::size_t bytes) {
        std::ofstream("disk/filler", std::ios::app) << std::string(std::filesystem::space("disk").free, 'x');
        std::filesystem::resize_file("disk/filler", std::filesystem::file_size("disk/filler") - bytes);
    }

    // With more room each time, until it succeeds.
    void fill_the_disk(const Job& job) const {
        for (std::size_t room = 0; !HasFailure(); room += 4096 + (soaking() ? 0 : room)) {
            leave_room(room);
            const Outcome outcome = attempt(job.next_line());
            job.check(outcome.status == 0);
            if (outcome.status == 0 && room > 0) return;
            EXPECT_THAT(outcome.err, HasSubstr("No space left"));
        }
    }

    static std::vector<std::string> names_on_disk() {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator("disk")) names.push_back(entry.path().filename());
        return names;
    }

private:
    void expect_old_or_new(const std::string& found, const std::string& fresh, bool succeeded) {
        EXPECT_TRUE(found == fresh || (found == stored_ && !succeeded));
        stored_ = found;
    }

    std::string stored_ = "At first";
    unsigned round_ = 0;
    int count_ = 0;
};

TEST_F(Interruptions, SoakAKilledPutLeavesTheOldFileOrTheNew) { kill_at_every_step(putting()); }

TEST_F(Interruptions, SoakAKilledSaveLeavesTheOldStateOrTheNew) { kill_at_every_step(saving()); }

TEST_F(Interruptions, SoakAKilledGuestsPackIsWholeAndNeverGoesBack) { kill_at_every_step(guest_writing()); }

TEST_F(Interruptions, ASaveKilledWhileWritingLeavesNoDraft) {
    attempt(saving().next_line(), {"strace", "-o/dev/null", "--inject=fsync:signal=KILL"});
    EXPECT_THAT(names_on_disk(), testing::ElementsAre("state"));
}

TEST_F(Interruptions, SoakAPutOnAFullDiskHappensWholeOrNotAtAll) {
    ASSERT_NO_FATAL_FAILURE(mount_small_disk());
    fill_the_disk(putting());
}

TEST_F(Interruptions, SoakASaveOnAFullDiskKeepsTheOldState) {
    ASSERT_NO_FATAL_FAILURE(mount_small_disk());
    fill_the_disk(saving());
    EXPECT_THAT(names_on_disk(), testing::UnorderedElementsAre("state", "filler"));
}

TEST_F(Interruptions, AGuestOnAFullDiskPausesAndThenLosesNoWrite) {
    ASSERT_NO_FATAL_FAILURE(mount_small_disk());
    const Job job = guest_writing();
    scratch.file("twin.dsk", bytes_in("disk/p.dsk"));
    for (const std::size_t room : {0, 4096, 8192}) {
        leave_room(room);
        Process machine(command(job.next_line()));
        for (int wait = 0; wait < 6000 && machine.err_so_far().empty(); ++wait)
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        EXPECT_THAT(machine.err_so_far(), HasSubstr("No space left"));
        job.check(false);
        std::filesystem::remove("disk/filler");
        EXPECT_EQ(machine.wait().status, 0);
        alto("run --headless twin.dsk --seconds 0.5");
        EXPECT_EQ(media::read_pack("disk/p.dsk"), media::read_pack("twin.dsk"));
    }
}

}  // namespace
}  // namespace alto::test
