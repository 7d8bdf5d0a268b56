#include <algorithm>

#include "emulator/lab/case_file.hpp"
#include "emulator/lab/script.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::lab {
void PrintTo(const Case& scripted, std::ostream* out) { *out << scripted.name; }
}  // namespace alto::lab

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

// bravo-edit was timed on an emulator whose seeks all take 1 ms. Reading its document takes Bravo over a hundred seeks,
// so with a Diablo 31's seek times it is still busy, for under a second more, when the script's last middle click ends.
// The case passes as written with 1 ms seeks, and with true ones once the wait for the document is a second longer.
// So on Xerox's PROMs it is excluded as written, and run against the same screen with all its waits 13% longer, which
// the cases allow. Our ROM is just quick enough for it.
Path with_longer_waits(const lab::Case& scripted, const Scratch& scratch) {
    lab::Script script = lab::read_script(scripted.machine.script.value());
    for (lab::Step& step : script) step.delay = step.delay * 113 / 100;
    return scratch.file("longer.script", lab::format_script(script));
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
    const Image expected(corpus() / "cases" / scripted.name / "expected.png");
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
    const Scratch scratch;
    lab::Case scripted = GetParam();
    if (scripted.name == "bravo-edit") scripted.machine.script = with_longer_waits(scripted, scratch);
    expect_screen(scripted, {"--roms", corpus() / "proms/contralto"});
}

std::vector<lab::Case> cases_for_our_rom() {
    std::vector<lab::Case> cases = corpus_cases();
    std::erase_if(cases, [](const lab::Case& scripted) {
        return scripted.machine.model != Model::alto2 && scripted.machine.model != Model::alto2_3k;
    });
    return cases;
}

class OnOurRom : public testing::TestWithParam<lab::Case> {};

TEST_P(OnOurRom, EndsOnTheExpectedScreen) {
    SKIP_WITHOUT_CORPUS();
    expect_screen(GetParam(), {});
}

INSTANTIATE_TEST_SUITE_P(Case, OnOurRom, testing::ValuesIn(cases_for_our_rom()), case_name);
INSTANTIATE_TEST_SUITE_P(Case, OnXeroxProms, testing::ValuesIn(corpus_cases()), case_name);

}  // namespace
}  // namespace alto::test
