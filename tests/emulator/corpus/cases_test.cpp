#include <algorithm>

#include "emulator/lab/case_file.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

// With no corpus there is one nameless case, so that the suite is reported as skipped.
std::vector<lab::Case> corpus_cases() {
    return corpus().empty() ? std::vector<lab::Case>{{.name = "all"}} : lab::read_cases(corpus() / "cases");
}

std::string case_name(const testing::TestParamInfo<lab::Case>& info) {
    std::string name = info.param.name;
    std::ranges::replace(name, '-', '_');
    return name;
}

void expect_screen(const lab::Case& scripted, Arguments arguments) {
    const Scratch scratch;
    arguments.insert(arguments.begin(), "run");
    arguments.insert(arguments.end(), scripted.machine.images.begin(), scripted.machine.images.end());
    arguments.insert(arguments.end(),
                     {"--model", std::string(traits_of(scripted.machine.model).name), "--headless", "--discard-writes",
                      "--script", scripted.machine.script.value(), "--screenshot", scratch / "got.png"});
    const Outcome outcome = run_alto(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "");

    const Image got(scratch / "got.png");
    const Image expected(scripted.machine.script->parent_path() / "expected.png");
    ASSERT_EQ(got.width, expected.width);
    ASSERT_EQ(got.height, expected.height);
    int differing = 0;
    for (int y = 0; y < got.height; ++y) {
        for (int x = 0; x < got.width; ++x) {
            if (got.grey(x, y) == expected.grey(x, y)) continue;
            if (std::ranges::none_of(scripted.ignored, [&](const lab::Box& box) { return box.holds(x, y); }))
                ++differing;
        }
    }
    EXPECT_LE(differing, scripted.tolerance);
}

class OnXeroxProms : public testing::TestWithParam<lab::Case> {};

TEST_P(OnXeroxProms, EndsOnTheExpectedScreen) {
    SKIP_WITHOUT_CORPUS();
    expect_screen(GetParam(), {"--roms", corpus() / "proms/contralto"});
}

INSTANTIATE_TEST_SUITE_P(Case, OnXeroxProms, testing::ValuesIn(corpus_cases()), case_name);

}  // namespace
}  // namespace alto::test
