// Programs translated for the host, beside the same programs on an emulated Alto.
#include <gmock/gmock.h>

#include "roms/built_in.hpp"
#include "tests/helpers/mixed_cable.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/build.hpp"
#include "toolchain/host/host.hpp"

namespace alto::hosted {
namespace {

using std::chrono::milliseconds;
using testing::HasSubstr;
using testing::Not;
namespace memory_map = toolchain::memory_map;

constexpr std::string_view headers = R"(
#include <alto/clock.h>
#include <alto/display.h>
#include <alto/ethernet.h>
#include <alto/fixed.h>
#include <alto/input.h>
#include <alto/interrupts.h>
#include <alto/microcode.h>
#include <alto/random.h>
#include <alto/text.h>
#include <stdio.h>
#include <string.h>
)";

toolchain::host::Translation translated(std::string_view source, std::string_view name = "test.c") {
    const toolchain::Object object = toolchain::compile_c(fmt::format("{}{}", headers, source), name);
    return toolchain::host::translate({&object, 1});
}

// A program for both kinds of site. On the host, undefined behaviour ends the test.
class Both {
public:
    explicit Both(std::string_view source) : translation_(translated(source)), module(compiled()) {}

    lab::Lab altos(int count, ethernet::Faults faults = {}) const {
        std::vector<lab::Seat> seats;
        for (int number = 0; number < count; ++number) {
            Machine machine(Model::alto2, roms::built_in_firmware(), static_cast<Host>(042 + number));
            machine.disk.drives().change_pack(0, toolchain::bootable_pack(boot_file(translation_.program), "test"));
            seats.emplace_back(std::move(machine), lab::Boot{}, Cycle{} + number * lab::boot_stagger, never);
        }
        return {std::move(seats), ethernet::Cable(count, std::move(faults))};
    }

    int address(std::string_view name) const { return translation_.program.debug.label(name)->address; }

private:
    std::string compiled() const {
        const test::Scratch scratch;
        const test::Outcome built = test::Process({"gcc", "-std=c99", "-pedantic-errors", "-fsanitize=undefined",
                                                   "-fsanitize-undefined-trap-on-error", "-fPIC", "-shared",
                                                   scratch.file("host.c", translation_.c), "-o", scratch / "host.so"})
                                        .wait();
        if (built.status != 0) throw Error("{}", built.err);
        return read_file(scratch / "host.so", 64 * mebibyte);
    }

    toolchain::host::Translation translation_;

public:
    Module module;
};

Word peek(const lab::Seat& seat, int address) { return seat.machine().peek(location(word(address))); }

// Runs main to its end on one of each, and compares their screens and the words of `results`.
void expect_the_same_outcome(std::string_view source, int result_words) {
    const Both program(source);
    lab::Lab altos = program.altos(1);
    const lab::Seat& alto = altos.seats().front();
    test::MixedCable cable(&altos);
    Site& site = cable.add(program.module, Host{050});
    site.set_watched(true);
    while (peek(alto, memory_map::finished) == 0 || !site.exit_status()) {
        ASSERT_LT(cable.now(), Cycle{} + std::chrono::seconds{60});
        cable.run_until(cable.now() + frame_time);
    }
    cable.run_until(cable.now() + 2 * frame_time);
    for (int index = 0; index < result_words; ++index) {
        const int address = program.address("results") + index;
        ASSERT_EQ(site.peek(address), peek(alto, address)) << "word " << index;
    }
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            if (site.picture().black(x, y) != alto.picture().black(x, y)) FAIL() << "at " << x << ", " << y;
        }
    }
}

TEST(HostSite, AgreesWithTheAltoOnWhatCLeavesOpen) {
    expect_the_same_outcome(R"(
volatile int edges[] = {0, 1, -1, 2, 15, 16, 33, 300, 32767, -32768};
unsigned results[104], *next = results, sum, before[2] = {1, 2}, after[2] = {3, 4};
static int calls;
static int counted(void) { return ++calls; }
static int pair(int a, int b) { return a * 10 + b; }
static void note(long value) { sum = sum * 31 + (unsigned)value + (unsigned)(value >> 16) * 7; }
int main(void) {
    for (int i = 0; i < 100; ++i) {
        const int a = edges[i / 10], b = edges[i % 10];
        const long big = (long)a << 16 | (unsigned)b;
        note(a + b), note(a * b), note(-a), note(a / b), note(a % b), note((unsigned)a / b), note((unsigned)a % b);
        note(a << b), note(a >> b), note((unsigned)a >> b), note(a + b > a), note((char)(a * 256));
        note(big * big), note(big / a), note(big % b), note(a / big), note(big << b), note(big >> a);
        note(multiply_divide(a, a, b)), note(fixed_divide(big, b)), note(angle_of(a, b)), note(distance(a, b));
        *next++ = sum;
    }
    *next++ = pair(counted(), counted()) * 100 + counted() - counted() * 2;
    *next++ = (unsigned)&calls + (unsigned)main + (unsigned)&"text"[1];
    *next++ = before[edges[3]] + after[edges[2]];
    *next++ = sizeof(long) + sizeof "four";
})",
                            104);
}

