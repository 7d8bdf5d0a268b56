#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

using enum Bank;

constexpr std::array all_models{Model::alto1, Model::alto2, Model::alto2_2k, Model::alto2_3k};

// The task that runs each of the next cycles, in hexadecimal.
std::string tasks_running(MicrocodeRig& rig, int cycles) {
    std::string trace;
    for (; cycles > 0; --cycles, rig.run_for(1)) trace += fmt::format("{:x}", number_of(rig.cpu.task));
    return trace;
}

// At power-on the vertical, horizontal, cursor, refresh and sector tasks are awake. Each starts at its own number.
std::string with_device_tasks(std::string_view emulator, std::string_view first_device_instruction) {
    std::string text = fmt::format("@0: {}; @40: TASK; @41: NOP, :@40;", emulator);
    for (const unsigned task : {004, 010, 012, 013, 014}) {
        text += fmt::format("@{:o}: {}, :@40;", task, first_device_instruction);
    }
    return text;
}

struct Tasks : testing::Test, MicrocodeRig {};

TEST_F(Tasks, TheHighestAwakeTaskRunsAfterOneMoreInstructionAtNoCost) {
    load(with_device_tasks("NOP, :@40", "BLOCK"));
    EXPECT_EQ(tasks_running(*this, 22), "000cccbbbaaa8884440000");
}

TEST_F(Tasks, TaskIsIgnoredInTheFirstInstructionAfterASwitch) {
    load(with_device_tasks("TASK, :@41", "TASK"));
    EXPECT_EQ(tasks_running(*this, 8), "00cccbbb");
}

TEST_F(Tasks, ATaskThatDoesNotBlockKeepsItsTurn) {
    load(with_device_tasks("NOP, :@40", "NOP"));
    EXPECT_EQ(tasks_running(*this, 20), "000cccbbbaaa88888888");
}

TEST_F(Tasks, TheInstructionAfterTaskKeepsTheProcessorThroughItsStall) {
    load(with_device_tasks("MAR_ 0, :@50; @50: TASK; @51: L_ MD, :@40", "NOP"));
    EXPECT_EQ(tasks_running(*this, 6), "00000c");
}

TEST_F(Tasks, NothingButTaskGivesUpTheProcessor) {
    load("BLOCK; NOP");
    run_for(2 * frame_time.count());
    EXPECT_EQ(cpu.task, Task::emulator);
}

TEST(RefreshRequest, FallsAtBlockOnTheAltoTwoAndAtARefreshOnTheAltoOne) {
    for (const Model model : all_models) {
        MicrocodeRig rig(model);
        rig.execute("MAR_ R36", Task::refresh);
        EXPECT_TRUE(rig.awake(Task::refresh));
        rig.execute("MAR_ R37", Task::refresh);
        EXPECT_EQ(rig.awake(Task::refresh), model != Model::alto1);
        rig.execute("BLOCK", Task::refresh);
        EXPECT_FALSE(rig.awake(Task::refresh));
    }
}

void write_ram(MicrocodeRig& rig, Word address, Word high, Word low) {
    rig.cpu.r = {0, address, high, low};
    EXPECT_EQ(rig.execute("T_ R1; L_ R2, WRTRAM; SINK_ R3"), 4) << "the clock stops for a cycle";
}

Word read_ram(MicrocodeRig& rig, Word address, Word mask = all_ones) {
    rig.cpu.r = {0, address, mask};
    EXPECT_EQ(rig.execute("T_ R1, RDRAM; L_ R2"), 3) << "the clock stops for a cycle";
    return rig.cpu.l;
}

TEST(ControlRam, IsWrittenWholeAndReadByHalvesInItsStoredForm) {
    for (const Model model : all_models) {
        MicrocodeRig rig(model);
        EXPECT_EQ(read_ram(rig, 02000), 0x0008);
        EXPECT_EQ(read_ram(rig, 0), 0x8400);
        write_ram(rig, 0141777, 0x1234, 0x5678);
        EXPECT_EQ(rig.machine.control_store.bank(ram0)[01777].logical, 0x12345678U ^ 0x00088400U);
        EXPECT_EQ(read_ram(rig, 03777), 0x1234);
        EXPECT_EQ(read_ram(rig, 01777, 0xFF), 0x78);
    }
}

TEST(ControlRam, CannotReachTheRom) {
    MicrocodeRig rig;
    write_ram(rig, 04100, 1, 2);
    EXPECT_EQ(rig.machine.control_store.bank(rom0)[0100].logical, 0U);
    EXPECT_EQ(rig.machine.control_store.bank(ram0)[0100].logical, 0U);
    EXPECT_EQ(read_ram(rig, 04100), all_ones);
}

TEST(ControlRam, HasThreeBanksOnlyOnTheThreeKMachine) {
    for (const Model model : all_models) {
        MicrocodeRig rig(model);
        for (Word bank = 0; bank < 4; ++bank) write_ram(rig, word(bank << 12), 0, 010 + bank);
        std::vector<Word> read;
        for (Word bank = 0; bank < 4; ++bank) read.push_back(read_ram(rig, word(bank << 12)));
        EXPECT_EQ(read,
                  model == Model::alto2_3k ? (std::vector<Word>{010, 011, 012, all_ones}) : std::vector<Word>(4, 013));
    }
}

