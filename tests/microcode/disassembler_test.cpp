#include "microcode/disassembler.hpp"

#include <random>

#include "microcode/program_text.hpp"
#include "tests/helpers/soak.hpp"
#include "tests/microcode/assembling.hpp"

namespace alto::test {
namespace {

// Between them these have every function name.
constexpr std::array<unsigned, 9> distinct_tasks{0, 001, 004, 007, 010, 011, 012, 013, 014};

testing::AssertionResult reads_back(Microinstruction word, unsigned task, const mu::Names& names) {
    const std::string text = disassemble(word, task, names);
    const mu::AssembledInstruction result = assemble_instruction(text, names);
    if (result.word == word) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("task {:o}, {:011o}: {}\n", task, word.logical, text)
                                       << to_text(result.diagnostics);
}

// The long form tries every value of the 22 bits outside NEXT, which has a clause to itself.
TEST(DisassemblerSoak, EveryWordAssemblesBackToItself) {
    const bool soak = test::soaking();
    const mu::Names names;
    std::mt19937 random(1973);
    for (const unsigned task : distinct_tasks) {
        for (std::uint32_t count = 0; count < (soak ? 1U << 22 : 8000U); ++count) {
            auto logical = static_cast<std::uint32_t>(random());
            if (soak) logical = count << 10 | (logical & 01777);
            if (!soak && count % 2 == 0) logical &= 0x07FFFFFF;  // RSEL 0 has most of the special cases.
            ASSERT_TRUE(reads_back({logical}, task, names));
        }
    }
}

TEST(Disassembler, PrintsWhatAPersonWouldWrite) {
    const std::vector<std::pair<unsigned, std::string>> statements{
        {0, "NOP;"},
        {0, "L_ AC0-1, BUS=0, :More;"},
        {0, "MAR_ L_ T_ Count+1;"},
        {0, "L_ AC1-T, T_ AC1;"},
        {0, "AC0_ L MRSH 1, L_ T;"},
        {0, "AC0_ L, L_ 0+1, TASK;"},
        {0, "Count_ L, SWMODE, :@20;"},
        {0, "DNS_ L LCY 8;"},
        {0, "XMAR_ M OR T;"},
        {0, "MAR_ 420;"},
        {0, "IR_ T_ MD;"},
        {0, "L_ ACSOURCE;"},
        {0, "SINK_ R0, BUS;"},
        {0, "L_ DISP, SINK_ X17;"},
        {016, "KDATA_ KSTAT, RWC;"},
        {007, "MD_ EIDFCT, TASK;"},
        {007, "L_ EPFCT;"},
        {011, "DDR_ MD;"},
        {012, "XPREG_ R20;"},
        {013, "SINK_ MD, SETMODE;"},
        {014, "EVENFIELD;"},
        {017, "SRB_ S2;"},
        {0, "L_ 2, F1=0;"},
        {0, "L_ (alu), ALUF=16, F1=14, F2=17;"},
        {010, "T_ (bus), RSEL=5, BS=3;"},
    };
    const mu::Names names(assemble_text(count_ones).program);
    for (const auto& [task, text] : statements) {
        const Microinstruction word = assemble_instruction(text, names, 0777).word.value_or(Microinstruction{});
        EXPECT_EQ(disassemble(word, task, names, 0777), text);
    }
}

TEST(Disassembler, AProgramKeepsItsWordsAndSymbols) {
    const mu::Program original = assemble_text(count_ones + "$Low $M7:37;\n$Page $400;\n!1,1,Elsewhere;").program;
    const std::string text = disassemble_program(original);
    const mu::Assembly again = assemble_text(text);
    EXPECT_EQ(to_text(again.diagnostics), "");
    EXPECT_EQ(again.program.words, original.words);
    EXPECT_THAT(again.program.symbols, testing::UnorderedElementsAreArray(original.symbols));
    EXPECT_THAT(text, testing::ContainsRegex("Scan: +L_ AC0-1, BUS=0; +0003\n@4: +T_ AC0, :More;"));
}

TEST(Disassembler, NoSymbolCanChangeWhatTheTextMeans) {
    const std::vector<std::string> awkward{"A",
                                           "AX",
                                           "A+1",
                                           "A-T",
                                           "B<",
                                           "L",
                                           "R1",
                                           "@7",
                                           "F1=3",
                                           "x;y",
                                           "a b",
                                           "\n#evil",
                                           "",
                                           "TASK",
                                           "17+T",
                                           "(bus).T",
                                           "END",
                                           "c_d",
                                           "é",
                                           "Fine",
                                           "Good",
                                           "ONE",
                                           std::string(255, 'n')};
    std::mt19937 random(1979);
    for (const unsigned task : distinct_tasks) {
        mu::Program program;
        for (std::optional<Microinstruction>& word : program.words) {
            if (random() % 8 != 0) word = {static_cast<std::uint32_t>(random()) & 0x1FFFFFFF};
        }
        for (std::size_t count = 0; count < 2 * awkward.size(); ++count) {
            const auto memory = static_cast<mu::Memory>(std::min<std::size_t>(1 + random() % 5, 3));
            program.symbols.push_back({memory, word(random() % 5), awkward[random() % awkward.size()]});
        }
        const mu::Assembly again = assemble_text(disassemble_program(program, task));
        EXPECT_TRUE(again.ok()) << to_text(again.diagnostics);
        EXPECT_TRUE(again.program.words == program.words);
    }
}

}  // namespace
}  // namespace alto::test
