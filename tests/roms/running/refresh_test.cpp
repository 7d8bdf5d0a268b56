#include "emulator/engine/reference.hpp"
#include "roms/built_in.hpp"
#include "tests/roms/running/rig.hpp"

namespace alto::test {
namespace {

ON_BOTH_ROMS(RefreshTask);

TEST_P(RefreshTask, TheClockCountsLinesAndCarriesInto430) {
    Rig rig(GetParam());
    rig.r(reg::clock) = 0170000;
    rig.poke(0430, {7});
    rig.run((2 * 1024 + 99) * line_time + line_time / 2);
    EXPECT_EQ(rig.peek(0430), 9);
    EXPECT_EQ(rig.r(reg::clock), 4 * 100);
}

TEST_P(RefreshTask, TheMouseMoves424And425WithoutLimit) {
    Rig rig(GetParam());
    rig.machine.mouse.move(30, word(-20));
    rig.run(60 * line_time);
    EXPECT_EQ(rig.peek(0424, 2), (std::vector<Word>{30, word(-20)}));
    rig.machine.mouse.move(word(-33), 25);
    rig.run(60 * line_time);
    EXPECT_EQ(rig.peek(0424, 2), (std::vector<Word>{word(-3), 5}));
}

// The emulated mouse sends one axis at a time, but a real one also sends diagonals.
TEST(OurRefreshTask, EveryMouseCodeStepsItsOwnWay) {
    const MicroAddress table = roms::built_in_assembly().program.address_of("MouseStill").value();
    for (int code = 0; code <= 8; ++code) {
        Rig rig(Rom::ours);
        rig.machine.cpu.context(Task::refresh).mpc = static_cast<MicroAddress>(table + code);
        rig.run(line_time / 2);
        const std::array steps{Word{0}, all_ones, Word{1}};
        EXPECT_EQ(rig.peek(0424, 2), (std::vector{steps.at(code / 3), steps.at(code % 3)})) << code;
    }
}

TEST_P(RefreshTask, TheTimerFiresOnceAtTheTimeIn525) {
    Rig rig(GetParam());
    rig.poke(0422, {0123, 040});
    rig.poke(0525, {4 * 50});
    rig.r(reg::clock) = 1;
    rig.run(48 * line_time + line_time / 2);
    EXPECT_EQ(rig.take_requests(), 0);
    rig.run(line_time);
    EXPECT_EQ(rig.take_requests(), 040);
    EXPECT_EQ(rig.peek(0422), rig.peek(0177701));
    EXPECT_EQ(rig.r(reg::clock), 4 * 50);
    rig.run(1100 * line_time);
    EXPECT_EQ(rig.take_requests(), 0);
}

TEST_P(RefreshTask, TheTimerStoresTheTimeWhenTheSerialLineIsZero) {
    for (const Word mode : {Word{2}, Word{3}}) {
        Rig rig(GetParam());
        rig.poke(0423, {040});
        rig.r(reg::clock) = 0700 + mode;
        rig.run(3 * line_time);
        EXPECT_EQ(rig.take_requests(), mode == 3 ? 040 : 0);
        EXPECT_EQ(rig.peek(0422), mode == 3 ? 0704 : 0);
        EXPECT_EQ(rig.r(reg::clock) & 3, mode == 3 ? 0 : 2);
    }
}

// Programs that replace one of the two tasks with their own microcode meet the other here.
TEST_P(RefreshTask, TheCursorsRowCountIsInR27) {
    Rig rig(GetParam());
    rig.poke(0426, {0, 100});
    rig.run(10 * line_time + line_time / 2);
    EXPECT_EQ(rig.r(027), word(-64 - 100 + 2 * 11));
}

TEST_P(RefreshTask, EveryRowOfTheMemoryIsRefreshedWithinTwoMilliseconds) {
    for (const Word timer_mode : {Word{0}, Word{1}, Word{2}}) {
        Rig rig(GetParam());
        Dice dice(3);
        rig.show_whole_screen(dice);
        rig.r(reg::clock) = 07000 + timer_mode;
        rig.poke(0525, {all_ones});
        std::array<Cycle, 128> refreshed{};
        Machine& machine = rig.machine;
        while (machine.now < Cycle{300 * line_time}) {
            const bool refreshing = machine.cpu.task == Task::refresh;
            run_reference(machine, rig.outputs, machine.now + Cycles{1});
            const Word address = address_of(machine.reference.place);
            const bool names_the_clock = ((address + 0400 - rig.r(reg::clock) + 010) & 0177) <= 020;
            if (refreshing && machine.reference.started + Cycles{1} == machine.now && names_the_clock) {
                refreshed.at(bits<8, 14>(address)) = machine.now;
            }
            if (cycle_number(machine.now) % 100 != 0) continue;
            ASSERT_LT(machine.now - std::ranges::min(refreshed), std::chrono::milliseconds{2}) << timer_mode;
        }
    }
}

// The emulated memory never fails, so the cursor task stands in for the parity task.
TEST_P(RefreshTask, AParityErrorSavesSixRegistersAndRaisesChannelZero) {
    Rig rig(GetParam());
    rig.run(line_time / 2);
    rig.poke(0177026, {0});
    const std::array saved{034, 033, 030, 022, 06, 05};
    for (const int number : saved) rig.r(number) = word(01000 + number);
    Processor& cpu = rig.machine.cpu;
    cpu.task = Task::cursor;
    cpu.context(cpu.task).mpc = 015;
    cpu.successor.reset();
    rig.run(Cycles{1});
    EXPECT_EQ(rig.peek(0614, 6), (std::vector<Word>{01034, 01033, 01030, 01022, 01006, 01005}));
    EXPECT_EQ(rig.peek(0177026), all_ones);
    EXPECT_EQ(rig.take_requests(), 1);
}

}  // namespace
}  // namespace alto::test
