#include <gtest/gtest.h>

#include "support/text.hpp"
#include "tests/toolchain/running/guest.hpp"

namespace alto::toolchain {
namespace {

struct Measurement {
    std::int64_t cycles;
    int words;
    Word answer;
};

Measurement measure(const std::string& kernel, const std::string& extension) {
    std::string macro = kernel;
    std::ranges::transform(macro, macro.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    std::vector<Object> objects;
    for (const std::string& file : {kernel + extension, std::string("driver.c"), std::string("mark.asm")})
        objects.push_back(translate(test_file("kernels") / file, {.definitions = {macro}}).front());
    Guest guest(link_with_runtime(objects));
    guest.run_to_mark();
    const Cycle start = guest.machine.now;
    guest.run_to_mark();
    const Cycles taken = guest.machine.now - start;
    guest.finish();
    const int words = std::ranges::find(guest.program.sections, kernel, &Program::Extent::name)->size;
    return {taken.count(), words, guest.words("answer", 1).front()};
}

class Kernel : public testing::TestWithParam<std::string> {};

// Prints a row of the table in docs/c.md.
TEST_P(Kernel, CompiledTakesAtMostHalfAsLongAgainAsAssembly) {
    const Measurement compiled = measure(GetParam(), ".c");
    const Measurement assembled = measure(GetParam(), ".asm");
    fmt::print("| {} | {} | {} | {:.2f} | {} | {} |\n", GetParam(), compiled.cycles, assembled.cycles,
               static_cast<double>(compiled.cycles) / static_cast<double>(assembled.cycles), compiled.words,
               assembled.words);
    EXPECT_NE(assembled.answer, 0);
    EXPECT_EQ(compiled.answer, assembled.answer);
    EXPECT_LE(compiled.cycles * 2, assembled.cycles * 3);
}

INSTANTIATE_TEST_SUITE_P(Of, Kernel, testing::Values("sieve", "sort", "crc", "line", "physics"),
                         [](const auto& which) { return which.param; });

}  // namespace
}  // namespace alto::toolchain
