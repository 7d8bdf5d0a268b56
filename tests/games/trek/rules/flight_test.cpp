// Moving about: engines, energy, gravity and stargates.
#include <cmath>
#include <numbers>

#include "tests/games/trek/rules/game.hpp"

namespace alto::trek {
namespace {

double speed() { return length_of(world.ship.craft.track.velocity) * 256.0; }

TEST(TrekGeometry, BearingsAndPolarVectorsAgreeWithTrigonometry) {
    for (std::int16_t angle = 0; angle < 360; ++angle) {
        const Vector v = polar(7000, angle);
        EXPECT_NEAR(v.x, 7000 * std::cos(angle * std::numbers::pi / 180), 1);
        EXPECT_NEAR(v.y, 7000 * std::sin(angle * std::numbers::pi / 180), 1);
        EXPECT_LE(std::abs(turn_between(angle, bearing_of(v))), 1) << angle;
    }
}

TEST(TrekUniverse, HasTwoHundredBodiesAndAGateInEverySystem) {
    int bodies = 0;
    for (int number = 1; number <= SYSTEM_COUNT; ++number) {
        const StarSystem& system = star_systems[number];
        bodies += system.body_count;
        EXPECT_LE(system.body_count, MOST_BODIES);
        EXPECT_GT(system.gate_count, 0);
        for (int body = 0; body < system.body_count; ++body) {
            EXPECT_EQ(system.bodies[body].kind == STARGATE, body < system.gate_count);
        }
    }
    EXPECT_EQ(bodies, 200);
}

TEST(TrekFlight, RacesTurnAccelerateAndRechargeAtTheirOwnRates) {
    struct Rates {
        int race, turn, thrust, power;
    };
    const std::vector<Rates> cases{{TERRAN, 20, 25'000, 80}, {KLINGON, 40, 25'000, 80}, {ROMULAN, 10, 50'000, 120}};
    for (const auto& expected : cases) {
        start_alone(expected.race);
        steer_to(170);
        pass_ticks(2);
        EXPECT_EQ(world.ship.craft.heading, 2 * expected.turn);
        EXPECT_EQ(world.ship.energy, 8000 + 2 * expected.power);

        start_alone(expected.race);
        set_throttle(100, false);
        pass_ticks(10);
        EXPECT_NEAR(speed(), 10 * expected.thrust, 2000);
        EXPECT_NEAR(world.here.x - units_of(open_space.x), 45 * expected.thrust, 10'000);
        EXPECT_NEAR(world.ship.energy, 8000 + 10 * expected.power - 175 * expected.thrust / 25e3, 12);
    }
}

TEST(TrekFlight, ThrustDiesAwayAboveWarpSpeed) {
    start_alone();
    set_throttle(100, false);
    pass_ticks(100);
    EXPECT_THAT(speed(), testing::AllOf(testing::Gt(780'000), testing::Lt(780'000 + 4 * 25'000)));
}

TEST(TrekFlight, FullShieldsDrainTheShipToDeath) {
    start_alone();
    for (int raise = 0; raise < 24; ++raise) raise_shield(static_cast<std::int16_t>(raise % 4));
    pass_ticks(24);
    EXPECT_EQ(world.ship.energy, 8000 - 24 * (400 - 80));
    pass_ticks(1);
    EXPECT_EQ(world.ship.craft.state, EXPLODING);
}

TEST(TrekGravity, FollowsTheOriginalsLawInShortScanPixels) {
    start_alone(KLINGON);
    EXPECT_NEAR(pull_of(7, 190) * 256, 3e6 / (20 * 20 + 1), 256);
    EXPECT_NEAR(pull_of(16, 96) * 256, 2e6 / (10 * 10 + 1), 256);
    EXPECT_EQ(pull_of(13, 480), 0);
    EXPECT_EQ(pull_of(STARGATE, 10), 0);
}

TEST(TrekGravity, StarsKillAndPlanetsAndAsteroidsHurtBySpeed) {
    for (const auto& [kind, damage] : {std::pair{8, 1800}, {17, 15 * (10 + 20) / 2}, {19, 4 * (10 + 20) / 2}}) {
        start_alone(ROMULAN);
        const Body* body = star_systems[sol].bodies;
        while (body->kind != kind) ++body;
        move_to(body->at, {720, 0});
        fly_ship();
        EXPECT_EQ(world.ship.damage, damage) << kind;
    }
}

TEST(TrekWarp, AGateAtWarpSpeedLeadsToTheSystemOnThatCourse) {
    start_alone();
    move_to(star_systems[sol].bodies[0].at, polar(3200, 344));
    pass_ticks(1);
    EXPECT_EQ(world.ship.craft.state, JUMPING);
    EXPECT_STREQ(star_systems[world.system].name, "Tau Ceti");
    EXPECT_EQ(world.ship.energy, 8080 - 300 - 720);  // 72 on the map.
    pass_ticks(12);
    EXPECT_EQ(world.ship.craft.state, NORMAL);
    EXPECT_EQ(world.ship.craft.track.velocity.x, polar(3200, 344).x * 3 / 4);
    const Vector gate = offset_of_pixel(star_systems[world.system].bodies[0].at);
    EXPECT_LE(std::max(std::abs(gate.x), std::abs(gate.y)), 275);
}

TEST(TrekWarp, NeedsSpeedACourseAndAWorkingDrive) {
    const auto pass_gate = [](Vector velocity, std::int16_t drive_damage) {
        start_alone();
        world.ship.broken[WARP_DRIVE] = world.ship.damage = drive_damage;
        move_to(star_systems[sol].bodies[1].at, velocity);
        pass_ticks(1);
        EXPECT_EQ(world.system, sol);
        return 8080 - world.ship.energy;
    };
    EXPECT_EQ(pass_gate(polar(2500, 344), 0), 0);
    EXPECT_EQ(pass_gate(polar(3200, 344), 50), 0);
    EXPECT_EQ(pass_gate(polar(3200, 90), 0), 500);
    EXPECT_EQ(speed(), 2400 * 256);
}

}  // namespace
}  // namespace alto::trek
