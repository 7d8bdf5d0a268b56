// Arithmetic, formats, strings, random numbers and the control RAM.
#include <fmt/format.h>

#include <cctype>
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
        R"((strcpy(b, "acegik"), bsearch("a", b, 6, 1, before) == b && bsearch("k", b, 6, 1, before) == b + 5))",
        R"(bsearch("f", b, 6, 1, before) == NULL && bsearch("z", b, 6, 1, before) == NULL)",
        R"(strncat(strcpy(b, "ab"), "cab", 2) == b && strncat(b, "b", 9) && IS("abcab") && memchr(b, 'c', 2) == NULL)",
        R"(strrchr(b, 'a') == b + 3 && strrchr(b, 0) == b + 5 && !strrchr(b, 'z') && memchr(b, 'c', 3) == b + 2)",
        R"(strstr(b, "cab") == b + 2 && strstr(b, "") == b && strstr(b, "abd") == NULL)",
        R"(strspn(b, "ba") == 2 && strcspn(b, "xc") == 2 && strcspn(b, "") == 5 && strpbrk(b, "cb") == b + 1)",
        R"(strtok(strcpy(b, ",a,,bc"), ",") == b + 1 && !strcmp(strtok(NULL, ","), "bc") && !strtok(NULL, ","))",
        R"(strtol(strcpy(b, " -0x1Fg"), &end, 0) == -31 && end == b + 6 && strtol("z", NULL, 36) == 35)",
        R"(strtol(strcpy(b, " +"), &end, 10) == 0 && end == b && strtol("0x", &end, 16) == 0 && *end == 'x')",
        R"(strtol("2147483648", 0, 10) == LONG_MAX && strtol("-2147483648", 0, 0) == LONG_MIN)",
        R"(strtoul("4294967294", 0, 0) == ULONG_MAX - 1 && strtoul("4294967296", 0, 0) == ULONG_MAX)",
        R"(sscanf("12 -70000 word", "%d%ld %3s", &n, &w, b) == 3 && n == 12 && w == -70000 && IS("wor"))",
        R"(sscanf("12345", "%2d%*1d%c", &n, b) == 2 && n == 12 && IS("4or"))",
        R"(sscanf("a-z]9,017 %", "%[]a-z-]%*[^,],%i %%", b, &n) == 2 && IS("a-z]") && n == 15)",
        R"(sscanf("x", "%d", &n) == 0 && sscanf(" ", "%d", &n) == EOF && sscanf("ff;", "%x,%d", &n, &n) == 1)",
    };
    std::string source = R"(
        #include <limits.h>
        int n;
        long w;
        char* end;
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

TEST(Library, CharactersAreClassedAsOnTheHost) {
    const std::array<int (*)(int), 12> on_host{::isalnum, ::isalpha, ::isblank, ::iscntrl, ::isdigit, ::isgraph,
                                               ::islower, ::isprint, ::ispunct, ::isspace, ::isupper, ::isxdigit};
    Puppet alto({"classes", "cases"}, our_rom(), R"(
        #include <ctype.h>
        int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                     islower, isprint, ispunct, isspace, isupper, isxdigit};
        int classes(int index, int c) { return tests[index](c); }
        int cases(int c) { return toupper(c) - tolower(c) + 2 * (toupper(c) - c); })");
    for (int c = EOF; c < 256; ++c) {
        for (int index = 0; index < std::ssize(on_host); ++index)
            ASSERT_EQ(alto.call("classes", {index, c}), on_host.at(index)(c) != 0) << index << ' ' << c;
        ASSERT_EQ(alto.call("cases", {c}), ::toupper(c) - ::tolower(c) + 2 * (::toupper(c) - c)) << c;
    }
}

TEST(Library, KeepsItsOwnWhereAProgramsNameClashesByChance) {
    Rig rig(toolchain::link_with_runtime(std::array{toolchain::compile_c(R"(
        #include <stdio.h>
        int field_count = 3;
        int screen_open(int doors) { return doors; }
        int main(void) { puts("x"); return screen_open(field_count); })",
                                                                         "clash.c")}));
    EXPECT_EQ(rig.finish(), 3);
    EXPECT_NE(rig.peek(0420), 0) << "the console is shown";
}

TEST(Heap, BlocksAreEvenAndKeepTheirWordsAndAllComeBack) {
    Rig rig(build(R"(
        unsigned largest(void) {
            unsigned size = 0;
            for (unsigned bit = 0x8000; bit != 0; bit >>= 1) {
                void* block = malloc(size + bit);
                if (block != NULL) size += bit;
                free(block);
            }
            return size;
        }
        int *blocks[40], sizes[40];
        unsigned before, after;
        int main(void) {
            before = largest();
            for (int turn = 0; turn < 1500; ++turn) {
                const int n = random_below(40), size = random_below(30), way = random_below(3);
                if (way != 0) free(blocks[n]), sizes[n] = 0;
                blocks[n] = way == 0 ? realloc(blocks[n], size) : way == 1 ? malloc(size) : calloc(size, 1);
                if (blocks[n] == NULL || (unsigned)blocks[n] % 2 != 0) return 1;
                for (int at = 0; at < size; ++at) {
                    if ((at < sizes[n] && blocks[n][at] != n) || (way == 2 && blocks[n][at] != 0)) return 2;
                    blocks[n][at] = n;
                }
                sizes[n] = size;
            }
            for (int n = 0; n < 40; ++n) free(blocks[n]);
            after = largest();
            return malloc(-1) != NULL || calloc(256, 256) != NULL || strcmp(strdup("ab"), "ab") != 0 ? 3 : 0;
        })"));
    EXPECT_EQ(rig.finish(), 0);
    EXPECT_NEAR(word(rig.variable("before")), rig.program.free_words * 7.0 / 8, 4);
    EXPECT_EQ(rig.variable("after"), rig.variable("before"));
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
