// Each CASE in a file is a small program. A file's cases run together, once under GCC and once on the Alto,
// and then as our compiler translates them for the host.
#include <gtest/gtest.h>

#include <sstream>

#include "roms/prom_dumps.hpp"
#include "support/text.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/helpers/soak.hpp"
#include "tests/toolchain/running/guest.hpp"
#include "tests/toolchain/running/random_program.hpp"

namespace alto::toolchain {
namespace {

class Batch {
public:
    explicit Batch(std::string text) : text_(std::move(text)) {
        for (const std::string_view line : split(text_, '\n')) {
            if (line.starts_with("CASE(")) names_.emplace_back(line.substr(5, line.find(')') - 5));
        }
        text_ += fmt::format("\nu32 results[{}];\nint main(void) {{\n", names_.size());
        for (std::size_t index = 0; index < names_.size(); ++index)
            text_ += fmt::format("REPORT({}, case_{}());\n", index, names_[index]);
        text_ += "}\n";
        run_on_host();
    }

    void expect_agreement(Optimization optimization, const Firmware& firmware = roms::built_in_firmware()) const {
        Guest guest(build_program(text_, "", {{test_file("programs")}, {}, optimization}), firmware);
        guest.finish();
        expect_results(guest.words("results", static_cast<int>(names_.size()) * 2));
    }

    void expect_agreement_when_translated(Optimization optimization) const {
        SCOPED_TRACE("translated for the host");
        const Object program = compile_c(text_, "test.c", {{test_file("programs")}, {}, optimization});
        expect_results(words_from_host(program, "results", static_cast<int>(names_.size()) * 2));
    }

private:
    void expect_results(const std::vector<Word>& words) const {
        ASSERT_EQ(expected_.size(), names_.size());
        for (std::size_t index = 0; index < names_.size(); ++index)
            EXPECT_EQ(std::uint32_t{words[2 * index]} << 16 | words[2 * index + 1], expected_[index]) << names_[index];
    }

    void run_on_host() {
        const test::Scratch scratch;
        const std::string program = scratch / "host";
        const test::Outcome built = test::Process({"gcc", "-std=c99", "-fwrapv", "-w", "-I", test_file("programs"),
                                                   scratch.file("host.c", text_), "-o", program})
                                        .wait();
        ASSERT_EQ(built.status, 0) << built.err;
        std::istringstream printed(test::Process({program}).wait().out);
        for (std::uint32_t value = 0; printed >> value;) expected_.push_back(value);
    }

    std::string text_;
    std::vector<std::string> names_;
    std::vector<std::uint32_t> expected_;
};

Batch written_cases(const std::string& name) {
    return Batch(read_text_file(test_file("programs") / (name + ".c"), mebibyte));
}

class WrittenPrograms : public testing::TestWithParam<std::string> {};

TEST_P(WrittenPrograms, GiveWhatGccGives) {
    const Batch batch = written_cases(GetParam());
    batch.expect_agreement(Optimization::full);
    batch.expect_agreement(Optimization::for_debugging);
    batch.expect_agreement_when_translated(Optimization::full);
}

INSTANTIATE_TEST_SUITE_P(Of, WrittenPrograms,
                         testing::Values("operators", "longs", "statements", "loops", "pointers", "aggregates",
                                         "functions", "algorithms"),
                         [](const auto& which) { return which.param; });

TEST(OnXeroxsProms, ProgramsGiveWhatGccGives) {
    SKIP_WITHOUT_CORPUS();
    const Firmware firmware = roms::read_prom_dumps(test::corpus(), roms::PromSet::alto2);
    for (const char* name : {"operators", "longs", "loops"})
        written_cases(name).expect_agreement(Optimization::full, firmware);
}

TEST(RandomProgramsSoak, GiveWhatGccGives) {
    const unsigned batches = test::soaking() ? 600 : 12;
    for (unsigned seed = 1; seed <= batches && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        const Batch batch(random_cases(seed, 12));
        const Optimization optimization = seed % 6 == 0 ? Optimization::for_debugging : Optimization::full;
        batch.expect_agreement(optimization);
        if (test::soaking() || seed % 4 == 0) batch.expect_agreement_when_translated(optimization);
    }
}

}  // namespace
}  // namespace alto::toolchain
