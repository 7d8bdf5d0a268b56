// Weapons, damage, death and bases, against figures measured on the 1979 program.
#include <numeric>

#include "tests/games/trek/rules/game.hpp"

namespace alto::trek {
namespace {

const OriginalShip burning{.dx = 15e6, .beam_x = -250, .beam_ticks = 2}, bystander{.dx = 60e6};

int damage_in_a_tick(const Words& packet) {
    hear(packet);
    pass_ticks(1);
    return world.ship.damage;
}

void build_base_here() {
    aim_at(0);
    deploy_base();
}

TEST(TrekCombat, AKlingonBeamFromFifteenMillionUnitsDoes294) {
    start_alone();
    EXPECT_NEAR(damage_in_a_tick(original_packet(burning)), 294, 7);
}

TEST(TrekCombat, BeamsMissBeyondTheirReachAndOutsideTheirCone) {
    start_alone();
    EXPECT_EQ(damage_in_a_tick(original_packet({.dx = 19.5e6, .beam_x = -250, .beam_ticks = 2})), 0);
    EXPECT_EQ(damage_in_a_tick(original_packet({.dx = 15e6, .beam_x = -250, .beam_y = 50, .beam_ticks = 2})), 0);
}

TEST(TrekCombat, TheFacingShieldTakes25TimesItsSquareAndDropsALevel) {
    start_alone();
    for (int level = 0; level < 3; ++level) raise_shield(FRONT);
    raise_shield(REAR);
    EXPECT_NEAR(damage_in_a_tick(original_packet(burning)), 294 - 225, 7);
    EXPECT_LE(world.ship.craft.shields[FRONT], 2);
}

TEST(TrekCombat, ATorpedoHeardOnceOrManyTimesHitsOnceFor702) {
    for (const int copies : {1, 30}) {
        start_alone();
        int worst = 0;
        int hits = 0;
        for (int copy = 0; copy < copies; ++copy)
            hear(original_packet(bystander, {original_torpedo(2, 5.4e6, -1.8e6)}));
        pass_ticks(8, [&] {
            worst = std::max<int>(worst, world.ship.damage);
            hits = world.ship.craft.hits;
        });
        EXPECT_EQ(worst, 702);
        EXPECT_EQ(hits, 1);
    }
}

TEST(TrekCombat, ATorpedoFromFarAwayIsNotSleptThrough) {
    start_alone();
    hear(original_packet(bystander, {original_torpedo(2, 126e6, -1.8e6, 8)}));
    pass_ticks(71);
    EXPECT_GT(world.ship.damage, 900);
}

TEST(TrekCombat, RammingHurtsOnce) {
    start_alone();
    EXPECT_NEAR(damage_in_a_tick(original_packet({.dx = 3e6, .vx = -600e3})), 10 * (32 + 20) / 2.0, 5);
    pass_ticks(3);
    EXPECT_EQ(world.ship.craft.hits, 1);
}

TEST(TrekCombat, WeaponsCostEnergyAndTakeTimeToReload) {
    start_alone(KLINGON);
    pass_ticks(6, [] { fire_torpedo(); });
    EXPECT_EQ(world.ship.torpedoes, 15 - 3);
    fire_phasers();
    EXPECT_EQ(world.ship.energy, 8000 + 6 * 80 - 3 * 10 - 300);
    pass_ticks(1);
    EXPECT_EQ(world.ship.craft.beam_ticks, 1);
    pass_ticks(1);
    EXPECT_EQ(world.ship.craft.beam_ticks, 0);
}

TEST(TrekDamage, IsSplitAmongPartsWhichFailUntilTheyMend) {
    start_alone();
    take_hit(300, 0, their_host);
    EXPECT_EQ(std::accumulate(world.ship.broken, world.ship.broken + PART_COUNT, 0), 300);

    start_alone();
    for (const int part : {PHASERS, STEERING, IMPULSE, POWER_PLANT, SHIELDS, TUBES}) world.ship.broken[part] = 20;
    world.ship.damage = 400;
    const auto try_everything = [] {
        fire_phasers();
        fire_torpedo();
        raise_shield(FRONT);
        steer_to(90);
        set_throttle(100, false);
    };
    pass_ticks(9, try_everything);
    const Craft& craft = world.ship.craft;
    EXPECT_EQ(craft.beam_ticks + craft.heading + craft.shields[FRONT] + world.torpedo_count + craft.track.velocity.x,
              0);
    EXPECT_EQ(world.ship.energy, 8000);
    EXPECT_EQ(world.ship.damage, 400 - 9 * (5 + 6 * 2));
    pass_ticks(2, try_everything);
    EXPECT_GT(craft.beam_ticks * craft.heading * craft.shields[FRONT] * world.torpedo_count * craft.track.velocity.x,
              0);
}

TEST(TrekDeath, NamesTheKillerLosesTheBasesAndEndsInANewShipAtAGate) {
    start_alone();
    build_base_here();
    fire_torpedo();
    take_hit(1201, 0, their_host);
    EXPECT_THAT(public_records(our_packet())[0], testing::IsSupersetOf({0x0201, their_host}));
    pass_ticks(4);
    const std::vector<Words> records = public_records(our_packet());
    EXPECT_EQ(records[0][0], 0x0301);
    EXPECT_EQ(records[1][0], 0x0340);
    EXPECT_EQ(records[1][4], their_host);
    pass_ticks(8);
    EXPECT_EQ(world.ship.craft.state, NORMAL);
    EXPECT_EQ(world.ship.torpedoes, 32);
    EXPECT_EQ(world.system, sol);
    EXPECT_LT(length_of(offset_of_pixel(nearest_gate()->at)), 400);
}

TEST(TrekDeath, AKillCountsOnceAndBringsTheVictimsBases) {
    start_alone();
    hear(original_packet(bystander, {original_base(2, 30e6)}));
    OriginalShip dying = bystander;
    dying.state = GONE;
    dying.detail = our_host;
    pass_ticks(14, [&] { hear(original_packet(dying, {original_base(2, 30e6, GONE, our_host)})); });
    EXPECT_EQ(ourselves()->kills, 1);
    ASSERT_EQ(world.base_count, 1);
    EXPECT_EQ(systems_held(), 0);
    move_to(at(458, 0));
    pass_ticks(1);
    EXPECT_EQ(systems_held(), 1);
}

TEST(TrekBases, DockingRepairsAndRearmsFromTheStock) {
    start_alone();
    build_base_here();
    pass_ticks(50);
    world.ship.torpedoes = 0;
    take_hit(500, 0, their_host);
    move_to(at(40, 0), {500, 0});
    pass_ticks(1);
    EXPECT_EQ(world.ship.damage, 0);
    EXPECT_EQ(world.ship.torpedoes, 2);
    EXPECT_EQ(world.ship.craft.track.velocity.x, 0);
}

TEST(TrekBases, OnlyThoseNearAsteroidsBuildMore) {
    for (const auto& [place, bases] : {std::pair{open_space, 3}, {Vector{600, 600}, 4}}) {
        start_alone();
        move_to(place);
        build_base_here();
        move_to(open_space);
        pass_ticks(101);
        move_to(plus(place, {46, 0}));
        pass_ticks(1);
        EXPECT_EQ(world.ship.bases, bases);
    }
}

TEST(TrekBases, CreepingUpOnAnothersDoes1080) {
    start_alone();
    EXPECT_EQ(damage_in_a_tick(original_packet(bystander, {original_base(2, 1e6)})), 1080);
}

TEST(TrekBases, TheAttackerAsksForOneToExplodeAndTheOwnerObeys) {
    start_alone();
    fire_phasers();
    pass_ticks(5, [] { hear(original_packet(bystander, {original_base(7, 4e6)})); });
    EXPECT_THAT(public_records(our_packet()).back(), testing::IsSupersetOf({0x0241, their_host << 8, 7, our_host}));

    start_alone();
    build_base_here();
    hear(original_packet(bystander, {original_base(world.bases[0].id, 3e6, EXPLODING, their_host, our_host)}));
    EXPECT_EQ(world.bases[0].state, EXPLODING);
    EXPECT_NEAR(world.ship.damage, 15 * (200 - 41 + 20) / 2.0, 8);
}

TEST(TrekBases, TorpedoesWearOneDownAndItsOwnerCanScuttleItFromAfar) {
    start_alone();
    build_base_here();
    move_to(at(0, 900));
    for (int id = 2; id < 7; ++id) hear(original_packet(bystander, {original_torpedo(id, 8.4e6, -1.8e6)}));
    pass_ticks(4);
    EXPECT_EQ(world.bases[0].state, EXPLODING);

    start_alone();
    build_base_here();
    enter_system(2);
    watch_from_base(sol);
    scuttle_watched_base();
    EXPECT_EQ(systems_held(), 0);
}

}  // namespace
}  // namespace alto::trek
