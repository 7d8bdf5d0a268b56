#include "tests/roms/running/devices.hpp"

namespace alto::test {
namespace {

constexpr Word set_ac0_to_one = 0102520;
constexpr Word jump_to_itself = 0400;

Rig booting_rig(Rom rom) {
    Rig rig(rom);
    rig.r(reg::pc) = 012345;
    rig.r(reg::requests) = 0;
    rig.r(reg::clock) = 04001;
    rig.r(reg::ac2) = 0707;
    rig.machine.cpu.skip = true;
    rig.poke(0420, {01000});
    rig.poke(0521, {01000});
    rig.machine.reset();
    return rig;
}

ON_BOTH_ROMS(Boot);

TEST_P(Boot, LeavesADiskCommandAndAnEthernetBuffer) {
    Rig rig = booting_rig(GetParam());
    rig.run(2 * line_time);
    EXPECT_EQ(rig.peek(0, 013), (std::vector<Word>{012345, 1, 1, 044000, 0402, 0402, 1, 0, 0, 0, 0}));
    EXPECT_EQ(rig.peek(0604, 2), (std::vector<Word>{0400, 1}));
    EXPECT_EQ(rig.peek(0420), 0);
    EXPECT_EQ(rig.peek(0521), 1);
    EXPECT_EQ(rig.peek(0523), all_ones);
    EXPECT_EQ(rig.r(reg::requests), interrupts_off);
    EXPECT_EQ(rig.r(reg::ac2), 0707);
    EXPECT_LE(rig.r(reg::clock), 4 * 3);
}

TEST_P(Boot, RunsTheSectorThatTheKeysName) {
    for (const bool keys_held : {false, true}) {
        Rig rig = booting_rig(GetParam());
        Dice dice(5);
        media::Pack pack = random_pack(dice);
        const media::SectorIndex index = keys_held ? media::sector_index(1, 0, 2) : media::SectorIndex{};
        media::Sector page = pack.sector(index);
        page.data[0] = 0100;
        page.data[077] = set_ac0_to_one;
        page.data[0100] = jump_to_itself;
        pack.write(index, page);
        rig.machine.disk.drives().change_pack(0, pack);
        for (const Key key : {Key::d6, Key::slash}) rig.machine.switches.set(key, keys_held);

        ASSERT_TRUE(rig.run_until([&] { return rig.r(reg::ac0) == 1; }, 4 * frame_time));
        EXPECT_EQ(rig.peek(0402, 8), std::vector(page.label.begin(), page.label.end()));
        EXPECT_EQ(rig.peek(3, 254), std::vector(page.data.begin() + 2, page.data.end()));
    }
}

TEST_P(Boot, WithBackspaceDownWaitsForABreathOfLife) {
    Rig rig = booting_rig(GetParam());
    rig.machine.switches.set(Key::bs, true);
    const ethernet::Packet breath{0177401, 0602, set_ac0_to_one, jump_to_itself};
    const auto starts_after = [&](const ethernet::Packet& packet) {
        rig.run(4 * line_time);
        put_on_cable(rig, packet);
        rig.run(50 * line_time);
        return rig.r(reg::ac0) == 1;
    };
    ethernet::Packet too_long = breath;
    too_long.resize(257);
    EXPECT_FALSE(starts_after({0177401, 01000, set_ac0_to_one, jump_to_itself}));
    EXPECT_FALSE(starts_after({0021001, 0602, set_ac0_to_one, jump_to_itself}));
    EXPECT_FALSE(starts_after(too_long));
    EXPECT_TRUE(starts_after(breath));
    EXPECT_EQ(rig.peek(1, 4), breath);
    EXPECT_EQ(rig.peek(0521), 0);
}

// Task 0 restarts in the RAM, whose first two words send it back to the fetch.
TEST_P(Boot, ASilentOneGoesOnAfterTheSio) {
    Rig rig(GetParam());
    constexpr std::uint32_t swmode = 010 << 16;
    rig.machine.control_store.load(Bank::ram0, {Microinstruction{swmode | 1}, Microinstruction{next_instruction}});
    rig.machine.cpu.rmr = 0177776;
    rig.poke(01000, {061004, 0125400, jump_to_itself});
    rig.r(reg::pc) = 01000;
    rig.r(reg::ac0) = 0100000;
    rig.r(reg::ac1) = 5;
    rig.run(4 * line_time);
    EXPECT_EQ(rig.machine.cpu.rmr, all_ones);
    EXPECT_EQ(rig.r(reg::ac1), 6);
    EXPECT_EQ(rig.peek(1), 0);
}

}  // namespace
}  // namespace alto::test
