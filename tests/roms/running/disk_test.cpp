#include "emulator/engine/reference.hpp"
#include "tests/roms/running/devices.hpp"

namespace alto::test {
namespace {

using namespace disk_command;

constexpr Cycles sector_time{19600};
constexpr media::SectorIndex some_sector = media::sector_index(2, 1, 5);
constexpr Word some_address = media::real_address(some_sector);

struct DiskRig : Rig {
    explicit DiskRig(Rom rom) : Rig(rom) { machine.disk.drives().change_pack(0, pack); }

    const media::Sector& on_disk(media::SectorIndex index) const {
        return machine.disk.drives().pack(0)->sector(index);
    }

    Dice dice{4};
    media::Pack pack = random_pack(dice);
    DiskJob job{0};
};

ON_BOTH_ROMS(DiskTasks);

TEST_P(DiskTasks, ReadASectorAndPostItsStatus) {
    DiskRig rig(GetParam());
    rig.job.prepare(rig, read_all, some_address);
    rig.job.run(rig);
    EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(some_sector));
    EXPECT_EQ(rig.peek(rig.job.block + 1), 6 << 12 | disk_good);
    EXPECT_EQ(rig.peek(0522, 2), (std::vector<Word>{6 << 12 | disk_good, some_address}));
    EXPECT_EQ(rig.peek(rig.job.data() + 256), 0);
    EXPECT_EQ(rig.take_requests(), disk_succeeded);
}

TEST_P(DiskTasks, WriteFromAnyRecordOn) {
    for (const Word command : {write_all, check_write_write, check_check_write, Word{044374}}) {
        DiskRig rig(GetParam());
        media::Sector sector = random_sector(rig.dice, some_sector);
        if (command == check_check_write) sector.label = rig.pack.sector(some_sector).label;
        if (command == write_all) sector.header[0] = 0123;
        rig.job.prepare(rig, command, some_address, sector);
        rig.job.run(rig);
        EXPECT_EQ(rig.job.status(rig), disk_good);
        EXPECT_EQ(rig.on_disk(some_sector), sector);
    }
}

// Images keep no gaps, but a real pack does. A word is fetched in the slot before its own.
TEST_P(DiskTasks, RecordsAreWrittenWhereTheStandardFormatHasThem) {
    const std::array last_words{std::pair{013, 34}, std::pair{023, 47}, std::pair{0423, 66}};
    const std::array commands{write_all, check_write_write, check_check_write};
    for (std::size_t first = 0; first < 3; ++first) {
        DiskRig rig(GetParam());
        rig.job.prepare(rig, commands.at(first), 3 << 12, rig.pack.sector(media::SectorIndex{3}));
        rig.run(line_time);
        rig.poke(0521, {rig.job.block});
        rig.run(3 * sector_time);
        Machine& machine = rig.machine;
        for (std::size_t record = first; record < 3; ++record) {
            const auto [offset, slot] = last_words.at(record);
            while (machine.reference.place != location(word(rig.job.block + offset))) {
                ASSERT_EQ(machine.disk.drives().sector(), 3);
                run_reference(machine, rig.outputs, machine.now + Cycles{1});
            }
            EXPECT_NEAR(machine.disk.drives().slot_at(machine.now) + 1, slot, 1) << record;
        }
    }
}

TEST_P(DiskTasks, ACheckFillsInZeros) {
    DiskRig rig(GetParam());
    media::Sector sector = rig.pack.sector(some_sector);
    sector.label[0] = sector.label[3] = sector.label[7] = sector.data[100] = 0;
    rig.job.prepare(rig, 044124, some_address, sector);
    rig.job.run(rig);
    EXPECT_EQ(rig.job.status(rig), disk_good);
    EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(some_sector));
}

TEST_P(DiskTasks, AFailedCheckWritesNothingAndDropsTheChain) {
    for (const unsigned wrong_word : {0, 7}) {
        DiskRig rig(GetParam());
        const DiskJob next(1);
        media::Sector sector = rig.pack.sector(some_sector);
        sector.label.at(wrong_word) ^= 0400;
        sector.data[0] ^= 1;
        rig.job.prepare(rig, check_check_write, some_address, sector, next.block);
        next.prepare(rig, read_all, 0);
        rig.job.run(rig);
        EXPECT_EQ(rig.job.status(rig), 07402);
        EXPECT_EQ(rig.job.buffers(rig), sector);
        EXPECT_EQ(rig.on_disk(some_sector), rig.pack.sector(some_sector));
        EXPECT_EQ(next.status(rig), 0);
        EXPECT_EQ(rig.peek(0523), all_ones);
        EXPECT_EQ(rig.take_requests(), disk_failed);
    }
}

