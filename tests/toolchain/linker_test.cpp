#include <gmock/gmock.h>

#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/toolchain/building.hpp"

namespace alto::toolchain {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Linker, DropsWhatMainDoesNotLeadTo) {
    const Program program = build_program(
        "int big[30000] = {1}, small[3]; int unused(void) { return big[1]; } int main(void) { return small[1]; }");
    EXPECT_NE(program.debug.label("small"), nullptr);
    for (const char* name : {"big", "unused", "__divide_long"}) EXPECT_EQ(program.debug.label(name), nullptr) << name;
}

TEST(Linker, LeavesZeroedDataOutOfTheBootFileAndPutsItAtEvenAddresses) {
    const Program program = build_program("int odd[3], screen[30704]; int main(void) { return odd[0] + screen[5]; }");
    EXPECT_LT(boot_file(program).size(), 2048);
    EXPECT_EQ(program.debug.label("odd")->address % 2, 0);
    EXPECT_EQ(program.debug.label("screen")->address % 2, 0);
}

TEST(Linker, PutsSmallVariablesInPageZero) {
    EXPECT_LT(build_program("int n; int main(void) { return n; }").debug.label("n")->address, 0400);
}

TEST(Linker, SaysWhatDoesNotFit) {
    EXPECT_THAT(
        test::error_from([] { build_program("int a[40000], b[30000]; int main(void) { return a[0] + b[0]; }"); }),
        AllOf(HasSubstr("does not fit"), HasSubstr(" 40000 a (test.c)\n     30000 b (test.c)")));
    EXPECT_THAT(test::error_from([] { build_program("", ".code main\nlda 0,t\n.page0 t\n.blk 300"); }),
                HasSubstr("'t' does not fit in page zero"));
}

TEST(Linker, CountsTheDeepestChainOfCallsAgainstMemory) {
    const auto with_arrays = [](int size) {
        return build_program(
            fmt::format("void f(void) {{ volatile int a[{0}]; a[0] = 1; }} int main(void) {{ volatile int b[{0}]; b[0] "
                        "= 1; f(); }}",
                        size));
    };
    EXPECT_EQ(with_arrays(1000).stack_words, 2000);
    EXPECT_THAT(test::error_from([&] { with_arrays(33000); }),
                AllOf(HasSubstr("66000 of stack"), HasSubstr("33000 the local variables of f (test.c)")));
}

TEST(Linker, SavesOnlyTheFramesOfRecursiveFunctions) {
    const Program program = build_program(
        "int r(int n) { return n ? r(n - 1) ^ n : 0; } int plain(int n) { return r(n) + n; } int main(void) { return "
        "plain(3); }");
    EXPECT_NE(program.debug.label("r.entry"), nullptr);
    EXPECT_EQ(program.debug.label("plain.entry"), nullptr);
}

TEST(Linker, RefusesANameThatIsMissingOrDefinedTwice) {
    EXPECT_THAT(test::error_from([] { build_program("int main(void) {}", ".code main"); }),
                HasSubstr("test.asm: 'main' is also defined in test.c"));
    EXPECT_THAT(test::error_from([] { build_program("int f(void);\nint main(void) {\nreturn f(); }"); }),
                HasSubstr("test.c:3: 'f' is used by 'main'"));
    EXPECT_THAT(test::error_from([] { build_program("int x;"); }), HasSubstr("no 'main'"));
}

TEST(Linker, RefusesACallOfAnInterruptHandler) {
    EXPECT_THAT(test::error_from([] { build_program("void __interrupt h(void) {} int main(void) { h(); }"); }),
                HasSubstr("calls the interrupt handler 'h'"));
}

TEST(Linker, LetsAProgramReplaceARoutineOfTheRuntime) {
    const Program program =
        build_program("volatile int n; int main(void) { return n / 3; }", ".code __divide\njmp 0,3");
    EXPECT_EQ(std::ranges::find(program.sections, "__divide", &Program::Extent::name)->size, 1);
}

TEST(Linker, TakesPackedMicrocodeAsAnArrayNamedAfterItsFile) {
    const test::Scratch scratch;
    std::vector<Object> objects = translate(scratch.file("lines.packed", "abcdef"));
    objects.push_back(compile_c("extern const unsigned lines[]; int main(void) { return lines[2]; }", "a.c"));
    const Program program = link_with_runtime(objects);
    EXPECT_EQ(program.memory[program.debug.label("lines")->address + 2], 'e' << 8 | 'f');
    EXPECT_THAT(test::error_from([&] { translate(scratch.file("my-lines.packed", "ab")); }), HasSubstr("rename"));
}

TEST(ObjectFile, LinksAsTheObjectsDid) {
    const std::vector<Object> objects{
        compile_c("struct P { long a; } p = {5}; int main(void) { int n = p.a; return n * n; }", "a.c")};
    const Program direct = link_with_runtime(objects);
    const Program reread = link_with_runtime(decode_objects(encode_objects(objects), "a.o"));
    EXPECT_EQ(reread.memory, direct.memory);
    EXPECT_EQ(debug::encode(debug::decode(debug::encode(reread.debug), "a.debug")), debug::encode(direct.debug));
}

TEST(ObjectFile, IsRefusedIfDamagedOrOfAnotherVersion) {
    const std::string bytes = encode_objects({assemble(".code main\njmp 0,3", "a.asm")});
    const auto error_for = [](const std::string& text) {
        return test::error_from([&] { decode_objects(text, "a.o"); });
    };
    EXPECT_THAT(error_for("\177ELF"), HasSubstr("a.o: this is not an Altissimo object"));
    EXPECT_THAT(error_for("Altissimo object 99\n"), HasSubstr("another release"));
    for (std::size_t length = bytes.find('\n') + 1; length < bytes.size(); ++length)
        EXPECT_THAT(error_for(bytes.substr(0, length)), HasSubstr("damaged"));
}

}  // namespace
}  // namespace alto::toolchain
