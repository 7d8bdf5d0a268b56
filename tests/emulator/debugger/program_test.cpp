#include <fmt/core.h>

#include "emulator/debugger/symbols.hpp"
#include "emulator/media/pack_image.hpp"
#include "tests/emulator/debugger/rig.hpp"
#include "toolchain/build.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view sums = R"(struct point { int x; long y; };
struct point corners[2] = {{1, -70000}, {3, 4}};
char title[8] = "sums";
volatile int total, t; enum { sad, glad } mood;
int sum(int n) {
    if (n == 0)
        return 0;
    int rest = sum(n - 1);
    total = total + 1;
    return rest + n;
}
int main(void) {
    struct point *volatile last = &corners[1];
    t = 5;
    total = sum(t);
    last->x = total;
    for (;;)
        t = sum(title[0] - 113 + mood);
}
)";

class CProgram : public Debugging {
protected:
    void boot(bool with_debug_information,
              toolchain::Optimization optimization = toolchain::Optimization::for_debugging,
              std::string_view source = sums) {
        program = toolchain::link_with_runtime(
            std::vector{toolchain::compile_c(source, "sums.c", {.optimization = optimization})});
        const media::Pack pack =
            toolchain::bootable_pack(toolchain::boot_file(program), "sums",
                                     with_debug_information ? toolchain::debug::encode(program.debug) : "");
        lab::LabPlan plan = lab::plan_alike({}, 1);
        plan.machines.front().images = {scratch.file("sums.dsk", media::encode_pack(pack))};
        start(plan);
    }

    // The line of each frame after the commands, innermost first.
    std::vector<int> lines_after(std::string_view commands) {
        EXPECT_THAT(say(commands), testing::Not(HasSubstr("error")));
        std::vector<int> lines;
        for (const debugger::StackFrame& frame : debugger->call_stack()) {
            if (frame.function == "sum" || frame.function == "main") lines.push_back(frame.line);
        }
        return lines;
    }

    toolchain::Program program;
};

TEST_F(CProgram, IsSteppedByLinesIntoOverAndOutOfRecursiveCallsInBothDirections) {
    boot(true);
    const std::vector<std::pair<std::string_view, std::vector<int>>> steps{
        {"break nova sums.c:15\ncontinue\ndelete all", {15}},
        {"step next", {16}},
        {"back next", {15}},
        {"step 3 line", {8, 15}},
        {"step next", {9, 15}},
        {"back line", {10, 8, 15}},
        {"back out", {8, 15}},
        {"step over", {8, 15}},
        {"back over\nstep nova\nstep line", {5, 8, 15}},
        {"step out", {8, 15}},
        {"step out", {15}},
    };
    for (const auto& [commands, lines] : steps) EXPECT_EQ(lines_after(commands), lines) << commands;
    EXPECT_EQ(value("total"), 5);
}

TEST_F(CProgram, TakesAFunctionOrALineAsABreakpointAndListsAnyLine) {
    boot(true);
    EXPECT_THAT(say("stack"), HasSubstr("'break main' and 'continue' go there"));
    EXPECT_EQ(lines_after("break main\ncontinue"), std::vector{12});
    EXPECT_EQ(lines_after("break SUMS.C:16\ncontinue"), std::vector{16});
    EXPECT_THAT(say("list sums.c:2"), HasSubstr(">    2  struct point corners"));
    EXPECT_THAT(say("list sums.c:99"), HasSubstr("no line 99"));
    EXPECT_THAT(say("break sum.c:5"), HasSubstr("no source called sum.c"));
    EXPECT_THAT(say("break total"), HasSubstr("expected one of micro, nova"));
}