TEST_P(DiskTasks, EachWayOfEndingHasItsStatusAndTheNextCommandStillWorks) {
    struct Ending {
        Word command, address, status, request;
    };
    for (const Ending& ending : {
             Ending{seek_only, 0, disk_good, disk_succeeded},
             Ending{seek_only, 100 << 3, 07500, disk_succeeded},
             Ending{read_all, 12 << 12, 07403, disk_failed},
             Ending{read_all, 2, 07441, disk_failed},
             Ending{read_all + 1, 0, 07441, disk_failed},
             Ending{read_all + 1, 2, disk_good, disk_succeeded},
             Ending{read_all, 300 << 3, 07601, disk_failed},
             Ending{read_all + 0400, 0, 0, 0},
         }) {
        SCOPED_TRACE(testing::Message() << std::oct << ending.command << " at " << ending.address);
        DiskRig rig(GetParam());
        rig.job.prepare(rig, ending.command, ending.address);
        rig.job.run(rig);
        EXPECT_EQ(rig.job.status(rig), ending.status);
        EXPECT_EQ(rig.peek(0522) & 017, ending.status != 0 ? ending.status & 017 : 3);
        EXPECT_EQ(rig.take_requests(), ending.request);

        rig.job.prepare(rig, read_all, some_address);
        rig.job.run(rig);
        EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(some_sector));
    }
}

TEST_P(DiskTasks, RestoreReturnsToCylinderZeroOnlyWithASeek) {
    DiskRig rig(GetParam());
    rig.job.prepare(rig, seek_only, some_address);
    rig.job.run(rig);
    for (const bool forced : {false, true}) {
        if (forced) rig.poke(0523, {all_ones});
        rig.job.prepare(rig, read_all, some_address + 1);
        rig.job.run(rig);
        EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(forced ? media::sector_index(0, 1, 5) : some_sector));
    }
}

TEST_P(DiskTasks, TheLinkIsReadWhenTheCommandEnds) {
    DiskRig rig(GetParam());
    const DiskJob next(1);
    rig.job.prepare(rig, read_all, 0);
    next.prepare(rig, read_all, some_address);
    rig.run(line_time);
    rig.poke(0521, {rig.job.block});
    ASSERT_TRUE(rig.run_until([&] { return rig.peek(rig.job.data()) != 0; }, 2 * frame_time));
    rig.poke(rig.job.block, {next.block});
    rig.run(4 * frame_time);
    EXPECT_EQ(next.buffers(rig), rig.pack.sector(some_sector));
}

TEST_P(DiskTasks, AnIdleDiskStillReportsEverySector) {
    DiskRig rig(GetParam());
    rig.poke(0524, {0100});
    rig.run(sector_time / 2);
    for (unsigned sector = 1; sector < 14; ++sector) {
        rig.run(sector_time);
        EXPECT_EQ(rig.take_requests(), 0100);
        EXPECT_EQ(rig.peek(0522), sector % 12 << 12 | 07410);
    }
}

// A reset restarts the word task in the middle of a sector, and taking the pack out strands it there.
TEST_P(DiskTasks, RecoverFromATransferThatIsCutShortAnywhere) {
    for (const Word command : {check_check_read, check_write_write}) {
        for (const int slot : {10, 25, 35, 38, 43, 50, 57, 200, 321, 323}) {
            DiskRig rig(GetParam());
            rig.job.prepare(rig, command, 1 << 12);
            rig.run(line_time);
            rig.poke(0521, {rig.job.block});
            rig.run(sector_time + Cycles{slot * 19600 / 347} - rig.machine.now.time_since_epoch());
            rig.machine.reset();
            rig.enter(next_instruction);
            rig.r(reg::pc) = Rig::idle_loop;

            rig.job.prepare(rig, read_all, 3 << 12);
            rig.job.run(rig);
            EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(media::SectorIndex{3})) << slot;

            rig.job.prepare(rig, command, 5 << 12);
            rig.poke(0521, {rig.job.block});
            rig.run(5 * sector_time + Cycles{slot * 19600 / 347} - rig.machine.now.time_since_epoch());
            rig.machine.disk.drives().change_pack(0, std::nullopt);
            rig.run(sector_time);
            EXPECT_NE(rig.job.status(rig) & 0277, 0) << slot;

            rig.machine.disk.drives().change_pack(0, rig.pack);
            rig.job.prepare(rig, read_all, 8 << 12);
            rig.job.run(rig);
            EXPECT_EQ(rig.job.buffers(rig), rig.pack.sector(media::SectorIndex{8})) << slot;
        }
    }
}

}  // namespace
}  // namespace alto::test
