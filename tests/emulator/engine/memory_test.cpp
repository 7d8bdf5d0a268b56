#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

// The pair at 100 holds 10 and 11. R1 and R2 hold 1 and 2, to be stored, and T and L take what is read.
struct Reference {
    const char* fact;
    const char* microcode;
    std::int64_t cycles;
    Word t, l, even, odd;
};

void expect_references(Model model, std::initializer_list<Reference> references) {
    for (const Reference& expected : references) {
        MicrocodeRig rig(model);
        rig.poke(0100, 010);
        rig.poke(0101, 011);
        rig.cpu.r = {0, 1, 2};
        const std::int64_t cycles = rig.execute(expected.microcode);
        EXPECT_EQ(std::tuple(cycles, rig.cpu.t, rig.cpu.l, rig.peek(0100), rig.peek(0101)),
                  std::tuple(expected.cycles, expected.t, expected.l, expected.even, expected.odd))
            << expected.fact;
    }
}

TEST(MemoryTiming, TheAltoOneTransfersInCyclesFiveAndSixExactly) {
    expect_references(Model::alto1,
                      {{"reads wait for 5 and 6", "MAR_ 100; NOP; T_ MD; L_ MD", 6, 010, 011, 010, 011},
                       {"the second word is A or 1", "MAR_ 101; NOP; T_ MD; L_ MD", 6, 011, 011, 010, 011},
                       {"a late read is undefined", "MAR_ 100; NOP; T_ MD; NOP; L_ MD", 7, 010, all_ones, 010, 011},
                       {"stores wait for 5 and 6", "MAR_ 100; NOP; MD_ R1; MD_ R2", 6, 0, 0, 1, 2},
                       {"a late store is lost", "MAR_ 100; NOP; MD_ R1; NOP; MD_ R2", 7, 0, 0, 1, 011},
                       {"the next reference waits for 7", "MAR_ 100; MAR_ 100", 7, 0, 0, 010, 011}});
}

TEST(MemoryTiming, TheAltoTwoStoresEarlyAndLatchesWhatItReads) {
    for (const Model model : {Model::alto2, Model::alto2_2k, Model::alto2_3k}) {
        expect_references(
            model,
            {{"reads wait for 5", "MAR_ 100; NOP; T_ MD; L_ MD", 6, 010, 011, 010, 011},
             {"the second word is A xor 1", "MAR_ 101; NOP; T_ MD; L_ MD", 6, 011, 010, 010, 011},
             {"data stays latched", "MAR_ 100; NOP; T_ MD; NOP; NOP; L_ MD", 8, 010, 011, 010, 011},
             {"stores wait for 3", "MAR_ 101; MD_ R1; MD_ R2", 4, 0, 0, 2, 1},
             {"exchange", "MAR_ 100; NOP; MD_ R1; MD_ R2; T_ MD; L_ MD", 6, 010, 011, 1, 2},
             {"a read after a store gives the other word", "MAR_ 100; NOP; MD_ R1; T_ MD", 5, 011, 0, 1, 011},
             {"a store in 5 is taken, one in 6 lost", "MAR_ 100; NOP; NOP; NOP; MD_ R1; MD_ R2", 6, 0, 0, 1, 011},
             {"the next reference waits for 6", "MAR_ 100; MAR_ 100", 6, 0, 0, 010, 011},
             {"a refresh takes the usual time", "MAR_ R37; MAR_ 100", 6, 0, 0, 010, 011},
             {"an unused read flips the selector", "MAR_ 100; NOP; SINK_ MD; T_ MD", 6, 011, 0, 010, 011},
             {"MAR takes the ALU output and MD the bus", "MAR_ 77+1; NOP; MD_ R1, L_ R1+1", 3, 0, 2, 1, 011}});
    }
}

struct MainMemory : testing::Test, MicrocodeRig {};

TEST_F(MainMemory, MarFromMdReadsTheOldReferenceAndStartsTheNew) {
    poke(0100, 0200);
    poke(0200, 7);
    EXPECT_EQ(execute("MAR_ 100; NOP; MAR_ MD; NOP; L_ MD"), 10);
    EXPECT_EQ(cpu.l, 7);
}

TEST_F(MainMemory, OneTasksReferenceStallsAnother) {
    execute("MAR_ 100");
    EXPECT_EQ(execute("MAR_ 100", Task::cursor), 5);
}

TEST_F(MainMemory, ABranchWaitsOutAStall) {
    load("MAR_ 100; SINK_ 4, BUS; L_ MD, :@10");
    run_for(5);
    EXPECT_EQ(cpu.context(Task::emulator).mpc, 014);
}

TEST_F(MainMemory, EachTaskHasANormalAndAnAlternateBank) {
    for (unsigned bank = 0; bank < 4; ++bank) poke(0100, word(010 + bank), bank);
    cpu.r[1] = 0100;
    poke(0177740 + number_of(Task::cursor), 0123456);
    EXPECT_EQ(peek(0177752), 0177776);
    for (const auto& [task, normal, alternate] : {std::tuple(Task::cursor, 013, 012), {Task::emulator, 010, 010}}) {
        execute("MAR_ 100; NOP; T_ MD; XMAR_ R1; NOP; L_ MD", task);
        EXPECT_EQ(std::tuple(cpu.t, cpu.l), std::tuple(normal, alternate));
    }
    execute("XMAR_ R1; NOP; MD_ 1", Task::cursor);
    EXPECT_EQ(std::tuple(peek(0100, 2), peek(0100, 3), peek(0101, 2)), std::tuple(1, 013, 0));
}

TEST_F(MainMemory, TheIoPageIsInEveryBankAndAbsentDevicesReadZero) {
    for (const Word address : std::initializer_list<Word>{0176777, 0177000, 0177016, 0177020, 0177701, 0177776}) {
        cpu.r[1] = address;
        execute("MAR_ R1; NOP; MD_ 5; MAR_ R1; NOP; L_ MD");
        EXPECT_EQ(cpu.l, address < 0177000 ? 5 : 0);
    }
    poke(0177740, 3);
    cpu.r[1] = 0177034;
    execute("XMAR_ R1; NOP; L_ MD");
    EXPECT_EQ(cpu.l, all_ones);
}

TEST_F(MainMemory, TheErrorRegistersShowAFaultlessMemory) {
    execute("MAR_ 177024; NOP; T_ MD; L_ MD");
    EXPECT_EQ(std::tuple(cpu.t, cpu.l, peek(0177026)), std::tuple(0177024, all_ones, all_ones));
    poke(0177026, 0177767);
    EXPECT_EQ(peek(0177026), 0177767);
    machine.reset();
    EXPECT_EQ(peek(0177026), all_ones);
    EXPECT_FALSE(awake(Task::parity));
}

TEST(AltoOneMemory, HasNoBanks) {
    MicrocodeRig rig(Model::alto1);
    rig.poke(0177740, 017);
    rig.execute("MAR_ 100; NOP; MD_ 5");
    EXPECT_EQ(std::tuple(rig.peek(0100), rig.peek(0177740)), std::tuple(5, 0));
}

}  // namespace
}  // namespace alto::test
