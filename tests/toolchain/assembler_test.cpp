#include <gmock/gmock.h>

#include "tests/helpers/errors.hpp"
#include "tests/toolchain/building.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Word> words_of_main(const std::string& lines) {
    const Program program = build_program("", ".code main\n" + lines);
    const debug::Span code = program.debug.function_at(word(program.debug.label("main")->address))->code;
    return {program.memory.begin() + code.from, program.memory.begin() + code.to};
}

TEST(Assembler, EncodesEachKindOfInstruction) {
    const std::vector<std::pair<std::string, Word>> cases{{"jmp .", 0400},
                                                          {"jsr @0100", 06100},
                                                          {"isz -1,2", 011377},
                                                          {"dsz 127,3", 015577},
                                                          {"lda 2,0377", 030377},
                                                          {"STA 3, @-128, 2", 057200},
                                                          {"com 0,0", 0100000},
                                                          {"AddZL# 1,2,SZC", 0133132},
                                                          {"subcs 3,0,sbn", 0162767},
                                                          {"movor 0,1,skp", 0105241},
                                                          {"cycle 12", 060014},
                                                          {"dir", 061000},
                                                          {"bitblt", 061024},
                                                          {"xmsta", 061026},
                                                          {"jsris -2", 065376},
                                                          {"convert 3", 067003},
                                                          {"jsrii .", 064400},
                                                          {"lda 0,$temp+1", 020003},
                                                          {"lda 1,__sp", 024001},
                                                          {"nop", 0101010}};
    for (const auto& [text, bits] : cases) EXPECT_THAT(words_of_main(text), ElementsAre(bits)) << text;
}

TEST(Assembler, ReadsBackWhatTheDisassemblerWrites) {
    std::string text;
    std::vector<Word> expected;
    for (unsigned bits = 0; bits <= all_ones; bits += 7) {
        const bool is_relative = (bits < nova::cycle && (bits >> 8 & 3) == 1) || (bits & ~0377U) == nova::jsrii;
        if (is_relative) continue;
        expected.push_back(word(bits));
        text += nova::disassemble(word(bits), 0) + "\n";
    }
    EXPECT_EQ(words_of_main(text), expected);
}

TEST(Assembler, WorksOutExpressionsAsCDoes) {
    EXPECT_THAT(
        words_of_main("N = 2 + 3 * 4\n.word N, -N, 1 << 4 | 1, ~0 & 0xFF, 017 % 4, (1 + 1) * 0b11, 'a', ',', '\\n'"),
        ElementsAre(14, 0177762, 17, 255, 3, 6, 'a', ',', '\n'));
}

TEST(Assembler, LaysOutData) {
    EXPECT_THAT(words_of_main("a: .string \"a;\"\n.text \"abcd\"\n.blk 2\nb: .word b - a ; a comment"),
                ElementsAre('a', ';', 0, 4 << 8 | 'a', 'b' << 8 | 'c', 'd' << 8, 0, 0, 8));
}

TEST(Assembler, LetsEachSectionHaveItsOwnLabels) {
    EXPECT_THAT(words_of_main("nop\nloop: jmp loop\n.code other\nloop: jmp loop"),
                ElementsAre(nova::no_operation, 0400));
}

TEST(Assembler, ReadsAFileAsWindowsSavesIt) {
    EXPECT_EQ(build_program("", "\xEF\xBB\xBF.CODE main \r\n\r\n\tJMP\t0 , 3\r\n").memory,
              build_program("", ".code main\njmp 0,3").memory);
}

TEST(Assembler, ShowsTheLineAndPointsAtTheFault) {
    EXPECT_EQ(test::error_from([] { words_of_main("\tlda 4, x"); }),
              "test.asm:2:6: an accumulator must be a number from 0 to 3\n    \tlda 4, x\n    \t    ^");
}

TEST(Assembler, WarnsOfCodeThatCanRunOffItsEnd) {
    const auto warnings_of = [](const std::string& lines) { return assemble(".code f\n" + lines, "a.asm").warnings; };
    for (const char* open : {"nop\nmov 0,1", "dsz 5\njmp f", "mov 0,0,szr\njmp 0,3"})
        EXPECT_THAT(warnings_of(open), ElementsAre(HasSubstr("a.asm:3: warning: control can run off the end of 'f'")));
    for (const char* closed : {"", "jmp 0,3", "blks\njmp .", "jsr exit", "bri", "jmp .\n.word 1"})
        EXPECT_THAT(warnings_of(closed), testing::IsEmpty()) << closed;
}

TEST(Assembler, NamesTheCauseOfEachFault) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"lod 0,1", "2:1: unknown instruction"},
        {"lda 0 1", "expected ','"},
        {"lda 0,200,2", "displacement must be a number from -128 to 127"},
        {"lda 0,1,1", "index accumulator"},
        {"add 0,1,never", "expected SKP"},
        {"sta 0,=5", "a literal cannot be changed"},
        {"a: nop\na: nop", "'a' is defined twice"},
        {".word 65536", "does not fit in 16 bits"},
        {".word 089", "not a number"},
        {".word 1/0", "division by zero"},
        {".word main*2", "an address can only"},
        {".blk later\nlater = 3", "must be defined before"},
        {".string \"open", "closing quote"},
        {"a: nop\nb: .word b-a", "across instructions"},
        {"jmp .+9", "outside this section"},
        {"lda 0,$frame+40", "only 40"},
        {"nop nop", "end of the line"},
        {".global nothing", "label of this file"},
        {"jsr missing", "test.asm:2: 'missing' is used by 'main' but defined nowhere"},
        {"lda 0,@far\n.blk 300\nfar: .word 0", "pointer is out of reach"},
        {"lda 0,table\n.data table\nnop", "test.asm:4: instructions belong in a .code section"},
        {".word " + repeated("(", 5000), "nested too deeply"},
        {repeated(".blk 60000\n", 2), "larger than the Alto's memory"}};
    for (const auto& one : cases)
        EXPECT_THAT(test::error_from([&] { words_of_main(one.first); }), HasSubstr(one.second));
    EXPECT_THAT(test::error_from([] { assemble("nop", "a"); }), HasSubstr("begin a section first"));
}

}  // namespace
}  // namespace alto::toolchain
