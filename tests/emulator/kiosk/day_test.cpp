#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "tests/emulator/kiosk/kiosk_fixture.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::kiosk {
namespace {

double resident_megabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize() / 1e6;
}

// Lives through a day a second at a time, and sees that no exhibit stands still or starts otherwise than at first.
class Day {
public:
    explicit Day(BareKiosk& bare) : bare_(bare), kiosk_(bare.kiosk) {
        for (const std::unique_ptr<Stage>& stage : kiosk_.stages())
            starts_.push_back(state_hash(stage->front().machine()));
    }

    void attract(Cycles time) {
        for (const Cycles end = lived + time; lived < end;) pass_second();
    }

    void visit(int seconds) {
        kiosk_.show(random_());
        for (int second = 0; second < seconds; ++second) {
            for (int stroke = 0; stroke < 6; ++stroke)
                kiosk_.press({static_cast<Key>(random_() % key_limit), random_() % 2 == 0});
            kiosk_.point_at(static_cast<int>(random_() % screen_width), static_cast<int>(random_() % screen_height));
            pass_second();
        }
        while (kiosk_.visiting()) pass_second();
        EXPECT_EQ(kiosk_.shown(), 0);
    }

    Cycles lived{};
    int resets = 0;
    int longest_still = 0;
    int longest_silence = 0;

private:
    void pass_second() {
        kiosk_.pass(1s);
        lived += 1s;
        const lab::Seat& front = bare_.seats().front();
        if (!kiosk_.visiting() && kiosk_.progress() == 0) {
            ++resets;
            EXPECT_EQ(state_hash(front.machine()), starts_[kiosk_.shown()]);
        }
        still_ = front.picture().rows == picture_ && !kiosk_.visiting() ? still_ + 1 : 0;
        silent_ = kiosk_.stage().cable().packets_a_second() == 0 ? silent_ + 1 : 0;
        picture_ = front.picture().rows;
        longest_still = std::max(longest_still, still_);
        longest_silence = std::max(longest_silence, silent_);
    }

    BareKiosk& bare_;
    Kiosk& kiosk_;
    std::minstd_rand random_;
    std::vector<std::uint64_t> starts_;
    decltype(Picture::rows) picture_{};
    int still_ = 0;
    int silent_ = 0;
};

TEST(KioskSoak, ADayOfAttractModeAndVisitsKeepsMemoryFlatAndNothingSticks) {
    const bool whole = test::soaking();
    const test::Scratch scratch;
    BareKiosk bare(scratch,
                   (whole ? "" : "[timers]\nattract = 2\nidle = 1\ncountdown = 1\n") + all_games("machines = 2\n"));
    const Cycles period = whole ? 1h : 15s;
    Day day(bare);
    std::vector<double> memory;
    for (int number = 1; number <= (whole ? 24 : 2); ++number) {
        while (day.lived < number * period) {
            day.attract(whole ? 500s : 15s);
            day.visit(whole ? 40 : 3);
            bare.log.clear();
        }
        memory.push_back(resident_megabytes());
        fmt::print("{:.0f} s: {:.1f} MB, {} resets, {} visits, {} hangs, still {} s, silent {} s, {} CPU s\n",
                   Seconds(day.lived).count(), memory.back(), day.resets, bare.kiosk.visits(), bare.kiosk.hangs(),
                   day.longest_still, day.longest_silence, std::clock() / CLOCKS_PER_SEC);
        std::fflush(stdout);
    }
    EXPECT_EQ(bare.kiosk.hangs(), 0);
    EXPECT_LT(day.longest_still, 15);
    EXPECT_LT(day.longest_silence, 5);
    EXPECT_LT(memory.back(), memory.front() + 8);
}

}  // namespace
}  // namespace alto::kiosk
