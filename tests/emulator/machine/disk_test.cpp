#include <numeric>

#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

using media::DriveKind;
using media::Pack;

constexpr Task sector_task = Task::disk_sector;
constexpr Task word_task = Task::disk_word;

constexpr Word disk_address(unsigned cylinder, unsigned head = 0, unsigned sector = 0, unsigned unit = 0) {
    return word(sector << 12 | cylinder << 3 | head << 2 | unit << 1);
}

Pack pack_with_counting_sector(media::SectorIndex index, DriveKind kind = DriveKind::diablo31) {
    Pack pack(kind);
    media::Sector sector = pack.sector(index);
    std::iota(sector.label.begin(), sector.label.end(), 0100);
    std::iota(sector.data.begin(), sector.data.end(), 01000);
    pack.write(index, sector);
    return pack;
}

struct DiskFunctions : testing::Test, MicrocodeRig {
    DiskFunctions() { insert(0, pack_with_counting_sector({})); }

    void insert(unsigned unit, std::optional<Pack> pack) { machine.disk.drives().change_pack(unit, std::move(pack)); }
    void act(std::string_view statements) { execute(statements, sector_task); }
    unsigned test(std::string_view function) { return branch(function, sector_task); }
    Word flags() { return read("KSTAT", sector_task) & 0357; }  // Without the sector, and without `late`.

    // Returns the cycle of the strobe.
    std::int64_t seek(Word address) {
        write("KDATA", address, sector_task);
        act("KADR_ 0; STROBE");
        return now() - 1;
    }

    void expect_seek_time(Word address, double milliseconds) {
        const std::int64_t arrival = seek(address) + std::lround(milliseconds * 5880);
        wait_until(arrival - 1);
        EXPECT_EQ(flags(), 0100) << milliseconds;
        EXPECT_EQ(flags(), 0) << milliseconds;
    }

