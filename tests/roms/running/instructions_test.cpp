
#include "tests/helpers/soak.hpp"
#include "tests/roms/running/specification.hpp"
#include "tests/roms/running/trials.hpp"

namespace alto::test {
namespace {

struct TrialKind {
    std::string name;
    Trial* prepare = nullptr;
    unsigned count = 0;
};

void PrintTo(const TrialKind& kind, std::ostream* out) { *out << kind.name; }

// Runs seeded trials on our ROM, and compares each with the specification or with Xerox's PROMs.
void compare_trials(const TrialKind& kind, bool with_xerox) {
    const Rig blank = trial_rig();
    const unsigned count = kind.count * (test::soaking() ? 100 : 1);
    unsigned compared = 0;
    Rig ours = blank;
    Rig wanted = blank;
    for (unsigned seed = 0; seed < count; ++seed) {
        Dice dice(seed);
        ours = blank;
        kind.prepare(ours, dice);
        wanted = ours;
        const std::optional<Promise> promise = run_specification(wanted.machine);
        if (!promise) continue;
        if (with_xerox) {
            wanted = ours;
            wanted.use(Rom::xerox);
            wanted.run_alone();
        }
        ours.run_alone();
        ASSERT_EQ(differences(ours.machine, wanted.machine, *promise), "") << "seed " << seed;
        ++compared;
    }
    EXPECT_GT(compared, count / 2);
}

class RandomWorkSoak : public testing::TestWithParam<TrialKind> {};

TEST_P(RandomWorkSoak, DoesWhatIsSpecified) { compare_trials(GetParam(), false); }

TEST_P(RandomWorkSoak, DoesWhatXeroxsPromsDo) {
    SKIP_WITHOUT_CORPUS();
    compare_trials(GetParam(), true);
}

INSTANTIATE_TEST_SUITE_P(Rom, RandomWorkSoak,
                         testing::Values(TrialKind{"programs", random_program, 1500},
                                         TrialKind{"augmented", random_augmented_instruction, 1500},
                                         TrialKind{"interrupts", random_interrupt, 1000},
                                         TrialKind{"block_moves", random_block_move, 200},
                                         TrialKind{"converts", random_convert, 400},
                                         TrialKind{"bitblts", random_bitblt, 1500},
                                         TrialKind{"calls_from_ram", random_call_from_ram, 1000}),
                         testing::PrintToStringParamName());

ON_BOTH_ROMS(LongInstructions);

// The handler counts its calls and returns. Requests come at random wherever a device task could raise one.
TEST_P(LongInstructions, EndTheSameHoweverOftenInterrupted) {
    constexpr Word handler = 0100;
    constexpr Word calls = 0110;
    Rig blank = trial_rig();
    blank.use(GetParam());
    blank.poke(0452, {0, 1});
    blank.poke(0501, {handler});
    blank.poke(handler, {010000 + calls, 061002});
    blank.poke(calls, {0});
    unsigned resumed = 0;
    for (unsigned seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        Rig rig = blank;
        (seed % 4 == 0 ? random_block_move : random_bitblt)(rig, dice);
        rig.r(reg::requests) = 0;
        Rig wanted = rig;
        Promise promise = run_specification(wanted.machine).value();
        promise.destroyed.insert(reg::requests);

        rig.run_alone([&] {
            if (dice.below(40) == 0) rig.r(reg::requests) |= 1;
        });
        resumed += rig.peek(0500) == trial_program ? 1 : 0;
        for (const Word changed : {Word{0500}, calls}) wanted.poke(changed, {rig.peek(changed)});
        ASSERT_EQ(differences(rig.machine, wanted.machine, promise), "") << "seed " << seed;
    }
    EXPECT_GT(resumed, 100);
}

}  // namespace
}  // namespace alto::test
