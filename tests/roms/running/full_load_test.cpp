#include <gmock/gmock.h>

#include "tests/roms/running/devices.hpp"
#include "tests/roms/running/trials.hpp"

namespace alto::test {
namespace {

// The whole screen is shown, and the program keeps to the emulator's longest stretches between TASKs.
Rig busy_rig(Dice& dice) {
    Rig rig(Rom::ours);
    rig.show_whole_screen(dice);
    constexpr Word table = 01700;
    constexpr Word scratch = 070000;
    constexpr Word breakpoint = 077400;
    rig.poke(table, {3, 0, scratch, 4, 3, 0, 30, 2, scratch, 4, 7, 1});
    rig.poke(trial_program, {opcode_bitblt, breakpoint});
    rig.poke(0567, {trial_program});
    rig.r(reg::ac2) = table;
    rig.r(reg::pc) = trial_program;
    return rig;
}

// The mouse steps on every line, and the timer waits for a time that never comes.
void busy_the_refresh_task(Rig& rig) {
    rig.machine.mouse.move(30000, 30000);
    rig.r(reg::clock) = 1;
    rig.poke(0525, {all_ones});
}

// Exchanges the longest packets that Xerox's software sends, until told to stop.
void exchange_packets(Rig& rig, Dice& dice, const std::function<bool()>& enough) {
    while (!enough() && !testing::Test::HasFailure()) {
        const ethernet::Packet packet = dice.words(280);
        rig.poke(ether::load, {0});
        start_sending(rig, packet);
        EXPECT_EQ(await_post(rig), ether::output_done);
        EXPECT_THAT(take_sent_packets(rig), testing::ElementsAre(packet));

        start_receiving(rig, 300);
        put_on_cable(rig, packet);
        EXPECT_EQ(await_post(rig), ether::input_done);
        EXPECT_EQ(rig.peek(ether::input_buffer, packet.size()), packet);
    }
}

// Goes through a cylinder in one chain, which takes two turns of the disk if no sector is missed.
void transfer_cylinder(Rig& rig, Dice& dice, Word command, const std::function<void()>& await_end) {
    const bool writes = command != disk_command::read_all && command != disk_command::check_check_read;
    std::vector<media::Sector> wanted;
    for (Word number = 0; number < media::sectors_per_cylinder; ++number) {
        const media::SectorIndex index{number};
        const media::Sector old = rig.machine.disk.drives().pack(0)->sector(index);
        media::Sector buffers = random_sector(dice, index);
        if (bits<10, 11>(command) == 1) buffers.label = old.label;
        wanted.push_back(writes ? buffers : old);
        const Word next = number + 1U < media::sectors_per_cylinder ? DiskJob(number + 1).block : 0;
        DiskJob(number).prepare(rig, command, media::real_address(index), buffers, next);
    }
    const DiskDrives& drives = rig.machine.disk.drives();
    rig.run_until([&] { return drives.sector() == 10; }, 2 * frame_time);
    rig.poke(0521, {DiskJob(0).block});
    const Cycle start = rig.machine.now;
    await_end();
    EXPECT_LT(rig.machine.now - start, 30 * (drives.next_sector() - drives.sector_start()));
    for (Word number = 0; number < media::sectors_per_cylinder; ++number) {
        ASSERT_EQ(DiskJob(number).status(rig), disk_good) << number;
        ASSERT_EQ(DiskJob(number).buffers(rig), wanted[number]);
        ASSERT_EQ(drives.pack(0)->sector(media::SectorIndex{number}), wanted[number]);
    }
}

void transfer_every_way(media::DriveKind kind, bool with_ethernet) {
    using namespace disk_command;
    Dice dice(6);
    Rig rig = busy_rig(dice);
    rig.machine.disk.drives().change_pack(0, random_pack(dice, kind));
    if (!with_ethernet) busy_the_refresh_task(rig);
    const auto ended = [&] { return rig.peek(0521) == 0; };
    for (const Word command : {read_all, check_check_read, check_check_write, check_write_write, write_all}) {
        SCOPED_TRACE(testing::Message() << std::oct << command);
        transfer_cylinder(rig, dice, command, [&] {
            if (with_ethernet) exchange_packets(rig, dice, ended);
            rig.run_until(ended, 5 * frame_time);
        });
    }
    rig.run(frame_time);
    EXPECT_TRUE(rig.whole_screen_is_intact());
}

TEST(WithTheWholeScreenShown, ADiablo31IsNeverLate) { transfer_every_way(media::DriveKind::diablo31, false); }

TEST(WithTheWholeScreenShown, ADiablo44IsNeverLate) { transfer_every_way(media::DriveKind::diablo44, false); }

TEST(WithTheWholeScreenShown, TheEthernetIsNeverLate) {
    Dice dice(7);
    Rig rig = busy_rig(dice);
    busy_the_refresh_task(rig);
    exchange_packets(rig, dice, [&] { return rig.machine.now > Cycle{10 * frame_time}; });
    EXPECT_TRUE(rig.whole_screen_is_intact());
}

TEST(WithTheWholeScreenShown, ADiablo31AndTheEthernetCanWorkAtOnce) {
    transfer_every_way(media::DriveKind::diablo31, true);
}

}  // namespace
}  // namespace alto::test
