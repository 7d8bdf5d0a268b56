#include "microcode/names.hpp"
#include "tests/microcode/assembling.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

struct Encoded {
    const char* text;
    unsigned rsel, aluf, bs, f1, f2, load_t, load_l;
};

struct Faulted {
    const char* text;
    const char* message;
};

// clang-format off
const std::vector<Encoded> encodings{
    //                              RSEL ALUF BS  F1   F2   T  L
    {"NOP",                         0,   0,   0,  0,   0,   0, 0},
    {"L_ T_ R5",                    5,   0,   0,  0,   0,   1, 1},
    {"L_ R5 OR T",                  5,   2,   0,  0,   0,   0, 1},
    {"L_ R5 AND T",                 5,   3,   0,  0,   0,   0, 1},
    {"L_ R5 XOR T",                 5,   4,   0,  0,   0,   0, 1},
    {"T_ R5+1",                     5,   5,   0,  0,   0,   1, 0},
    {"T_ R5-1",                     5,   6,   0,  0,   0,   1, 0},
    {"MAR_ R5+T",                   5,   7,   0,  1,   0,   0, 0},
    {"XMAR_ R5-T",                  5,   010, 0,  1,   6,   0, 0},
    {"L_ R5-T-1",                   5,   011, 0,  0,   0,   0, 1},
    {"L_ R5+T+1",                   5,   012, 0,  0,   0,   0, 1},
    {"L_ R5+INCT",                  5,   012, 0,  0,   0,   0, 1},
    {"L_ R5+SKIP",                  5,   013, 0,  0,   0,   0, 1},
    {"T_ MD.T",                     0,   014, 5,  0,   0,   1, 0},
    {"L_ MOUSE AND NOT T",          0,   015, 6,  0,   0,   0, 1},
    {"L_ T, MD_ S3",                3,   1,   3,  0,   6,   0, 1},
    {"S3_ L, TASK",                 3,   0,   4,  2,   0,   0, 0},
    {"IR_ M",                       0,   0,   3,  0,   014, 0, 0},
    {"R7_ L LSH 1, SH<0",           7,   0,   1,  4,   2,   0, 0},
    {"R7_ L RSH 1, SH=0",           7,   0,   1,  5,   3,   0, 0},
    {"R7_ L LCY 8, ALUCY",          7,   0,   1,  6,   5,   0, 0},
    {"R7_ L MLSH 1",                7,   0,   1,  4,   011, 0, 0},
    {"R7_ L MRSH 1",                7,   0,   1,  5,   011, 0, 0},
    {"DNS_ L LCY 8",                0,   0,   1,  6,   012, 0, 0},
    {"ACDEST_ L",                   0,   0,   1,  0,   013, 0, 0},
    {"T_ ACSOURCE",                 0,   0,   0,  0,   016, 1, 0},
    {"L_ RSNF",                     0,   0,   2,  016, 0,   0, 1},
    {"RMR_ R1, BUSODD",             1,   0,   0,  013, 010, 0, 0},
    {"T_ 400",                      3,   0,   3,  7,   0,   1, 0},
    {"T_ 400, TASK",                3,   0,   3,  2,   7,   1, 0},
    {"MAR_ 2+T",                    0,   7,   2,  1,   7,   0, 0},
    {"T_ ALLONES",                  0,   0,   4,  7,   0,   1, 0},
    {"T_ -2-1",                     0,   6,   3,  7,   0,   1, 0},
    {"L_ 0",                        0,   0,   0,  7,   0,   0, 1},
    {"L_ 0+1, R7_ L",               7,   5,   1,  0,   0,   0, 1},
    {"L_ DISP, SINK_ X17",          3,   0,   7,  0,   0,   0, 1},
    {"KDATA_ KSTAT, RWC",           0,   0,   3,  017, 011, 0, 0},
    {"MD_ EIDFCT, EWFCT",           0,   0,   4,  015, 6,   0, 0},
    {"DDR_ MD, BLOCK",              0,   0,   5,  3,   010, 0, 0},
    {"L <- R5, MD ← R5,",           5,   0,   0,  0,   6,   0, 1},
    {"L_ (alu), ALUF=17, F1=14",    0,   017, 0,  014, 0,   0, 1},
    {"T_ (bus), RSEL=37, BS=2",     037, 0,   2,  0,   0,   1, 0},
};
// clang-format on

