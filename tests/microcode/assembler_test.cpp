#include "microcode/constants.hpp"
#include "microcode/listing.hpp"
#include "support/error.hpp"
#include "tests/helpers/property.hpp"
#include "tests/microcode/assembling.hpp"

namespace alto::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string repeated(std::string_view piece, unsigned count) {
    std::string text;
    for (; count > 0; --count) text += piece;
    return text;
}

std::string replaced(std::string_view text, char old, std::string_view replacement) {
    std::string result;
    for (const char letter : text) result += letter == old ? replacement : std::string_view(&letter, 1);
    return result;
}

TEST(Assembler, PlacesAndLinksAWholeRoutine) {
    const mu::Assembly assembly = assemble_text(count_ones);
    MicrocodeBank expected{{{000154002005},
                            {001016002010},
                            {001020000003},
                            {003300012004},
                            {003000004000},
                            {003004000006},
                            {001254402007},
                            {001020000003},
                            {002004000020}}};
    expected[0100] = {000001602002};
    EXPECT_EQ(to_text(assembly.diagnostics), "");
    EXPECT_EQ(assembly.program.bank(), expected);
    EXPECT_EQ(assembly.program.words_used(), 10);
}

TEST(Assembler, TextAsPeopleSaveItGivesTheSameProgram) {
    const mu::Program clean = assemble_text(count_ones).program;
    for (const std::string& text :
         {replaced(count_ones, '\n', "\r"), replaced(count_ones, '\n', "\r\n\r\n"), "\xEF\xBB\xBF" + count_ones,
          replaced(count_ones, '\n', "\x1A(500)\\f8;x\r"), replaced(count_ones, ' ', "\t\f\u00A0"),
          replaced(count_ones, '_', " <- "), replaced(count_ones, '_', "←"), count_ones + "END;\nnot Mu at all"}) {
        const mu::Assembly assembly = assemble_text(text);
        EXPECT_EQ(to_text(assembly.diagnostics), "");
        EXPECT_TRUE(assembly.program == clean) << text;
    }
}

TEST(Assembler, PredefinitionsTakeTheLowestAddressesThatFit) {
    const std::vector<std::pair<std::string, std::vector<unsigned>>> cases{
        {"!1,2,A,B;", {0, 1}},
        {"!1,1,A;\n!1,2,B,C;", {1, 2, 3}},
        {"!0,1,A;\n!7,10,B,,C;\n!0,1,D;", {0, 010, 012, 1}},
        {"!3,4,A,,,B,,,;\nC: :C;", {0, 3, 1}},
        {"!1777,2,A,B;", {01776, 01777}},
        {"%1,1777,100,A;", {0100}},
        {"%60,77,3,A,B,C,D;", {003, 023, 043, 063}},
        {"%0,1777,43,A;\n%60,77,3,B,C,D;", {043, 0103, 0123, 0143}},
        {"%11,0,0,A,B,C,D;", {0, 1, 010, 011}},
        {"@0: NOP;\n@5: A: B: NOP;\nC: :C;", {5, 5, 1}},
    };
    for (const auto& [text, addresses] : cases) {
        const mu::Assembly assembly = assemble_text(text);
        EXPECT_EQ(to_text(assembly.diagnostics), "");
        for (std::size_t index = 0; index < addresses.size(); ++index) {
            EXPECT_EQ(assembly.program.address_of(std::string(1, "ABCD"[index])), addresses[index]) << text;
        }
    }
}

TEST(Assembler, PrimitivesDeclareADevicesFunctions) {
    const mu::Assembly assembly = assemble_text(
        "$Kick $L016014,0,0;\n$Port $L026012,014003,124100;\n$Peek $L0,066010,100;\n$Low $M7:37;\n"
        "Port_ Port, Kick;\nL_ Peek;\nT_ DISP, SINK_ Low, :@0;");
    EXPECT_EQ(to_text(assembly.diagnostics), "");
    EXPECT_EQ(assembly.program.bank()[0].logical, 0x003CA001U);
    EXPECT_EQ(assembly.program.bank()[1].logical, 0x00208402U);
    EXPECT_EQ(assembly.program.bank()[2].logical, 0x70700800U);
}