TEST(HostSite, DrawsTheSamePixelsAsTheAlto) {
    expect_the_same_outcome(R"(
BITMAP(page, 200, 120);
static Band bands[4];
static BitBlt table;
unsigned results[300];
static int place(void) { return random_between(-40, 240); }
int main(void) {
    random_seed(1);
    for (int round = 0; round < 300; ++round) {
        const Ink ink = random_below(4);
        const int x = place(), y = place() / 2, size = random_below(50);
        if (round % 3 == 0) bitmap_clip(&page, place() / 4, place() / 4, 150, 90);
        draw_line(&page, x, y, place(), place(), ink);
        draw_circle(&page, place(), y, size, ink);
        if (round % 8 == 0) fill_circle(&page, y, x, size / 2, ink);
        shade_rectangle(&page, place(), y, size, 9, ink, light_gray);
        draw_text(&page, place(), y, "Wq\1@\377", ink);
        draw_small_text(&page, x, place(), "small |", ink);
        draw_printf(&page, y, x / 2, "%d %s %lx", x, "and", 70000L * y);
        if (round % 30 == 0) draw_large_text(&page, x, y, "Big", ink);
        table = (BitBlt){round % 16, 0, page.bits, page.words, random_below(90), random_below(4), random_below(100), size,
                         page.bits, page.words, random_below(90), random_below(4), {random_word(), 1, 0xF0F0, x}};
        bitblt(&table);
        for (int at = 0; at < page.words * 120; at += 7) results[round] += page.bits[at + round % 7];
    }
    band_blank(&bands[0], 30, BAND_INVERSE);
    band_set(&bands[1], &page, 32, 0);
    band_set(&bands[2], &page, 16, BAND_DOUBLE | BAND_INVERSE);
    band_blank(&bands[3], 10, BAND_INVERSE);
    display_show(bands, 4);
    cursor_shape(cursor_arrow);
    cursor_move(15, 21);
})",
                            300);
}

TEST(HostSite, HasTheAltosClocksKeysAndInterrupts) {
    const Both program(R"(
unsigned ticks, timeouts, has_ram, seed, mouse;
char typed[8];
static void __interrupt timed_out(void) {
    ++timeouts;
    interrupt_after(CHANNEL_FREE, 525);
}
int main(void) {
    key_typed();
    interrupt_attach(CHANNEL_FREE, timed_out);
    interrupt_after(CHANNEL_FREE, 525);
    wait_fields(60);
    interrupt_detach(CHANNEL_FREE);
    ticks = clock_ticks();
    for (char* at = typed; (*at = key_typed()) != 0; ++at) continue;
    has_ram = microcode_load(0);
    seed = __parameters.seed;
    mouse = mouse_x() * 100 + mouse_y() + key_down(MOUSE_LEFT) * 10000;
})");
    Site site(program.module, Host{050}, {.seed = 77});
    site.run_until(Cycle{} + milliseconds{50});
    for (const auto& [key, down] : {std::pair(Key::left_shift, true),
                                    {Key::h, true},
                                    {Key::h, false},
                                    {Key::left_shift, false},
                                    {Key::i, true},
                                    {Key::i, false},
                                    {Key::mouse_left, true}})
        site.press(key, down);
    site.point_at(12, 34);
    site.run_until(Cycle{} + milliseconds{1100});
    ASSERT_TRUE(site.exit_status());
    const auto value = [&](std::string_view name, int offset = 0) { return site.peek(program.address(name) + offset); };
    EXPECT_NEAR(value("ticks"), 26250, 10);
    EXPECT_NEAR(value("timeouts"), 50, 1);
    EXPECT_THAT((std::array{value("typed"), value("typed", 1), value("typed", 2)}), testing::ElementsAre('H', 'i', 0));
    EXPECT_EQ(value("has_ram"), 0);
    EXPECT_EQ(value("seed"), 77);
    EXPECT_EQ(value("mouse"), 11234);
}

