// What GCC on the host cannot vouch for: the answers that depend on int having 16 bits.
#include <gtest/gtest.h>

#include "tests/toolchain/running/guest.hpp"

namespace alto::toolchain {
namespace {

using Answers = std::vector<std::pair<std::string, std::int32_t>>;

// Each is worked out three times: by the front end, by the optimiser and by the machine. The host must agree.
void expect_answers(const Answers& answers) {
    for (const char* operand : {"((type)(value))", "((type){value})", "((volatile type){value})"}) {
        std::string source = fmt::format(
            "#include <limits.h>\n#include <stddef.h>\n#define X(type, value) {}\n"
            "struct S {{ char c; long l; int* p; }};\nlong results[{}];\nint main(void) {{\n",
            operand, answers.size() + 1);
        for (std::size_t index = 0; index < answers.size(); ++index)
            source += fmt::format("results[{}] = {};\n", index, answers[index].first);
        Guest guest(build_program(source + "}"));
        guest.finish();
        const std::vector<Word> words = guest.words("results", 2 * static_cast<int>(answers.size()));
        EXPECT_EQ(words_from_host(compile_c(source + "}", "test.c"), "results", static_cast<int>(words.size())), words);
        for (std::size_t index = 0; index < answers.size(); ++index)
            EXPECT_EQ(static_cast<std::int32_t>(std::uint32_t{words[2 * index]} << 16 | words[2 * index + 1]),
                      answers[index].second)
                << answers[index].first << " with " << operand;
    }
}

TEST(SixteenBits, ArithmeticWraps) {
    expect_answers({{"X(int, 32767) + 1", -32768},
                    {"X(int, INT_MIN) - 1", 32767},
                    {"-X(int, INT_MIN)", -32768},
                    {"X(int, INT_MIN) / -1", -32768},
                    {"X(int, 300) * 300", 24464},
                    {"X(int, 300) * 300L", 90000},
                    {"X(int, 32767) + 1 > 0", 0},
                    {"X(int, 30000) > X(int, -30000)", 1},
                    {"X(unsigned, 65535) + 1", 0},
                    {"X(unsigned, 0) - 1", 65535},
                    {"X(int, 1) << 15", -32768},
                    {"X(unsigned, 1) << 15", 32768},
                    {"X(int, 1) << X(int, 17)", 2},
                    {"X(long, 1) << X(int, 33)", 2},
                    {"X(int, -7) >> 1", -4},
                    {"X(int, -7) / 2", -3},
                    {"X(int, -7) % 2", -1},
                    {"X(long, LONG_MAX) + 1", INT32_MIN}});
}

TEST(SixteenBits, PromotionFollowsFromTheWidths) {
    expect_answers({{"X(char, 200) + X(char, 200)", 400},
                    {"X(char, 40000)", -25536},
                    {"X(unsigned char, 255) + 1", 256},
                    {"X(unsigned char, 1) - 2", 65535},
                    {"X(unsigned short, 1) > -1", 0},
                    {"~X(unsigned short, 0)", 65535},
                    {"X(_Bool, 5) - 2", -1},
                    {"X(int, -1) < 1u", 0},
                    {"X(long, -1) < 1u", 1},
                    {"X(int, -1) < 1ul", 0},
                    {"X(int, -1) == 65535u", 1},
                    {"X(int, -1) == 65535", 0},
                    {"X(int, -1) == 0xFFFF", 1},
                    {"X(int, -6) / 2u", 32765},
                    {"X(int, 1) ? -1 : 0u", 65535},
                    {"X(int, 1) << 16L", 1},
                    {"X(int, 70000)", 4464}});
}

TEST(SixteenBits, SizesCountWords) {
    expect_answers({{"sizeof(char) + sizeof(short) + sizeof(int) + sizeof(void*)", 4},
                    {"sizeof(long)", 2},
                    {"sizeof 32767 * 10 + sizeof 32768", 12},
                    {"sizeof 0xFFFF * 10 + sizeof 0x10000", 12},
                    {"sizeof(struct S) * 10 + offsetof(struct S, p)", 43},
                    {"sizeof(int) - 2", 65535},
                    {"CHAR_BIT", 16},
                    {"'\\xFFFF'", -1},
                    {"(unsigned)((long*)X(int, 0100) + 3)", 0106},
                    {"*(int*)X(int, 01001)", 1},
                    {"(struct S*)X(unsigned, 60000) - (struct S*)X(int, 0)", 15000},
                    {"(char*)X(unsigned, 40000) > (char*)X(int, 100)", 1},
                    {"((union { long l; int w[2]; }){0x10002}).w[0]", 1}});
}

}  // namespace
}  // namespace alto::toolchain
