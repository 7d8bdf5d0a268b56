// Arithmetic, formats, strings, random numbers and the control RAM.
#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "tests/games/runtime/rig.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::runtime {
namespace {

// Signed numbers of every magnitude, and often the extremes.
class Numbers {
public:
    std::int32_t next(int bits) {
        const std::int64_t limit = 1LL << (bits - 1);
        const std::array<std::int64_t, 5> edges{0, 1, -1, limit - 1, -limit};
        if (random_() % 8 == 0) return static_cast<std::int32_t>(edges.at(random_() % edges.size()));
        const auto value = static_cast<std::int32_t>(random_());
        return value >> (32 - bits + random_() % bits);
    }

private:
    std::mt19937 random_{1973};  // NOLINT(cert-msc51-cpp, cert-msc32-c): a failure must repeat.
};

constexpr double turn = 2 * std::numbers::pi;

TEST(Arithmetic, WordProductsAndRootsAreExact) {
    Puppet alto({"multiply", "multiply_divide", "scale", "distance", "square_root"});
    Numbers numbers;
    for (int count = 0; count < 2000 && !HasFailure(); ++count) {
        const int a = numbers.next(16);
        const int b = numbers.next(16);
        const int c = numbers.next(16);
        const std::int32_t wide = numbers.next(32);
        SCOPED_TRACE(fmt::format("{} {} {} {}", a, b, c, wide));
        EXPECT_EQ(alto.call_long("multiply", {a, b}), a * b);
        if (c != 0 && std::abs(a * b / c) < 32768) {
            EXPECT_EQ(alto.call("multiply_divide", {a, b, c}), a * b / c);
        }
        EXPECT_EQ(word(alto.call("scale", {a, b})), word((a * b + 8192) >> 14));
        EXPECT_EQ(word(alto.call("distance", {a, b})), static_cast<Word>(std::sqrt(1.0 * a * a + 1.0 * b * b)));
        EXPECT_EQ(word(alto.call("square_root", {wide >> 16, wide})),
                  static_cast<Word>(std::sqrt(static_cast<std::uint32_t>(wide))));
    }
}

TEST(Arithmetic, FixedPointRoundsTowardsZero) {
    Puppet alto({"fixed_multiply", "fixed_divide"});
    Numbers numbers;
    for (int count = 0; count < 2000; ++count) {
        const std::int32_t a = numbers.next(32);
        const std::int32_t b = numbers.next(32);
        const auto check = [&](std::string_view name, std::int64_t expected) {
            if (std::abs(expected) >= 1LL << 31) return;
            EXPECT_EQ(alto.call_long(name, {a >> 16, a, b >> 16, b}), expected) << name << ' ' << a << ' ' << b;
        };
        check("fixed_multiply", std::int64_t{a} * b / 65536);
        if (b != 0) check("fixed_divide", std::int64_t{a} * 65536 / b);
    }
}

TEST(Arithmetic, TrigonometryIsWithinItsStatedError) {
    Puppet alto({"sine", "cosine", "angle_of"});
    Numbers numbers;
    for (int angle = 0; angle < 65536; angle += angle % 1024 < 1000 ? 25 : 24) {
        ASSERT_NEAR(alto.call("sine", {angle}), 16384 * std::sin(angle * turn / 65536), 2) << angle;
        ASSERT_NEAR(alto.call("cosine", {angle}), 16384 * std::cos(angle * turn / 65536), 2) << angle;
        const int x = numbers.next(16);
        const int y = numbers.next(16);
        const double error = alto.call("angle_of", {x, y}) / 65536.0 - std::atan2(y, x) / turn;
        ASSERT_NEAR(std::remainder(error, 1) * 360, 0, 0.02) << x << ' ' << y;
    }
}

TEST(Formats, NumbersAreAsTheHostPrintsThem) {
    Puppet alto({"vsnprintf"});
    const int buffer = alto.place(std::vector<Word>(40));
    const int format = alto.place(std::vector<Word>(20));
    const int arguments = alto.place(std::vector<Word>(2));
    Numbers numbers;
    for (const char* flags : {"", "-", "0", "+", " ", "#", "#0", "-0+ "}) {
        for (const char* size : {"", "1", "9", ".0", ".6", "14.3"}) {
            for (const std::string kind : {"hd", "hi", "hu", "ho", "hx", "hX", "ld", "lu", "lo", "lx"}) {
                const bool is_long = kind[0] == 'l';
                const std::int32_t value = numbers.next(is_long ? 32 : 16);
                const std::string text = fmt::format("<%{}{}{}>", flags, size, kind);
                for (int at = 0; at <= std::ssize(text); ++at) alto.poke(format + at, text[at]);
                alto.poke(arguments, is_long ? value >> 16 : value);
                alto.poke(arguments + 1, value);

                std::array<char, 40> expected{};
                const std::string on_host = fmt::format("<%{}{}{}>", flags, size, kind.substr(is_long ? 1 : 0));
                const int length = std::snprintf(expected.data(), expected.size(), on_host.c_str(), value);
                EXPECT_EQ(alto.call("vsnprintf", {buffer, 40, format, arguments}), length);
                ASSERT_EQ(alto.text(buffer), expected.data()) << text;
            }
        }
    }
}

TEST(Library, StringsAndTheRestBehaveAsStandardCSays) {
    const std::vector<std::string> truths{
        R"(sprintf(b, "%s|%-4s|%4.2s|%c|%%", "a", "b", "xyz", 'c') == 15 && IS("a|b   |  xy|c|%"))",
        R"(sprintf(b, "%*d|%*d|%.*s|%p", 3, 1, -3, 2, 1, "pq", (void*)8) && IS("  1|2  |p|010"))",
        R"(sprintf(b, "%f %5q %") && IS("%f %5q %"))",
        R"(snprintf(b, 4, "%d", 12345) == 5 && IS("123") && b[4] == '5')",
        R"(snprintf(NULL, 0, "%ld", -2147483647L - 1) == 11)",
        R"(strcat(strcpy(b, "abc"), "def") == b && IS("abcdef") && strlen(b) == 6)",
        R"(memmove(b + 1, b, 4) == b + 1 && IS("aabcdf") && memmove(b, b + 2, 3) == b && IS("bcdcdf"))",
        R"(memset(b + 1, 'x', 2) == b + 1 && memset(b, 0, 0) == b && memcpy(b, "q", 0) == b && IS("bxxcdf"))",
        R"(strncpy(b, "12", 2) == b && IS("12xcdf") && strncpy(b, "1", 4) && b[3] == 0 && b[4] == 'd')",
        R"(strcmp("a", "b") < 0 && strcmp("ab", "a") > 0 && strncmp("abc", "abd", 2) == 0)",
        R"(memcmp("a\0b", "a\0c", 3) < 0 && memcmp("a\0b", "a\0c", 2) == 0)",
        R"(strchr(b, '1') == b && strchr(b, 0) == b + 1 && strchr(b, 'z') == NULL)",
        R"(atoi(" \t-123x") == -123 && atol("+70000") == 70000 && atoi("") == 0 && abs(-3) == 3)",
        R"((strcpy(b, "thequickbrownfox"), qsort(b, 16, 1, before), IS("bcefhiknooqrtuwx")))",
        R"((strcpy(b, "z1a2m3"), qsort(b, 3, 2, before), qsort(b, 0, 2, before), IS("a2m3z1")))",
    };
    std::string source = R"(
        #define IS(text) (strcmp(b, text) == 0)
        char b[40];
        int before(const void* x, const void* y) { return *(const char*)x - *(const char*)y; }
        int main(void) {)";
    for (std::size_t index = 0; index < truths.size(); ++index) {
        source += fmt::format("if (!({})) return {};\n", truths[index], index);
    }
    const int status = Rig(build(source + "exit(-1); return 0; }")).finish();
    EXPECT_EQ(status, -1) << truths.at(status);
}

TEST(Random, MachinesThatBootAlikeDifferUnlessTheProgramSeedsThem) {
    toolchain::Program program = build(R"(
        unsigned own[2], seeded[2];
        int main(void) {
            own[0] = random_word(), own[1] = random_word();
            random_seed(0);
            seeded[0] = random_word(), seeded[1] = random_word();
            return 0;
        })");
    std::set<std::vector<Word>> own;
    std::set<std::vector<Word>> seeded;
    for (const int seed : {0, 1, 2}) {
        program.memory.at(label_in(program, "__parameters") + 7) = word(seed);
        for (const Host host : {Host{1}, Host{2}, Host{2}}) {
            Rig rig(program, our_rom(), host);
            rig.finish();
            own.insert(rig.words(rig.address_of("own"), 2));
            seeded.insert(rig.words(rig.address_of("seeded"), 2));
        }
    }
    EXPECT_EQ(own.size(), 6);
    EXPECT_EQ(seeded.size(), 1);
}

TEST(Random, PairsAreSpreadEvenly) {
    Rig rig(build(R"(int pairs[7][7]; int main(void) {
        for (int count = 0; count < 49 * 400; ++count) ++pairs[random_below(7)][random_between(-3, 3) + 3];
        return 0;
    })"));
    rig.finish();
    for (const Word count : rig.words(rig.address_of("pairs"), 49)) EXPECT_NEAR(count, 400, 80);
}

ON_BOTH_ROMS(ControlRam);

TEST_P(ControlRam, MicrocodeIsLoadedAndCalledIfItsConstantsAreThere) {
    const test::Scratch scratch;
    const Path source = scratch.file("sum.mu", R"(
        $AC0 $R3;
        $AC2 $R1;
        $AC3 $R0;
        @100: T_ AC2;
        L_ AC0-T;
        AC0_ L;
        T_ AC3;
        L_ AC0+T;
        AC0_ L;
        T_ 2000;
        L_ AC0+T, SWMODE;
        AC0_ L, :@20;
    )");
    const Path packed = scratch / "sum.packed";
    ASSERT_EQ(test::run_alto({"mu", source, "-o", packed}).err, "");
    Rig rig(build(R"(
        extern unsigned sum[PACKED_MICROCODE_WORDS];
        int main(void) {
            if (!microcode_load(sum)) return -1;
            const int result = microcode_call(0100, 500, 20, 3);
            sum[255] = 1;
            return microcode_load(sum) ? -2 : result;
        })",
                  toolchain::translate(packed)),
            firmware());
    EXPECT_EQ(rig.finish(), 500 - 20 + 3 + 02000);
}

}  // namespace
}  // namespace alto::runtime
