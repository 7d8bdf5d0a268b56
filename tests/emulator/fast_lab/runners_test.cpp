#include <map>

#include "emulator/lab/assembly.hpp"
#include "emulator/lab/case_file.hpp"
#include "tests/helpers/bisect.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

// A lab, and all that has left it.
struct Watched : lab::Outside {
    explicit Watched(lab::Lab start) : lab(std::move(start)) {}

    void sector_written(std::size_t machine, const SectorWrite& write) override {
        writes[machine].push_back(write.index);
    }
    void frame_sent(const ethernet::Frame& frame) override { frames.push_back(frame); }
    void frame_imported(const ethernet::Frame& frame) override { frames.push_back(frame); }

    lab::Lab lab;
    std::map<std::size_t, std::vector<media::SectorIndex>> writes;
    std::vector<ethernet::Frame> frames;
};

bool same_lab(const Watched& one, const Watched& other) {
    const auto same_seat = [](const lab::Seat& left, const lab::Seat& right) {
        return left.machine() == right.machine() && left.picture() == right.picture() &&
               left.frames_received() == right.frames_received();
    };
    return std::ranges::equal(one.lab.seats(), other.lab.seats(), same_seat) && one.lab.cable() == other.lab.cable() &&
           one.lab.finished() == other.lab.finished() && one.writes == other.writes && one.frames == other.frames;
}

auto running_on(lab::Runner& runner) {
    return [&runner](Watched& world, Cycle until) { world.lab.run_until(until, runner, world); };
}

// Stops at random cycles from `from` to `until`. The fast engine takes the lab to `from` alone.
class Comparison {
public:
    explicit Comparison(const lab::LabPlan& plan, unsigned threads = 0, EngineKind kind = EngineKind::fast)
        : shelf_(plan.machines.size(), true, {}),
          world_(lab::assemble_lab(plan, shelf_)),
          fast_(lab::make_runner(kind, threads)) {}

    void compare(Seconds from, Seconds until, Cycles longest = std::chrono::seconds{2}) {
        running_on (*fast_)(world_, Cycle{std::chrono::round<Cycles>(from)});
        while (!world_.lab.finished() && world_.lab.now().time_since_epoch() < until) {
            const Cycle now = world_.lab.now();
            const auto differs = run_both(world_, now, now + random_span(dice_, longest), running_on(*reference_),
                                          running_on(*fast_), same_lab);
            ASSERT_FALSE(differs) << "first differs at cycle " << cycle_number(*differs);
        }
    }

    Watched& world() { return world_; }
    std::uint64_t collisions() const {
        std::uint64_t total = 0;
        for (std::size_t number = 0; number < world_.lab.seats().size(); ++number) {
            total += world_.lab.cable().counts(static_cast<ethernet::Station>(number)).collisions;
        }
        return total;
    }

private:
    lab::PackShelf shelf_;
    Watched world_;
    std::unique_ptr<lab::Runner> reference_ = lab::make_runner(EngineKind::reference);
    std::unique_ptr<lab::Runner> fast_;
    std::mt19937_64 dice_{1973};
};

// The short form compares one second in every `period`.
void compare_corpus_cases(EngineKind kind, Seconds period) {
    for (const lab::Case& scripted : lab::read_cases(corpus() / "cases")) {
        SCOPED_TRACE(scripted.name);
        lab::LabPlan plan = lab::plan_alike(scripted.machine, 1);
        for (const bool ours : {false, true}) {
            if (ours && (!test::soaking() || scripted.machine.model != Model::alto2)) continue;
            plan.roms = ours ? std::nullopt : std::optional(corpus() / "proms");
            Comparison comparison(plan, 0, kind);
            for (Seconds from{}; !comparison.world().lab.finished() && !testing::Test::HasFailure(); from += period) {
                comparison.compare(from, from + (test::soaking() ? period : Seconds{1}),
                                   std::chrono::milliseconds{test::soaking() ? 2000 : 500});
            }
        }
    }
}

TEST(BothEnginesSoak, AgreeThroughEveryCorpusCase) {
    SKIP_WITHOUT_CORPUS();
    compare_corpus_cases(EngineKind::fast, Seconds{8});
}

TEST(PortableEngineSoak, AgreesThroughEveryCorpusCase) {
    SKIP_WITHOUT_CORPUS();
    compare_corpus_cases(EngineKind::portable, Seconds{24});
}

lab::LabPlan trek_for(std::size_t players) {
    return lab::plan_alike({.images = {"trek"}, .parameters = {.autopilot = true}}, players);
}

TEST(BothEnginesSoak, AgreeThroughASixPlayerGameOnAnyNumberOfThreads) {
    for (const auto& [threads, kind] :
         {std::pair(1U, EngineKind::fast), {2U, EngineKind::fast}, {2U, EngineKind::portable}}) {
        Comparison comparison(trek_for(6), threads, kind);
        comparison.compare(Seconds{test::soaking() ? 0 : 4}, Seconds{test::soaking() ? 120 : 7},
                           std::chrono::milliseconds{300});
        EXPECT_GT(comparison.world().frames.size(), 100U);
    }
}

// Machines that start 300 cycles apart send at nearly the same moments.
TEST(BothEnginesSoak, AgreeOnACrowdedCableWithCollisions) {
    lab::LabPlan plan = trek_for(test::soaking() ? 100 : 32);
    for (std::size_t number = 0; number < plan.machines.size(); ++number) {
        plan.machines[number].start =
            Cycle{static_cast<int>(plan.machines.size() - number) * (lab::boot_stagger - Cycles{300})};
    }
    Comparison comparison(plan);
    comparison.compare(Seconds{2}, Seconds{test::soaking() ? 8 : 3}, std::chrono::milliseconds{100});
    EXPECT_GT(comparison.collisions(), 0U);
}

}  // namespace
}  // namespace alto::test
