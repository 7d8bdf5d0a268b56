#include <gmock/gmock.h>

#include <numeric>

#include "microcode/constants.hpp"
#include "roms/built_in.hpp"
#include "tests/roms/path_rules.hpp"

namespace alto::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::IsSubsetOf;
using testing::StartsWith;

std::vector<unsigned> offsets_up_to(unsigned last) {
    std::vector<unsigned> offsets(last + 1);
    std::iota(offsets.begin(), offsets.end(), 0);
    return offsets;
}

PathReport walk_the_rom() {
    std::vector<PathEntry> entries;
    for (const MicroAddress task : std::array<MicroAddress, 10>{0, 04, 07, 010, 011, 012, 013, 014, 015, 016}) {
        entries.push_back({task, task});
    }
    for (const MicroAddress address : std::array<MicroAddress, 7>{020, 037, 0105, 0106, 0120, 0121, 0124}) {
        entries.push_back({0, address});
    }
    entries.push_back({0, 022, true});
    for (MicroAddress address = 0160; address <= 0177; ++address) entries.push_back({0, address, true});

    return walk_paths(roms::built_in_assembly().program, entries,
                      {
                          {"Swap", offsets_up_to(3)},
                          {"Direct", {0, 1, 2, 3, 4, 5, 6, 7, 016, 017}},
                          {"Jmp", offsets_up_to(5)},
                          {"JmpAt", offsets_up_to(6)},
                          {"Dir", offsets_up_to(026)},
                          {"Rotate0", offsets_up_to(020)},
                          {"RotatedSource", {0, 1, 2, 3, 4, 5, 010}},
                          {"Prime", {1, 2, 3}},
                          {"MouseStill", offsets_up_to(010)},
                          {"ReadWord", {0, 2, 3}},
                      });
}

TEST(Rom, TheEmbeddedImageIsTheEmbeddedSource) {
    const mu::Assembly& assembly = roms::built_in_assembly();
    EXPECT_EQ(to_text(assembly.diagnostics), "");
    EXPECT_TRUE(assembly.program.bank() == roms::built_in_firmware().rom0);
    EXPECT_EQ(roms::built_in_firmware().constants, standard_constants());
}

TEST(Rom, EveryPathObeysTheTimingAndTaskRules) { EXPECT_THAT(walk_the_rom().faults, IsEmpty()); }

TEST(Rom, EveryWordCanBeReached) {
    const PathReport report = walk_the_rom();
    for (MicroAddress address = 0; address < bank_words; ++address) {
        EXPECT_EQ(report.reached[address], roms::built_in_assembly().program.words.at(address).has_value())
            << std::oct << address;
    }
}

TEST(Rom, EachTaskLoadsOnlyItsOwnRegisters) {
    const std::map<unsigned, std::set<unsigned>> allowed{
        {0, {0, 1, 2, 3, 4, 5, 6, 7, 010, 025, 035, 036, 037, 041, 042, 043, 044, 045, 046, 047, 050, 051}},
        {04, {4, 025, 031, 032, 033, 034}},
        {07, {4, 012, 013, 025}},
        {010, {4, 011, 020, 021, 025, 027, 037}},
        {011, {023, 025, 026, 030}},
        {013, {022, 023, 024, 025, 026, 030}},
        {014, {4, 020, 022, 024, 025, 027}},
        {015, {4}},
        {016, {025, 031, 032, 033}},
    };
    for (const auto& [task, loaded] : walk_the_rom().registers_loaded) {
        EXPECT_THAT(loaded, IsSubsetOf(allowed.at(task))) << "task " << std::oct << task;
    }
}

TEST(PathRules, EachKindOfFaultIsFound) {
    struct Example {
        unsigned task;
        std::string body;
        std::string fault;
    };
    const std::vector<Example> examples{
        {0, "MAR_ R1; MAR_ R1; MAR_ R1; MAR_ R1; MAR_ R1", "too long without a TASK"},
        {0, "NOP; TASK; NOP; TASK; NOP", "TASK where a switch would void it"},
        {0, "NOP; TASK; MAR_ R1", "work carried across a switch"},
        {0, "L_ R1, TASK; SH=0", "work carried across a switch"},
        {0, "NOP; SWMODE; TASK", "TASK carried into the RAM"},
        {0, "T_ R1; TASK; NOP; L_ R2+T", "T used after a switch"},
        {0, "L_ R1; TASK; NOP; R2_ L", "L used after a switch"},
        {0, "L_ R1; TASK; R25_ L; L_ R25", "R25 used after a switch"},
        {0, "MAR_ R1; L_ MD", "a transfer straight after MAR"},
        {0, "MAR_ R1; TASK; NOP; L_ MD", "a read with no data"},
        {0, "MAR_ R1; NOP; NOP; NOP; MD_ R2", "a store that is lost"},
        {0, "MAR_ R37", "a refresh by mistake"},
        {0, "SINK_ R1, BUS=0; NOP; NOP; NOP", "a stray branch"},
        {010, "L_ R1; L_ M", "another task's function"},
        {016, "NOP", "a wakeup that cannot restart"},
    };
    for (const Example& example : examples) {
        std::string text = "#AltoConsts23.mu;\nStart: ";
        for (const char letter : example.body) text += letter == ';' ? ";\n" : std::string(1, letter);
        const mu::Assembly assembly = mu::assemble({{"example.mu", text + ";\nNOP;\nTASK;\nNOP, :Start;\n"}});
        ASSERT_EQ(to_text(assembly.diagnostics), "");
        EXPECT_THAT(walk_paths(assembly.program, {{example.task, 0}}).faults, Contains(StartsWith(example.fault)))
            << example.body;
    }
}

}  // namespace
}  // namespace alto::test