TEST(Assembler, EachFaultIsOneErrorWithItsPlace) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"$X $12345;\nL_ X+1, :@0;", "1:5: error: the constant PROM does not hold 12345"},
        {"$X $M5:377;", "no mask 377 for bus source 5"},
        {"$X $M3:377;", "only bus sources 4 to 7"},
        {"$X $R100;\nX_ L, :X;", "from 0 to 77"},
        {"$X $9;", "in octal"},
        {"$X $L016020,0,0;", "F1 goes up to 17"},
        {"$X $L176000,0,0;", "type 77 is not"},
        {"$X $L016014,0;", "three numbers"},
        {"$X R1;", "expected '$'"},
        {"$X $R1;\n$X $R1;\n$X $R2;", "3:2: error: X already means something else, since main.mu:1"},
        {"$X $R1;\n:X;", "X already means something else"},
        {"A: NOP;\nA: :A;", "2:1: error: A already labels the instruction at main.mu:1"},
        {":A;\n!1,2,A,B;\nA: :B;", "first mention of A"},
        {"NOP;\n :Lost;", "2:3: error: no instruction has the label Lost"},
        {"%0,1777,20,A;\n%0,1777,20,B;\n:B;", "clashes at 20, taken at main.mu:1"},
        {"NOP;\n@0: :@0;", "address 0 clashes"},
        {"!1,2,@4;", "is an address already"},
        {"!1,2,A,B;\nA: B: :A;", "only one predefined label"},
        {"!1,2,A,B,C;", "3 names for a block of 2"},
        {"!1,0,A;", "at least one word"},
        {"%1,1777,0,A,B,C;", "no addresses in a bank fit"},
        {"NOP, :@0", "ends before this statement's ';'"},
        {"#;", "name of a file"},
        {"#gone.mu;\nL_ Unknown;", "1:2: error: cannot find gone.mu"},
        {repeated("NOP;\n", 5000), "1025:1: error: no room"},
        {repeated("x", 5000) + ";", "at most 255 characters"},
        {repeated(",", 20000) + ";", "at most 10000"},
        {std::string("N\0O\0P\0", 6), "main.mu: error: holds zero bytes"},
    };
    for (const auto& [text, message] : cases) {
        const mu::Assembly assembly = assemble_text(text);
        EXPECT_EQ(assembly.error_count(), 1) << to_text(assembly.diagnostics);
        EXPECT_THAT(to_text(assembly.diagnostics), HasSubstr(message));
    }
}

TEST(Assembler, ReportsSeveralErrorsAndPointsAtEach) {
    EXPECT_EQ(messages_for("\tL← Oops;\x1B[2J\nNOP;\nTASK,\n  BLOCK;\n"),
              "main.mu:1:5: error: Oops is not declared\n"
              "        \tL← Oops;?[2J\n"
              "        \t   ^\n"
              "main.mu:4:3: error: two values for F1: 2 for TASK and 3 for BLOCK\n"
              "          BLOCK;\n"
              "          ^\n");
}

TEST(Assembler, StopsAtTheErrorLimit) {
    const mu::Assembly assembly = assemble_text(repeated("Oops;\n", 500));
    EXPECT_EQ(assembly.error_count(), mu::error_limit);
    EXPECT_THAT(assembly.diagnostics.back().cause, HasSubstr("stopped after"));
}

TEST(Assembler, FillsAWholeBankAndWarnsOfRunningOffTheEnd) {
    const mu::Assembly assembly = assemble_text(repeated("NOP;\n", bank_words));
    EXPECT_TRUE(assembly.ok());
    EXPECT_EQ(assembly.program.words_used(), bank_words);
    EXPECT_THAT(to_text(assembly.diagnostics), HasSubstr("1024:1: warning: nothing follows"));
}

TEST(StandardDefinitions, NameEveryAssignedConstantAndMayBeIncludedTwice) {
    const mu::Assembly assembly = assemble_text("#ALTOCONSTS23.MU;\n#altoconsts23.mu;\n$500 $500;");
    EXPECT_EQ(to_text(assembly.diagnostics), "");
    for (unsigned address = 0; address < mu::constant_count; ++address) {
        const Word value = standard_constants()[address];
        const bool assigned = address < 8 || value != all_ones;
        EXPECT_EQ(assembly.program.constants[address], assigned ? std::optional(value) : std::nullopt) << address;
    }
}

