#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

struct Datapath : testing::Test, MicrocodeRig {};

TEST_F(Datapath, EachAluFunctionHasItsResultCarryAndSourceForT) {
    struct Row {
        unsigned function;
        Word bus, t, result;
        bool carry, t_from_alu;
    };
    for (const Row row :
         std::initializer_list<Row>{{000, 014, 012, 014, false, false}, {001, 014, 012, 012, false, false},
                                    {002, 014, 012, 016, false, true},  {003, 014, 012, 010, false, false},
                                    {004, 014, 012, 006, false, false}, {005, 014, 012, 015, false, true},
                                    {005, all_ones, 1, 0, true, true},  {006, 014, 012, 013, true, true},
                                    {006, 0, 1, all_ones, false, true}, {007, 014, 012, 026, false, false},
                                    {007, all_ones, 2, 1, true, false}, {010, 014, 014, 0, true, false},
                                    {010, 5, 0, 5, true, false},        {010, 012, 014, 0177776, false, false},
                                    {011, 014, 012, 1, true, false},    {011, 014, 014, all_ones, false, false},
                                    {012, 014, 012, 027, false, true},  {012, 5, all_ones, 5, true, true},
                                    {013, 014, 012, 015, false, true},  {013, all_ones, 012, 0, true, true},
                                    {014, 014, 012, 010, false, true},  {015, 014, 012, 004, false, false},
                                    {016, 014, 012, 014, false, true},  {017, 014, 012, 014, false, true}}) {
        SCOPED_TRACE(fmt::format("ALUF {:o} of {:o} and {:o}", row.function, row.bus, row.t));
        cpu.r[5] = row.bus;
        cpu.t = row.t;
        cpu.skip = true;
        cpu.lc = !row.carry;
        EXPECT_EQ(execute(fmt::format("L_ (alu), T_ (bus), RSEL=5, ALUF={:o}", row.function)), 1);
        EXPECT_EQ(std::tuple(cpu.l, cpu.lc), std::tuple(row.result, row.carry));
        EXPECT_EQ(cpu.t, row.t_from_alu ? row.result : row.bus);
        EXPECT_EQ(cpu.ram_address, row.result);
    }
}

TEST_F(Datapath, TheShifterFillsWithZeroOrWithMagicFromT) {
    cpu.l = 0140003;
    cpu.t = 0100001;
    execute("R1_ L; R2_ L LSH 1; R3_ L RSH 1; R4_ L LCY 8; R5_ L MLSH 1; R6_ L MRSH 1; R7_ L LCY 8, F2=11");
    EXPECT_THAT(std::span(cpu.r).subspan(1, 7),
                testing::ElementsAre(0140003, 0100006, 060001, 01700, 0100007, 0160001, 01700));
}

TEST_F(Datapath, LoadingRZeroesTheBusAndTakesTheOldL) {
    cpu.l = 7;
    execute("R1_ L, L_ (alu), ALUF=5");
    EXPECT_EQ(std::tuple(cpu.r[1], cpu.l), std::tuple(7, 1));
}

TEST_F(Datapath, AnUndrivenBusIsAllOnesAndAMaskIsAndedWithItsSource) {
    EXPECT_EQ(read("(alu), BS=2"), all_ones);
    cpu.ir = 0275;
    EXPECT_EQ(read("DISP, SINK_ X17"), 015);
}

TEST_F(Datapath, AConstantTakesAwayEveryOtherEffectOfItsBusSource) {
    cpu.l = cpu.m = 0123;
    machine.mouse.move(1, 0);
    EXPECT_EQ(execute("MAR_ 0; RSEL=1, BS=5, F1=7; RSEL=1, BS=1, F1=7; RSEL=1, BS=4, F2=7; BS=6, F1=7"), 5);
    EXPECT_EQ(std::tuple(cpu.r[1], cpu.s[0][1], machine.mouse.dx), std::tuple(0, 0, 1));
}

TEST_F(Datapath, DispIsSignExtendedExceptOnPageZeroAndWorksInEveryTask) {
    cpu.ir = 0200;
    EXPECT_EQ(read("DISP"), 0200);
    cpu.ir = 0600;
    EXPECT_EQ(read("DISP", Task::refresh), 0177600);
    cpu.ir = 01177;
    EXPECT_EQ(read("DISP"), 0177);
}

TEST_F(Datapath, BranchConditionsSeeTheBusAndTheStateBeforeTheInstruction) {
    cpu.r[1] = 0176543;
    EXPECT_EQ(branch("SINK_ R1, BUS"), 0543U);
    EXPECT_EQ(branch("SINK_ R1, BUSODD"), 1U);
    EXPECT_EQ(branch("SINK_ R1, BUS=0"), 0U);
    EXPECT_EQ(branch("SINK_ R2, BUS=0"), 1U);
    EXPECT_EQ(branch("L_ R1, SH=0"), 1U);
    EXPECT_EQ(branch("L_ R2, SH<0"), 1U);
    EXPECT_EQ(branch("L_ R1-1, ALUCY"), 0U);
    EXPECT_EQ(branch("T_ R2+1, ALUCY"), 1U);
    EXPECT_EQ(branch("ALUCY"), 1U) << "only loading L latches the carry";
    cpu.l = 0100000;
    EXPECT_EQ(branch("R3_ L LSH 1, SH=0"), 1U);
    EXPECT_EQ(branch("R3_ L RSH 1, SH<0"), 0U);
}