TEST(Clauses, SetTheFieldsThatTheHardwareNeeds) {
    const mu::Names names;
    for (const Encoded& row : encodings) {
        const mu::AssembledInstruction result = assemble_instruction(row.text, names, 0123);
        const std::uint32_t expected = row.rsel << 27 | row.aluf << 23 | row.bs << 20 | row.f1 << 16 | row.f2 << 12 |
                                       row.load_t << 11 | row.load_l << 10 | 0123;
        EXPECT_EQ(to_text(result.diagnostics), "");
        EXPECT_EQ(result.word.value_or(Microinstruction{}).logical, expected) << row.text;
    }
}

TEST(Clauses, WhatTheHardwareCannotDoIsRefused) {
    const std::vector<Faulted> refusals{
        {"TASK, BLOCK", "1:7: error: two values for F1: 2 for TASK and 3 for BLOCK"},
        {"L_ R1, T_ R2", "two values for RSEL"},
        {"R1_ L, T_ R1", "two values for BS"},
        {"L_ R1+1, MAR_ R1", "two values for ALUF"},
        {"MD_ R1, BUS=0", "two values for F2"},
        {":@1, :@2", "NEXT cannot be both"},
        {"MAR_ 2, BUS=0", "needs F1 or F2"},
        {"R3_ L, T_ 177400", "cuts off R3"},
        {"L_ R0, T_ 0", "cuts off R0"},
        {"L_ R0, T_ ACSOURCE", "lets IR choose"},
        {"MAR_ R1, MD_ R1", "XMAR"},
        {"L_ X17", "mask for bus source 7"},
        {"S1_ L LSH 1", "unshifted"},
        {"R1_ R2", "shifter's output"},
        {"L_ L", "ALU's output"},
        {"MD_ T", "bus source"},
        {"DISP_ R1", "DISP cannot be loaded"},
        {"L_ IR", "IR cannot be read"},
        {"R1", "not a function"},
        {"L_ T+2", "as in 2+T"},
        {"L_ 12345+T", "PROM does not hold 12345"},
        {"L_ 18", "not an octal number"},
        {"task", "TASK is, and case matters"},
        {"L_ R1\nT_ R2", "is a ';' missing"},
        {"L_", "expected a source"},
        {":Nowhere", "no instruction has the label Nowhere"},
        {"NOP;\nNOP", "one instruction only"},
        {"", "expected an instruction"},
    };
    const mu::Names names;
    for (const Faulted& row : refusals) {
        const mu::AssembledInstruction result = assemble_instruction(row.text, names);
        EXPECT_FALSE(result.word) << row.text;
        EXPECT_THAT(to_text(result.diagnostics), HasSubstr(row.message));
    }
}

TEST(Clauses, ALoadThatIsNotWhatTheTextSuggestsGetsAWarning) {
    const std::vector<Faulted> surprises{
        {"T_ R1-T", "warning: with this ALU function T loads from the bus"},
        {"T_ R1, L_ R1+1", "T loads the ALU's output, not R1"},
        {"MD_ R1+1", "MD loads from the bus"},
        {"MAR_ S37", "refresh"},
    };
    const mu::Names names;
    for (const Faulted& row : surprises) {
        const mu::AssembledInstruction result = assemble_instruction(row.text, names);
        EXPECT_TRUE(result.word) << row.text;
        EXPECT_THAT(to_text(result.diagnostics), HasSubstr(row.message));
    }
}

TEST(Clauses, BlanksDecideOnlyBetweenTwoReadings) {
    const mu::Names names(assemble_text("$A $R1;\n$AX $R2;").program);
    const auto word_for = [&](const char* text) { return assemble_instruction(text, names).word; };
    EXPECT_EQ(word_for("L_ A XOR T"), word_for("L_ R1 XOR T"));
    EXPECT_EQ(word_for("L_ AX OR T"), word_for("L_ R2 OR T"));
    EXPECT_EQ(word_for("L_ A X + 1"), word_for("L_ R2+1"));
    EXPECT_THAT(to_text(assemble_instruction("L_ AXORT", names).diagnostics), HasSubstr("two readings"));
}

}  // namespace
}  // namespace alto::test