TEST(StandardDefinitions, GiveWayToTheUsersOwn) {
    const mu::Assembly own_file =
        assemble_text("#AltoConsts23.mu;\nMine, :@0;", {{"AltoConsts23.mu", "$Mine $L16014,0,0;"}});
    EXPECT_EQ(own_file.program.bank()[0].logical, 014U << 16);

    const mu::Assembly own_name = assemble_text("#AltoConsts23.mu;\n$EWFCT $R5;\nT_ EWFCT, :@0;");
    EXPECT_EQ(own_name.program.bank()[0].rsel(), 5);
    EXPECT_THAT(to_text(own_name.diagnostics), HasSubstr("warning: this replaces the standard meaning of EWFCT"));
}

TEST(Includes, ALoopIsNamed) {
    EXPECT_THAT(messages_for("#a;", {{"a", "#b;"}, {"b", "\n#a;"}}),
                AllOf(HasSubstr("b:2:2"), HasSubstr(": a -> b -> a")));
}

TEST(Includes, DepthAndNumberAreLimited) {
    MuFiles chain;
    MuFiles doubling{{"20", ""}};
    for (unsigned level = 0; level < 100; ++level) {
        const std::string next = fmt::format("#{};\n", level + 1);
        chain.emplace(std::to_string(level), next);
        doubling.emplace(std::to_string(level), next + next);
    }
    EXPECT_THAT(messages_for("#0;", chain), HasSubstr("deeper than the limit of 64"));
    EXPECT_THAT(messages_for("#0;", doubling), HasSubstr("limit of 10000 files"));
}

TEST(Assembler, RefusesSourcesPastTheSizeLimit) {
    std::vector<mu::SourceFile> sources(1);
    sources[0] = {"huge.mu", std::string(mu::source_size_limit + 1, ';')};
    EXPECT_THAT(to_text(mu::assemble(std::move(sources)).diagnostics), HasSubstr("limit of 256 MiB"));
}

TEST(Includes, ALoadersErrorBecomesADiagnostic) {
    const auto refuse = [](std::string_view, std::string_view) -> std::optional<mu::SourceFile> {
        throw Error("locked");
    };
    EXPECT_THAT(to_text(mu::assemble({{"m", "#x;"}}, refuse).diagnostics), HasSubstr("m:1:2: error: locked"));
}

TEST(Includes, EmbeddedFilesAreFoundBesideTheirIncluder) {
    const std::vector<EmbeddedFile> files{{"tasks/disk_word.mu", "#Seek.mu;"}, {"tasks/seek.mu", "Seek: :Seek;"}};
    EXPECT_EQ(mu::assemble({{"rom.mu", "#tasks/disk_word.mu;"}}, mu::include_from(files)).program.address_of("Seek"),
              0);
}

TEST(SourceMap, LeadsFromWordsToLinesAndBack) {
    const mu::Assembly assembly = assemble_text("#ones.mu;\n\nLast: :Ones;", {{"ones.mu", count_ones}});
    const mu::SourceMap& map = assembly.map;
    EXPECT_EQ(map.files.at(1).name, "ones.mu");
    EXPECT_EQ(map.lines[6], (mu::SourceLines{1, 14, 15}));
    EXPECT_EQ(map.address_at(1, 15), 6);
    EXPECT_EQ(map.address_at(0, 3), 011);
    EXPECT_EQ(map.address_at(0, 2), std::nullopt);
    EXPECT_THAT(assembly.program.labels_at(3), ElementsAre("Scan"));
    EXPECT_THAT(assembly.program.labels_at(020), ElementsAre());
}

TEST(Listing, ShowsWordsBesideTheirLinesThenLabelsAndRoom) {
    EXPECT_THAT(listing(assemble_text(count_ones)),
                AllOf(HasSubstr("0003  03300012004   3  6  0  0  1 0 1 0004     10  Scan: L_ AC0-1, BUS=0;"),
                      HasSubstr("0100  Ones\n"), HasSubstr("10 of 1024 words used. Unused: 11-77 101-1777\n")));
}

RC_GTEST_PROP(Assembler, ADamagedSourceEndsInDiagnosticsThatPointIntoIt, ()) {
    std::string text = count_ones;
    for (int edits = *rc::gen::inRange(1, 12); edits > 0; --edits) {
        const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
        text[place] = *rc::gen::elementOf(std::string("$!%#,:_;\n\x1A\xE2 07LMRT<-@"));
    }
    for (const mu::Diagnostic& diagnostic : assemble_text(text).diagnostics) {
        RC_ASSERT(diagnostic.line >= 1U);
        RC_ASSERT(diagnostic.column <= diagnostic.source_line.size());
        RC_ASSERT(text.find(diagnostic.source_line) != std::string::npos);
    }
}

}  // namespace
}  // namespace alto::test