    // Waits for the word task's wakeup, and answers it.
    std::int64_t next_word() {
        for (int waited = 0; !awake(word_task) && waited < 20'000; ++waited) wait(1);
        const std::int64_t woken = now();
        execute("BLOCK", word_task);
        return woken;
    }
};

TEST_F(DiskFunctions, ASectorOfThe31Takes19600CyclesAndThereAreTwelve) {
    for (int sector = 1; sector <= 12; ++sector) {
        act("BLOCK");
        wait_until(sector * 19'600 - 1);
        EXPECT_FALSE(awake(sector_task));
        wait(1);
        EXPECT_TRUE(awake(sector_task));
        EXPECT_EQ(read("KSTAT", sector_task), sector % 12 << 12 | 07400);
    }
}

TEST_F(DiskFunctions, ASectorOfThe44Takes12250Cycles) {
    insert(0, Pack(DriveKind::diablo44));
    wait_until(19'600 + 3 * 12'250 - 1);
    EXPECT_EQ(read("KSTAT", sector_task) >> 12, 3);
    EXPECT_EQ(read("KSTAT", sector_task) >> 12, 4);
}

TEST_F(DiskFunctions, ASectorTaskThatHasNotStartedIn505CyclesIsLateWhichIsFatalUntilCleared) {
    wait_until(504);
    EXPECT_EQ(read("KSTAT", sector_task), 07400);
    EXPECT_EQ(read("KSTAT", sector_task), 07420);
    EXPECT_EQ(test("NFER"), 0U);
    act("CLRSTAT");
    EXPECT_EQ(test("NFER"), 1U);
}

TEST_F(DiskFunctions, TheChecksumErrorIsLoadedInvertedAndOnlyClrstatClearsIt) {
    for (const auto& [bus, expected] : {std::pair(all_ones, 013), {1, 05}, {06, 06}}) {
        write("KSTAT", bus, sector_task);
        EXPECT_EQ(flags(), expected);
    }
    act("CLRSTAT");
    EXPECT_EQ(flags(), 02);
}

TEST_F(DiskFunctions, EachRecordHasItsOwnActionAndNumber) {
    write("KADR", 0030, sector_task);  // Read, check, write.
    for (const auto& [action, number] : {std::pair(0U, 0U), {2, 2}, {3, 3}, {0, 1}}) {
        EXPECT_EQ(std::pair(test("RWC"), test("RECNO")), std::pair(action, number));
        act("INCRECNO");
    }
    EXPECT_EQ(test("XFRDAT"), 1U);
    act("INCRECNO");
    write("KADR", 0302, sector_task);
    EXPECT_EQ(std::tuple(test("RWC"), test("RECNO"), test("XFRDAT")), std::tuple(3U, 0U, 0U));
}

TEST_F(DiskFunctions, WdinitSteersEveryBranchOfTheWordTaskUpToAndIncludingItsBlock) {
    act("KCOMM_ 44000");
    for (const char* function : {"INIT", "RWC", "RECNO", "XFRDAT", "SWRNRDY", "NFER", "STROBON", "INIT, BLOCK"}) {
        EXPECT_EQ(branch(function, word_task), 037U) << function;
    }
    EXPECT_EQ(branch("INIT", word_task), 0U);
    act("KCOMM_ 66000");
    EXPECT_EQ(branch("INIT", word_task), 037U);
    EXPECT_EQ(test("INIT"), 0U);
}

TEST_F(DiskFunctions, TheWordTaskWakesAtTheEndOfEachSlotUnlessInhibited) {
    act("BLOCK; KCOMM_ 44000");
    for (const int expected : {57, 113, 170, 226}) EXPECT_EQ(next_word(), expected);
    wait(100);
    act("KCOMM_ 66000");
    wait(100);
    EXPECT_FALSE(awake(word_task));
}

TEST_F(DiskFunctions, AfterASyncHuntARecordComesLastWordFirstAndThenItsChecksum) {
    act("BLOCK; KADR_ 0");
    wait_until(2200);  // Past the header.
    act("KCOMM_ 10000; KDATA_ 777");
    EXPECT_EQ(next_word(), 2710);  // The end of slot 47.
    for (Word expected = 0107; expected >= 0100; --expected, next_word()) EXPECT_EQ(read("KDATA", word_task), expected);
    EXPECT_EQ(read("KDATA", word_task), 0521);  // The label's words cancel out.
}

TEST_F(DiskFunctions, NothingIsReadWhileTheSectorTaskIsAwake) {
    machine.task_starts(sector_task);
    act("KCOMM_ 10000");
    wait_until(19'000);
    EXPECT_FALSE(awake(word_task));
}

TEST_F(DiskFunctions, SeeksOnThe31TakeFifteenMillisecondsAndMoreByTheRootOfTheDistance) {
    expect_seek_time(disk_address(1), 23.6);
    expect_seek_time(disk_address(17), 49.4);
    expect_seek_time(disk_address(16), 23.6);
    expect_seek_time(disk_address(100) | 1, 49.4);  // Restore.
    seek(disk_address(0));
    EXPECT_EQ(flags(), 0);
}

TEST_F(DiskFunctions, The44SeeksFasterAndHas406Cylinders) {
    insert(0, Pack(DriveKind::diablo44));
    expect_seek_time(disk_address(400), 68);
    seek(disk_address(405));
    EXPECT_EQ(flags(), 0100);
    seek(disk_address(406));
    EXPECT_EQ(flags() & 0200, 0200);
}

TEST_F(DiskFunctions, SeekingIsNotFatalAndTheStrobeLasts341Cycles) {
    act("BLOCK");
    wait_until(seek(disk_address(202)) + 340);
    EXPECT_EQ(test("STROBON"), 1U);
    EXPECT_EQ(std::tuple(test("STROBON"), test("SWRNRDY"), test("NFER")), std::tuple(0U, 1U, 1U));
    wait_until(19'600);
    EXPECT_TRUE(awake(sector_task));
}

TEST_F(DiskFunctions, Two31sHaveAnArmEachAndThe44HasOne) {
    for (const DriveKind kind : {DriveKind::diablo31, DriveKind::diablo44}) {
        insert(0, Pack(kind));
        insert(1, Pack(kind));
        seek(disk_address(kind == DriveKind::diablo31 ? 10 : 20));
        act("KDATA_ 2; KADR_ 0");
        EXPECT_EQ(flags(), kind == DriveKind::diablo31 ? 0 : 0100);
    }
}

TEST_F(DiskFunctions, ASeekFailsBeyondTheLastCylinderOrWithNoPack) {
    seek(disk_address(203));
    EXPECT_EQ(flags(), 0200);
    EXPECT_EQ(test("NFER"), 0U);
    seek(disk_address(1, 0, 0, 1));
    EXPECT_EQ(flags(), 0240);
    act("CLRSTAT");
    EXPECT_EQ(flags(), 040);
    EXPECT_EQ(std::pair(test("SWRNRDY"), test("NFER")), std::pair(1U, 0U));
}

// Commands, as a program gives them.
constexpr Word command_block = 01000;
constexpr Word header_buffer = 01020;
constexpr Word label_buffer = 01030;
constexpr Word data_buffer = 02000;

Word run_command(IdleAltoRig& rig, Word actions, Word address) {
    rig.store(command_block,
              {0, 0, word(044000 | actions), header_buffer, label_buffer, data_buffer, 0, 0, 0, address});
    rig.poke(0521, command_block);
    return rig.wait_for_status(command_block + 1);
}

TEST(DiskCommands, PostTheStatusWordsThatProgramsExpect) {
    for (const auto& [actions, address, status] : {std::tuple<Word, Word, Word>(0, disk_address(1, 1, 5), 07400),
                                                   {02, disk_address(100), 07500},
                                                   {0100, disk_address(0, 0, 3), 07402},
                                                   {0, disk_address(0, 0, 12), 07403},
                                                   {0, disk_address(0, 0, 0, 1), 07441},
                                                   {0, disk_address(300), 07601}}) {
        IdleAltoRig rig{Pack(DriveKind::diablo31)};
        rig.store(header_buffer, {7, 7});
        EXPECT_EQ(run_command(rig, actions, address) & 07777, status) << fmt::format("{:o}", status);
    }
}

TEST(DiskCommands, ReadAndWriteAllThreeRecordsAtTheLastCylinderOfEitherDrive) {
    for (const auto& [kind, unit] :
         {std::pair(DriveKind::diablo31, 0U), {DriveKind::diablo31, 1}, {DriveKind::diablo44, 1}}) {
        const unsigned cylinder = media::cylinder_count(kind) - 1;
        const media::SectorIndex from = media::sector_index(cylinder, 1, 11);
        const media::SectorIndex to = media::sector_index(cylinder, 0, 4);
        Pack expected = pack_with_counting_sector(from, kind);
        IdleAltoRig rig{Pack(kind)};
        rig.machine.disk.drives().change_pack(unit, expected);

        EXPECT_EQ(run_command(rig, 0, disk_address(cylinder, 1, 11, unit)), 07400);
        EXPECT_EQ(std::tuple(rig.peek(label_buffer + 1), rig.peek(data_buffer + 255)), std::tuple(0101, 01377));
        EXPECT_EQ(run_command(rig, 0250, disk_address(cylinder, 0, 4, unit)), 057400);

        expected.write(to, expected.sector(from));  // Its header too: headers are data.
        EXPECT_TRUE(rig.machine.disk.drives().pack(unit) == expected);
        EXPECT_TRUE(rig.outputs->sector_writes ==
                    (std::vector<SectorWrite>{{static_cast<std::uint8_t>(unit), to, expected.sector(to)}}));
    }
}

}  // namespace
}  // namespace alto::test