TEST_F(CProgram, ShowsParametersAtTheFirstInstructionOfAFunction) {
    constexpr std::string_view source = R"(struct big { int a[5]; } b;
int *volatile kept;
struct big f(int unused, struct big whole, long wide, int last) { kept = &last; whole.a[0] = wide; return whole; }
struct big (*volatile call)(int, struct big, long, int) = f;
int main(void) { for (int n = 0;; ++n) b = call(1, b, 70000, n); })";
    for (const auto optimization : {toolchain::Optimization::for_debugging, toolchain::Optimization::full}) {
        boot(true, optimization, source);
        EXPECT_THAT(say("break f if last == 3\ncontinue"), testing::Not(HasSubstr("no value")));
        EXPECT_EQ(say("print last"), "3\n");
    }
    boot(true, toolchain::Optimization::for_debugging, source);
    EXPECT_THAT(say("break f\ncontinue\nlocals"), testing::AllOf(HasSubstr("unused = 1"), HasSubstr("wide = 70000")));
}

TEST_F(CProgram, WithoutItsDebugInformationIsSteppedOverAndOutByItsJumps) {
    boot(false);
    const Word call = program.debug.addresses_of("sums.c", 8).front();
    say(fmt::format("run 20ms\nbreak nova {:o} if [{:o}] == 5\ncontinue\ndelete all", call,
                    program.debug.label("t")->address));
    while (!toolchain::nova::is_jsr(word(value("[pc]")))) say("step nova");
    const std::string total = fmt::format("[{:o}]", program.debug.label("total")->address);
    const auto before = std::pair(now(), value("pc"));

    say("step over");
    EXPECT_EQ(std::pair(value("pc"), value(total)), std::pair(before.second + 1, 4L));
    const std::int64_t after = now();
    say("back over");
    EXPECT_EQ(now(), before.first);
    say("step nova\nstep out");
    EXPECT_EQ(now(), after);
    say("back nova\nback out");
    EXPECT_EQ(now(), before.first);
}

TEST_F(CProgram, ShowsAndSetsItsVariablesInAnyFrame) {
    boot(true);
    say("break nova sums.c:9 if n == 2\ncontinue");
    for (const auto& [command, answer] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"locals", "n = 2\nrest = 1\n"},
             {"print corners", "{{x = 1, y = -70000}, {x = 3, y = 4}}\n"},
             {"print title", "\"sums\"\n"},
             {"print t", "5\n"},
             {"set t=10", "t = 8\n"},
             {"set t = 5", "t = 5\n"},
             {"set mood glad", "mood = glad\n"},
             {"print mood == sad", "000000 (0.)\n"},
             {"set corners[0].y 1 << 50", "error: set: 1 << 50 does not fit in a long\n"},
             {"print $t == t", "000000 (0.)\n"},
             {"frame 2\nprint n", "4\n"},
             {"frame 4\nprint *last", "{x = 3, y = 4}\n"},
             {"set last->y = -100000.\nprint corners[1].y", "-100000\n"},
             {"print &corners[1] - &corners", "000003 (3.)\n"},
             {"print rest", "error: print: 'rest' is not in scope here\n"},
             {"print last->z", "error: print: struct point has no member 'z'\n"},
             {"frame 0\nset rest 144\ndelete 1\nbreak write corners\ncontinue\nprint total", "114\n"}}) {
        EXPECT_EQ(say(command), answer) << command;
    }
    const debugger::Variable corners = debugger->globals().front();
    EXPECT_EQ(corners.parts().at(1).parts().at(1).value, "-100000");
}

TEST_F(CProgram, OptimisedIsProfiledByFunctionAndAWriteIsTracedToItsLine) {
    boot(true, toolchain::Optimization::full);
    say("break write corners[1].x if value == 15.\ncontinue\ndelete 1\nrun 5ms\nprofile 2ms");
    const debugger::Profile& profile = debugger->profile();
    EXPECT_EQ(profile.functions.front().name, "sum");
    std::uint64_t cycles = 0;
    for (const debugger::Profile::Entry& entry : profile.functions) cycles += entry.cycles;
    EXPECT_EQ(cycles, profile.task_cycles[0]);
    EXPECT_THAT(say("reverse write corners"),
                testing::AllOf(HasSubstr("writes 000017 over 000003"), HasSubstr("last->x = total;")));
}

}  // namespace
}  // namespace alto::test
