#include <gmock/gmock.h>

#include "tests/toolchain/running/guest.hpp"
#include "toolchain/object/call_stack.hpp"

namespace alto::toolchain {
namespace {

using testing::ElementsAre;

constexpr std::string_view machine_access = R"(
.code enable
        eir
        jmp     0, 3
.code mark
        lda     0, =020000
        sio
        jmp     0, 3
)";

// The disk's sector marks interrupt 300 times a second.
constexpr std::string_view sector_interrupts = R"(void enable(void), mark(void);
static void interrupt_with(void (*handler)(void)) { *(void (**)(void))0501 = handler; *(int*)0453 = 1; *(int*)0524 = 1; enable(); }
)";

TEST(Interrupts, AHandlerCanRunTheVeryCodeThatItInterrupted) {
    Guest guest(build_program(std::string(sector_interrupts) + R"(
        #include <stdarg.h>
        struct Row { int cells[9]; };
        long sum(int count, ...) { va_list list; va_start(list, count); long s = 0; while (count--) s += va_arg(list, long); return s; }
        long spread(int a, long b, long c, int d) { return a * b + c / d + (b < c); }
        long climb(int n, long x) { return n ? climb(n - 1, x + 70000) ^ x : sum(2, x, x >> 3); }
        long work(int seed) {
            struct Row a = {{seed, -seed}}, b = a;
            for (int i = 2; i < 9; i++) b.cells[i] = b.cells[i - 1] * 3 - b.cells[i - 2] / 7;
            return spread(seed, climb(2, seed), b.cells[8] * 1000L, 7);
        }
        long expected[2];
        volatile int taken, faults;
        void __interrupt on_sector(void) { taken++; if (work(-321) != expected[1]) faults++; }
        int main(void) {
            expected[0] = work(12345), expected[1] = work(-321);
            interrupt_with(on_sector);
            while (taken < 1500) if (work(12345) != expected[0]) faults++;
            return faults;
        })",
                              machine_access));
    EXPECT_EQ(guest.finish(), 0);
}

// A stopped program, as a debugger would see it.
class Inspection {
public:
    explicit Inspection(const Guest& guest) : info_(guest.program.debug) {
        const auto& r = guest.machine.cpu.r;
        machine_ = {r[6], {r[3], r[2], r[1], r[0]}, [&guest](Word address) { return guest.peek(address); }};
        frames = debug::call_stack(info_, machine_);
    }

    std::vector<std::string> calls() const {
        std::vector<std::string> names;
        for (const debug::Frame& frame : frames) {
            const debug::Line* line = info_.line_at(frame.pc);
            names.push_back(frame.function->kind == debug::Function::Kind::compiled
                                ? fmt::format("{}:{}", frame.function->name, line->line)
                                : frame.function->name);
        }
        return names;
    }

    std::optional<Word> value(std::size_t depth, std::string_view name, int part = 0) const {
        for (const debug::Local* local : frames.at(depth).locals_in_scope(info_)) {
            const auto storage = local->name == name ? frames[depth].locate(*local, part) : std::nullopt;
            if (storage) return storage->read(machine_);
        }
        return std::nullopt;
    }

    std::vector<debug::Frame> frames;

private:
    const debug::Info& info_;
    debug::Snapshot machine_;
};

class Debugging : public testing::TestWithParam<Optimization> {};

TEST_P(Debugging, FindsEachCallAndItsVariablesThroughRecursion) {
    Guest guest(build_program(R"(void mark(void);
        int descend(int n, long total) {
            int row[3] = {n, n * 2, 7};
            if (n == 0) mark();
            else row[2] = descend(n - 1, total + 65536);
            return row[n] + n + (total >> 8);
        }
        int main(void) { descend(2, 5); })",
                              machine_access, {.optimization = GetParam()}));
    guest.run_to_mark();
    const Inspection stopped(guest);
    ASSERT_THAT(stopped.calls(), ElementsAre("mark", "descend:4", "descend:5", "descend:5", "main:8", "__start"));
    for (int level = 0; level < 3; ++level) {
        EXPECT_EQ(stopped.value(1 + level, "n"), level);
        EXPECT_EQ(stopped.value(1 + level, "row", 1), level * 2);
        EXPECT_EQ(stopped.value(1 + level, "total", 0), 2 - level);
    }
}

TEST_P(Debugging, SeesThroughAnInterruptWhereverItFalls) {
    Guest guest(build_program(std::string(sector_interrupts) + R"(
        volatile int source = 1234, sink;
        int leaf(int x) { for (int i = 0; i < 3; i++) sink = x + i; return sink; }
        int middle(int x) { volatile int own = x; return leaf(own) + x; }
        void __interrupt on_sector(void) { middle(5); mark(); }
        int main(void) { interrupt_with(on_sector); while (source) middle(source); })",
                              machine_access, {.optimization = GetParam()}));
    int seen = 0;
    for (int stop = 0; stop < 200; ++stop) {
        guest.run_to_mark();
        const Inspection stopped(guest);
        ASSERT_EQ(stopped.calls().back(), "__start") << testing::PrintToString(stopped.calls());
        if (stopped.frames.size() != 7) continue;
        EXPECT_EQ(stopped.value(4, "x"), 1234);
        EXPECT_EQ(stopped.value(4, "own"), 1234);
        ++seen;
    }
    EXPECT_GT(seen, 20);
}

INSTANTIATE_TEST_SUITE_P(Built, Debugging, testing::Values(Optimization::full, Optimization::for_debugging),
                         [](const auto& which) {
                             return which.param == Optimization::full ? "optimised" : "for_debugging";
                         });

TEST(DebugInformation, DescribesGlobalsTypesAndLines) {
    const std::string source =
        "enum Race { klingon = 4 };\nstruct Ship { enum Race race; long energy; struct Ship* foe; } fleet[2] = "
        "{{klingon, 9}};\n"
        "int main(void) {\n  static unsigned turns;\n  return fleet[turns++].energy;\n}";
    const Program program = build_program(source);
    const debug::Info info = debug::decode(debug::encode(program.debug), "test.debug");
    const debug::Global& fleet = *std::ranges::find(info.globals, "fleet", &debug::Global::name);
    const debug::Type& ship = info.types[info.types[fleet.type].target];
    EXPECT_EQ(info.types[fleet.type].name, "struct Ship [2]");
    EXPECT_EQ(program.memory[fleet.address + ship.members[1].value + 1], 9);
    EXPECT_EQ(info.types[ship.members[0].type].members[0].name, "klingon");
    EXPECT_EQ(info.types[info.types[ship.members[2].type].target].size, 4);
    EXPECT_EQ(std::ranges::find(info.globals, "turns", &debug::Global::name)->function, "main");
    const Word address = info.addresses_of("test.c", 5).at(0);
    EXPECT_EQ(info.function_at(address)->name, "main");
    EXPECT_EQ(info.files[info.line_at(address)->file].text, source);
}

}  // namespace
}  // namespace alto::toolchain
