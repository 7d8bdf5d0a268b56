#include "microcode/mb_file.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/microcode/assembling.hpp"

namespace alto::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class MuCommand : public testing::Test {
protected:
    // Every argument with a period in it is a file in the scratch folder.
    Outcome run(Arguments arguments) const {
        for (std::string& argument : arguments) {
            if (argument.find('.') != std::string::npos) argument = scratch / argument;
        }
        arguments.insert(arguments.begin(), "mu");
        return run_alto(arguments);
    }

    std::string contents(const char* name) const { return read_file(scratch / name, mebibyte); }
    mu::Program program_in(const char* name) const { return mu::decode_mb(contents(name), name); }

    Scratch scratch;
    Path ones = scratch.file("ones.mu", count_ones);
};

TEST_F(MuCommand, AssemblesQuietlyWithAListing) {
    const Outcome outcome = run({"ones.mu", "-o", "ones.mb", "--listing", "ones.txt"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out + outcome.err, "");
    EXPECT_EQ(program_in("ones.mb").bank()[0100].logical, 01602002U);
    EXPECT_THAT(contents("ones.txt"), HasSubstr("0100  00001602002"));
}

TEST_F(MuCommand, TheOutputsExtensionPicksTheFormat) {
    ASSERT_EQ(run({"ones.mu", "-o", "a.MB"}).status, 0);
    ASSERT_EQ(run({"a.MB", "-o", "b.mu"}).status, 0);
    ASSERT_EQ(run({"b.mu", "-o", "c.packed"}).status, 0);
    ASSERT_EQ(run({"c.packed", "-o", "d.mb"}).status, 0);
    ASSERT_EQ(run({"b.mu", "-o", "e.lst"}).status, 0);
    EXPECT_THAT(contents("b.mu"), HasSubstr("Count_ L, :Scan;"));
    EXPECT_EQ(program_in("d.mb").bank(), program_in("a.MB").bank());
    EXPECT_THAT(contents("e.lst"), HasSubstr("10 of 1024 words used"));
}

TEST_F(MuCommand, WritesSeveralOutputsAtOnce) {
    ASSERT_EQ(run({"-o", "a.mb", "ones.mu", "-o", "a.lst"}).status, 0);
    EXPECT_EQ(program_in("a.mb").words_used(), 10);
    EXPECT_THAT(contents("a.lst"), HasSubstr("10 of 1024 words used"));
}

TEST_F(MuCommand, TheTaskChoosesTheFunctionNames) {
    scratch.file("disk.mu", "Loop: INCRECNO, :Loop;");
    ASSERT_EQ(run({"disk.mu", "-o", "out.mu", "--task", "16"}).status, 0);
    EXPECT_THAT(contents("out.mu"), HasSubstr("INCRECNO"));
    ASSERT_EQ(run({"disk.mu", "-o", "out.mu"}).status, 0);
    EXPECT_THAT(contents("out.mu"), HasSubstr("RMR_"));
}

TEST_F(MuCommand, SourcesJoinInOrderAndIncludeFromTheirOwnFolderInAnyCase) {
    create_directory(scratch / "sub");
    scratch.file("first.mu", "First: NOP;");
    scratch.file("sub/second.mu", "#MY DEFS.MU;\nSecond: T_ Mine, :First;");
    scratch.file("sub/my defs.mu", "$Mine $R6;");
    ASSERT_EQ(run({"first.mu", "sub/second.mu", "-o", "out.mb"}).err, "");
    EXPECT_EQ(program_in("out.mb").bank()[0].next(), 1);
    EXPECT_EQ(program_in("out.mb").bank()[1].rsel(), 6);

    scratch.file("sub/My Defs.mu", "$Mine $R7;");
    EXPECT_THAT(run({"sub/second.mu", "-o", "out.mb"}).err, HasSubstr("spell it exactly"));
}

TEST_F(MuCommand, ErrorsLeaveTheOldOutputAlone) {
    scratch.file("bad.mu", "L_ Oops;\nTASK, BLOCK;");
    scratch.file("out.mb", "old");
    const Outcome outcome = run({"bad.mu", "-o", "out.mb"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("bad.mu:1:4: error"), HasSubstr("bad.mu:2:7: error"), HasSubstr("2 errors")));
    EXPECT_EQ(contents("out.mb"), "old");
}

TEST_F(MuCommand, SourceIsNeverOverwritten) {
    ASSERT_EQ(run({"ones.mu", "-o", "ones.mb"}).status, 0);
    scratch.file("top.mu", "#defs.txt;");
    scratch.file("defs.txt", "; mine");
    EXPECT_THAT(run({"ones.mb", "-o", "ones.mu"}).err, HasSubstr("would be lost"));
    EXPECT_THAT(run({"ones.mu", "-o", "ones.mu"}).err, HasSubstr("also an input"));
    EXPECT_THAT(run({"top.mu", "-o", "top.mb", "-l", "defs.txt"}).err, HasSubstr("also an input"));
    EXPECT_EQ(contents("ones.mu"), count_ones);
    EXPECT_EQ(contents("defs.txt"), "; mine");
}

TEST_F(MuCommand, AnEmptySourceIsPointedOut) {
    scratch.file("empty.mu", "");
    EXPECT_THAT(run({"empty.mu", "-o", "x.mb"}).err, HasSubstr("empty.mu: warning: no instructions"));
}

TEST_F(MuCommand, AConstantThatThePromLacksIsPointedOut) {
    mu::Program program;
    program.constants[0340] = 0123;
    scratch.file("odd.mb", encode_mb(program));
    EXPECT_THAT(run({"odd.mb", "-o", "odd.mu"}).err, HasSubstr("warning: expects 123 at constant address 340"));
}

TEST_F(MuCommand, BadFilesFailAndBadUsageIsToldApart) {
    scratch.file("text.mb", "hello");
    const std::vector<std::tuple<Arguments, int, std::string>> cases{
        {{"gone.mu", "-o", "x.mb"}, 1, "gone.mu: cannot read"},
        {{"text.mb", "-o", "x.mu"}, 1, "not a sound MB file"},
        {{"ones.mu", "-o", "nowhere/x.mb"}, 1, "cannot write"},
        {{"ones.mu"}, 2, "--output"},
        {{"ones.mu", "-o", "x.bin"}, 2, "must end in"},
        {{"ones.mu", "-o", "x.mb", "-l", "x.mb"}, 2, "different names"},
        {{"ones.mu", "-o", "x.mu", "--task", "8"}, 2, "octal"},
        {{"ones.mu", "text.mb", "-o", "x.mb"}, 2, "only input"},
        {{"text.mb", "-o", "x.lst"}, 2, "needs the source"},
    };
    for (const auto& [arguments, status, message] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, status) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace alto::test