TEST(HostSite, SurvivesItsProgram) {
    const Both program(R"(
volatile int fault;
static int deeper(int n) { return fault == 2 ? deeper(n + 1) ^ n : n; }
int main(void) {
    while (fault == 0) continue;
    if (fault == 1) ((void (*)(void))0123)();
    if (fault == 3) for (unsigned* at = 0;; --at) *at = (unsigned)at;
    return deeper(0);
})");
    const auto outcome = [&](int fault) {
        Site site(program.module, Host{050});
        site.poke(program.address("fault"), fault);
        try {
            site.run_until(Cycle{} + milliseconds{2000});
        } catch (const Error& error) {
            return std::string(error.what());
        }
        return std::string("still running");
    };
    EXPECT_EQ(outcome(0), "still running");
    EXPECT_THAT(outcome(1), HasSubstr("no function"));
    EXPECT_THAT(outcome(2), HasSubstr("nested"));
    EXPECT_EQ(outcome(3), "still running");
}

TEST(HostC, HoldsNoneOfTheUsersText) {
    const std::string c = translated(R"(
int system(const char* text) { return text[0]; }
int main(void) { return system("\"); unlink(/*"); })",
                                     "*/ surprise \".c")
                              .c;
    for (const char* text : {"system", "unlink", "surprise"}) EXPECT_THAT(c, Not(HasSubstr(text)));
}

TEST(HostC, CannotBeMadeFromMachineCode) {
    const std::array objects{toolchain::compile_c("int one(void); int main(void) { return one(); }", "main.c"),
                             toolchain::assemble(".code one\nsubzl 0, 0\njmp 0, 3\n", "one.asm")};
    EXPECT_THAT([&] { toolchain::host::translate(objects); },
                testing::ThrowsMessage<Error>(HasSubstr("one.asm: 'one' is machine code")));
}

// Each site multicasts 100 packets, and sends as many to an address that nobody hears.
constexpr std::string_view chatter = R"(
unsigned heard[256];
int main(void) {
    ether_start();
    ether_listen(0377);
    for (unsigned count = 0, due = 120;; heartbeat()) {
        for (Packet* packet; (packet = ether_receive()) != NULL;)
            heard[packet->words[0] & 0377] += packet->length == 3 && packet->words[2] == ~packet->words[1];
        if (count == 200 || field_count() < due || ether_sending()) continue;
        const unsigned words[] = {ether_header(count % 2 == 0 ? 0377 : 0300), count, ~count};
        ether_send(words, 3);
        ++count;
        due += random_below(3);
    }
})";

// For each listener, what it heard from each of the others. The Altos are 42 and 43, and the host sites 44 and 45.
std::vector<int> heard_in_mixed_company(const Both& program, const ethernet::Faults& faults) {
    lab::Lab altos = program.altos(2, faults);
    test::MixedCable cable(&altos, faults);
    cable.run_until(Cycle{} + milliseconds{500});
    for (const int host : {044, 045}) cable.add(program.module, static_cast<Host>(host));
    cable.run_until(Cycle{} + milliseconds{7500});
    std::vector<int> counts;
    for (int listener = 042; listener <= 045; ++listener) {
        for (int source = 042; source <= 045; ++source) {
            const int address = program.address("heard") + source;
            const int count = listener < 044 ? peek(altos.seats()[listener - 042], address)
                                             : cable.sites[static_cast<Host>(listener)]->peek(address);
            if (source != listener) counts.push_back(count);
        }
    }
    return counts;
}

TEST(MixedCable, CarriesPacketsBetweenBothKindsAndLosesThemBySeed) {
    using testing::AllOf, testing::Each, testing::Ge, testing::Le;
    const Both program(chatter);
    EXPECT_THAT(heard_in_mixed_company(program, {}), Each(AllOf(Ge(95), Le(100))));
    const ethernet::Faults lossy{.seed = 1, .loss = ethernet::Chance{200'000}};
    const std::vector<int> counts = heard_in_mixed_company(program, lossy);
    EXPECT_THAT(counts, Each(AllOf(Ge(65), Le(92))));
    EXPECT_EQ(heard_in_mixed_company(program, lossy), counts);
}

}  // namespace
}  // namespace alto::hosted
