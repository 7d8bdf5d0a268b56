// Many computer players on one cable.
#include <iostream>
#include <set>

#include "tests/games/trek/machines/arena.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::trek {
namespace {

// A ghost is a ship that a machine shows although its owner has been elsewhere for longer than the rules' time-out.
void expect_no_ghosts(Arena& arena, int machine, const std::vector<std::array<Cycle, 16>>& last_in_system) {
    const int system = arena.get(machine, "world.system");
    std::set<int> hosts;
    for (int contact = 0; contact < arena.get(machine, "world.contact_count"); ++contact) {
        const int host = arena.get(machine, fmt::format("world.contacts[{}].host", contact));
        // The machine may have been stopped half-way through changing its table.
        if (host == 0 || !hosts.insert(host).second) continue;
        EXPECT_LT(arena.now() - last_in_system.at(host - 042).at(system), 17 * tick) << machine << " shows " << host;
    }
}

TEST(TrekSoak, SixteenComputersKeepFightingThoughAFifthOfPacketsAreLost) {
    constexpr int players = 16;
    const int periods = test::soaking() ? 12 : 1;
    const int seconds = test::soaking() ? 300 : 25;
    Arena arena(computers(players), {.seed = 1, .loss = ethernet::Chance{200'000}});
    arena.pass(3s);
    std::vector<std::array<Cycle, 16>> last_in_system(players);
    std::vector<int> frames(players);
    std::vector<bool> dead(players);
    for (int period = 0; period < periods; ++period) {
        int kills = 0;
        for (int second = 0; second < seconds; ++second) {
            arena.pass(1s);
            for (int machine = 0; machine < players; ++machine) {
                const Report& report = arena.report(machine);
                if (report.state != gone && report.state != jumping)
                    last_in_system[machine].at(report.system) = arena.now();
                kills += report.dead() && !dead[machine] && report.detail != 0 ? 1 : 0;
                dead[machine] = report.dead();
                const int drawn = arena.get(machine, "frames");
                ASSERT_NE(std::exchange(frames[machine], drawn), drawn) << machine << " has hung";
                ASSERT_LT(arena.now() - report.at, 1s) << machine << " is silent";
            }
            if (period + second == 0) continue;
            for (int machine = 0; machine < players; ++machine) expect_no_ghosts(arena, machine, last_in_system);
        }
        std::cout << kills << " kills in " << seconds << " s\n";
        EXPECT_GT(kills, seconds / 30);
    }
}

// A fight can leave a system almost empty, and a machine can only see the ships that are left.
int living_neighbours(Arena& arena, int machine, int count) {
    int living = 0;
    for (int other = 0; other < count; ++other) {
        if (other != machine && arena.report(other).system == arena.report(machine).system &&
            !arena.report(other).dead())
            ++living;
    }
    return living;
}

TEST(TrekSoak, ACrowdSpreadsOverTheSystemsAndEveryMachineKeepsDrawing) {
    std::vector<Entrant> entrants = computers(test::soaking() ? 251 : 64, test::soaking() ? 2 : 042);
    std::erase_if(entrants, [](const Entrant& entrant) { return entrant.host == 0347; });
    Arena arena(entrants);
    arena.pass(test::soaking() ? 12s : 4s);
    const int count = static_cast<int>(entrants.size());
    std::vector<int> frames(count);
    for (int machine = 0; machine < count; ++machine) frames[machine] = arena.get(machine, "frames");
    arena.pass(2s);
    std::set<int> systems;
    int slowest = 1000;
    int total = 0;
    for (int machine = 0; machine < count; ++machine) {
        systems.insert(arena.report(machine).system);
        slowest = std::min(slowest, arena.get(machine, "frames") - frames[machine]);
        total += arena.get(machine, "frames") - frames[machine];
        EXPECT_GE(arena.get(machine, "world.contact_count"), std::min(3, living_neighbours(arena, machine, count)))
            << machine;
    }
    std::cout << fmt::format("{} machines: {:.1f} frames a second, {:.1f} on the slowest\n", count, total / 2.0 / count,
                             slowest / 2.0);
    EXPECT_GE(systems.size(), 8);
    EXPECT_GE(slowest, test::soaking() ? 2 * 2 : 2 * 5);
}

}  // namespace
}  // namespace alto::trek
