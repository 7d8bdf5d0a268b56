// Computer players.
#include "tests/games/trek/rules/game.hpp"

namespace alto::trek {
namespace {

int kills_of(const Galaxy::Seat& seat) { return seat.state.players[seat.state.host].kills; }

bool arrives(int race, std::int16_t from, std::int16_t to) {
    Galaxy().add(042 + to, race, 0, from);
    for (int tick = 0; tick < 1000 && world.deaths == 0 && world.system != to; ++tick) {
        if (is_flying(&world.ship.craft)) travel_to(to);
        pass_ticks(1);
    }
    return world.system == to && world.deaths == 0;
}

TEST(TrekPilots, EachLevelOfSkillOutscoresTheOneBelow) {
    Galaxy galaxy;
    for (int seat = 0; seat < 9; ++seat) galaxy.add(042 + seat, seat % 3, 1 + seat / 3, 3);
    galaxy.run(2000, 0.2);
    std::array<int, 3> kills{};
    int deaths = 0;
    for (int seat = 0; seat < 9; ++seat) {
        kills.at(seat / 3) += kills_of(galaxy.seats[seat]);
        deaths += galaxy.seats[seat].state.deaths;
    }
    EXPECT_LT(kills[0], kills[1]);
    EXPECT_LT(kills[1], kills[2]);
    EXPECT_GT(kills[0] + kills[1] + kills[2], deaths * 0.85) << "few die by accident";
}

TEST(TrekPilots, NineInTenJourneysBetweenAnyTwoSystemsArrive) {
    for (const int race : {TERRAN, KLINGON, ROMULAN}) {
        int arrived = 0;
        for (std::int16_t from = 1; from <= SYSTEM_COUNT; ++from) {
            for (std::int16_t to = 1; to <= SYSTEM_COUNT; ++to) {
                arrived += from != to && arrives(race, from, to) ? 1 : 0;
            }
        }
        EXPECT_GT(arrived, 15 * 14 * 0.9) << races[race].name;
    }
}

TEST(TrekPilots, TheyCrossTheGalaxyToFindAPersonAndTalkOnTheWay) {
    Galaxy galaxy;
    galaxy.add(042, TERRAN, 0, sol);
    for (int seat = 1; seat < 4; ++seat) galaxy.add(042 + seat, seat % 3, VETERAN, 4 * seat);
    galaxy.run(900);
    EXPECT_GE(galaxy.seats[0].state.census.ships[sol], 2);
    EXPECT_GT(galaxy.seats[0].state.deaths, 0);
    EXPECT_NE(galaxy.seats[0].state.players[043].message_serial, 0);
}

TEST(TrekPilots, ABadlyHurtOneRunsAway) {
    start_alone(KLINGON);
    pilot.skill = VETERAN;
    world.ship.damage = 950;
    pass_ticks(30, [] {
        hear(original_packet({.dx = 8e6}));
        fly_as_computer();
    });
    EXPECT_GT(world.contacts[0].range, 190);
}

TEST(TrekPilots, TheyHoldFireOnSomeoneWhoHasYetToPlay) {
    Galaxy galaxy;
    galaxy.add(042, TERRAN, 0, sol);
    galaxy.add(043, KLINGON, ACE, sol);
    for (int tick = 0; tick < 200; ++tick) {
        galaxy.seats[0].state.ship.truce = 25;
        galaxy.run(1);
    }
    EXPECT_EQ(galaxy.seats[0].state.ship.craft.hits, 0);
    galaxy.run(100);
    EXPECT_GT(galaxy.seats[0].state.ship.craft.hits + galaxy.seats[0].state.deaths, 0);
}

}  // namespace
}  // namespace alto::trek