TEST(ControlRam, RunsWhatWasJustWrittenToItsSecondAndThirdBanks) {
    const std::uint32_t stored = assemble_statements("L_ 7, :@0").bank()[0].stored();
    for (const auto& [bank, address] : {std::pair(1, 0400), {2, 0200}}) {
        MicrocodeRig rig(Model::alto2_3k);
        write_ram(rig, word(bank << 12 | address), word(stored >> 16), word(stored));
        rig.load(fmt::format("SWMODE; NOP, :@{:o}", address));
        rig.run_for(3);
        EXPECT_EQ(rig.cpu.l, 7);
    }
}

TEST(ControlRam, AWordThatOverwritesItselfFinishesAsItWas) {
    MicrocodeRig rig;
    rig.load("T_ 2; L_ 0, WRTRAM; L_ 5, :@10", Task::emulator, ram0);
    rig.run_for(4);
    EXPECT_EQ(std::tuple(rig.cpu.l, rig.cpu.context(Task::emulator).mpc), std::tuple(5, 010));
    EXPECT_EQ(rig.machine.control_store.bank(ram0)[2].stored(), 5U);
}

TEST(Swmode, ChoosesTheBankByTheAddressAfterBranching) {
    struct Row {
        Model model;
        Bank from;
        std::array<Bank, 4> to;
    };
    for (const Row& row : std::initializer_list<Row>{{Model::alto1, rom0, {ram0, ram0, ram0, ram0}},
                                                     {Model::alto1, ram0, {rom0, rom0, rom0, rom0}},
                                                     {Model::alto2, rom0, {ram0, ram0, ram0, ram0}},
                                                     {Model::alto2, ram0, {rom0, rom0, rom0, rom0}},
                                                     {Model::alto2_2k, rom0, {ram0, ram0, rom1, rom1}},
                                                     {Model::alto2_2k, rom1, {rom0, rom0, ram0, ram0}},
                                                     {Model::alto2_2k, ram0, {rom0, rom0, rom1, rom1}},
                                                     {Model::alto2_3k, rom0, {ram0, ram2, ram1, ram0}},
                                                     {Model::alto2_3k, ram0, {rom0, ram2, ram1, ram1}},
                                                     {Model::alto2_3k, ram1, {rom0, ram2, ram0, ram0}},
                                                     {Model::alto2_3k, ram2, {rom0, ram1, ram0, ram0}}}) {
        MicrocodeRig rig(row.model);
        for (unsigned quarter = 0; quarter < 4; ++quarter) {
            rig.load("SINK_ R1, BUS, SWMODE; L_ R1, :@1020", Task::emulator, row.from);
            rig.cpu.r[1] = word(quarter << 7);
            rig.run_for(2);
            const TaskContext& after = rig.cpu.context(Task::emulator);
            EXPECT_EQ(std::tuple(after.bank, after.mpc, rig.cpu.l),
                      std::tuple(row.to[quarter], 01020 | quarter << 7, quarter << 7));
        }
    }
}

TEST(SRegisters, HaveEightBanksOnlyOnTheThreeKMachine) {
    for (const Model model : all_models) {
        MicrocodeRig rig(model);
        for (Word bank = 0; bank < 8; ++bank) {
            rig.cpu.r[1] = word(bank << 1 | 021);
            rig.execute("ESRB_ L_ R1; S37_ L");
        }
        for (Word bank = 0; bank < 8; ++bank) {
            rig.write("ESRB", word(bank << 1), Task::emulator);
            EXPECT_EQ(rig.read("S37"), model == Model::alto2_3k ? bank << 1 | 021 : 037);
        }
    }
}

TEST(Reset, StartsEachTaskAtItsNumberInTheBankThatRmrGivesAndKeepsTheData) {
    MicrocodeRig rig;
    rig.poke(0177741, 017);
    rig.poke(0100, 5);
    rig.execute("BLOCK", Task::disk_sector);
    rig.cpu.r[1] = word(~(1U << number_of(Task::refresh)));
    rig.load("RMR_ R1; SINK_ 100000, STARTF; L_ 7; L_ 6");
    rig.run_for(3);
    for (unsigned number = 0; number < task_count; ++number) {
        EXPECT_EQ(rig.cpu.contexts[number].mpc, number);
        EXPECT_EQ(rig.cpu.contexts[number].bank, number == number_of(Task::refresh) ? ram0 : rom0);
    }
    EXPECT_EQ(std::tuple(rig.cpu.task, rig.cpu.rmr, rig.peek(0177741)), std::tuple(Task::emulator, all_ones, 0177760));
    EXPECT_EQ(std::tuple(rig.cpu.l, rig.cpu.r[1], rig.peek(0100)), std::tuple(7, 0177377, 5));
    EXPECT_TRUE(rig.awake(Task::disk_sector));
    EXPECT_FALSE(rig.awake(Task::disk_word));
}

}  // namespace
}  // namespace alto::test