TEST_F(Datapath, ABranchIsOredIntoTheNextOfTheFollowingInstruction) {
    load("SINK_ 5, BUS; SINK_ 2, BUS, :@11; @15: NOP, :@20");
    for (const int expected : {01, 015, 022}) {
        run_for(1);
        EXPECT_EQ(cpu.context(Task::emulator).mpc, expected);
    }
}

TEST_F(Datapath, LoadingIrClearsSkipAndDispatchesOnBitsZeroAndFiveToSeven) {
    cpu.skip = true;
    cpu.r[1] = 0102400;
    EXPECT_EQ(branch("IR_ R1, L_ R1+SKIP"), 015U);
    EXPECT_EQ(std::tuple(cpu.ir, cpu.skip, cpu.l), std::tuple(0102400, false, 0102401));
}

TEST_F(Datapath, TheAccumulatorsAreR3ToR0) {
    cpu.r = {030, 020, 010, 0, 034, 024, 014, 04};
    cpu.ir = 0130000;  // Source 1, destination 2.
    EXPECT_EQ(read("ACSOURCE"), 010);
    EXPECT_EQ(read("ACDEST"), 020);
    EXPECT_EQ(read("(alu), RSEL=4, F2=13"), 024);
    cpu.s[0][1] = 077;
    EXPECT_EQ(read("(alu), RSEL=1, BS=3, F2=16"), 077) << "S registers keep their address";
}

TEST_F(Datapath, AcsourceAndIdispFollowTheDispatchProm) {
    struct Row {
        Word ir;
        unsigned acsource, idisp;
    };
    for (const Row row : std::initializer_list<Row>{
             {0100000, 3, 3},   {0100100, 2, 2},  {0100200, 1, 1},    {0100300, 0, 0}, {000000, 0, 0},
             {006000, 1, 1},    {010000, 0, 2},   {016000, 1, 3},     {020000, 0, 4},  {042000, 1, 5},
             {060000, 2, 1},    {060400, 5, 0},   {061000, 3, 2},     {061400, 6, 3},  {062000, 7, 4},
             {064400, 4, 011},  {065000, 4, 012}, {063000, 016, 016}, {067000, 1, 6},  {070000, 016, 1},
             {077400, 017, 017}}) {
        cpu.ir = row.ir;
        EXPECT_EQ(std::tuple(branch("SINK_ ACSOURCE"), branch("IDISP")), std::tuple(row.acsource, row.idisp))
            << fmt::format("IR {:o}", row.ir);
    }
}

TEST_F(Datapath, DnsRotatesThroughTheNovaCarryAndDecidesTheSkip) {
    struct Row {
        Word ir;
        const char* shift;
        Word l;
        bool carry, lc;
        Word ac0;
        bool carry_after, skip;
    };
    for (const Row row : std::initializer_list<Row>{{0100000, "", 5, true, false, 5, true, false},
                                                    {0100000, "", 5, true, true, 5, false, false},
                                                    {0100020, "", 5, true, false, 5, false, false},
                                                    {0100040, "", 5, false, false, 5, true, false},
                                                    {0100060, "", 5, true, false, 5, false, false},
                                                    {0100000, "LSH 1", 2, true, false, 5, false, false},
                                                    {0100000, "RSH 1", 3, true, false, 0100001, true, false},
                                                    {0100000, "LCY 8", 1, true, false, 0400, true, false},
                                                    {0100001, "", 5, true, false, 5, true, true},
                                                    {0100002, "", 5, false, false, 5, false, true},
                                                    {0100003, "", 5, false, false, 5, false, false},
                                                    {0100004, "LSH 1", 0100000, false, false, 0, true, true},
                                                    {0100005, "", 0, false, false, 0, false, false},
                                                    {0100006, "", 5, true, false, 5, true, false},
                                                    {0100007, "", 5, true, false, 5, true, true},
                                                    {0100054, "", 0, false, false, 0777, false, true}}) {
        cpu.r[3] = 0777;
        std::tie(cpu.ir, cpu.l, cpu.carry, cpu.lc) = std::tie(row.ir, row.l, row.carry, row.lc);
        execute(fmt::format("DNS_ L {}", row.shift));
        EXPECT_EQ(std::tuple(cpu.r[3], cpu.carry, cpu.skip), std::tuple(row.ac0, row.carry_after, row.skip))
            << fmt::format("IR {:o} {}", row.ir, row.shift);
    }
}

TEST_F(Datapath, OtherTasksLeaveMSAndIrAlone) {
    execute("L_ 5; S1_ L, L_ T; L_ 6");
    execute("L_ 7; S1_ L; IR_ 7", Task::refresh);
    EXPECT_EQ(std::tuple(cpu.l, cpu.ir), std::tuple(7, 0));
    EXPECT_EQ(read("M"), 6);
    EXPECT_EQ(read("S1"), 5);
}

TEST_F(Datapath, RsnfGivesTheWiredHost) { EXPECT_EQ(read("RSNF"), 0177442); }

}  // namespace
}  // namespace alto::test
