// The rules of the game, by the file that holds them. They are portable C, and are tested on the host.
#pragma once

#include "rules/world.h"

// world.c
void begin_world(uint16_t host, uint16_t seed, int16_t race, uint16_t now);
// Moves time on, and returns true if a tick began. Then `finish_tick` is due; it is apart so that a frame can be
// drawn between them.
bool advance_to(uint16_t now);
void finish_tick(void);
int16_t random_below(int16_t limit);
uint16_t new_id(void);
const Race* our_race(void);
Player* ourselves(void);
Vector offset_of_track(const Track* track);
Vector offset_of_pixel(Vector at);

// controls.c: all that a person or a computer player can do
void steer_to(int16_t heading);
void aim_at(int16_t angle);
void set_throttle(int16_t percent, bool fades);
void raise_shield(int16_t side);
void lower_shield(int16_t side);
void toggle_cloak(void);
void fire_phasers(void);
void fire_torpedo(void);
void choose_race(int16_t race);
void say(const char* text);

// flight.c
void turn_ship(int16_t fields);
void fly_ship(void);
void use_energy(void);
int16_t pull_of(int16_t kind, int16_t span);

// warp.c
int16_t system_on_course(int16_t course);
int16_t course_between(int16_t from, int16_t to);
int16_t jump_cost(int16_t system);
void pass_stargates(void);
void continue_jump(void);
void enter_system(int16_t system);

// damage.c
enum { NO_HOST = 0 };
int16_t side_facing(int16_t bearing);
int16_t blow(int16_t power, int16_t speed, int16_t angle);
void take_hit(int16_t strength, int16_t bearing, uint16_t attacker);
void repair(void);
void repair_fully(void);

// combat.c
enum { TOUCH_RANGE = 27, TORPEDO_LIFE = 80 };
int16_t beam_cone(const Race* race, int16_t range);
int16_t beam_blow(const Craft* shooter, Vector to_victim);
Torpedo* add_torpedo(void);
void meet_ships(void);
void meet_torpedoes(void);

// bases.c
Base* add_base(void);
Base* own_base_in(int16_t system);
int16_t systems_held(void);
void deploy_base(void);
void recall_to_base(int16_t system);
void watch_from_base(int16_t system);
void scuttle_watched_base(void);
void damage_base(Base* base, int16_t strength, uint16_t attacker);
void explode_base(Base* base);
void adopt_base(const Base* theirs);
void abandon_bases(uint16_t heir);
void forget_others_bases(void);
void tend_bases(void);

// life.c
// Where to begin, going by who has been heard so far.
int16_t first_system(void);
void join_game(void);
void arrive_near(const Body* gate);
void die(uint16_t killer);
void quit_game(void);
void rejoin_game(void);
void continue_death(void);
void declare_winner(uint16_t host);
void continue_victory(void);

// players.c
enum { CROWD = 8 };
void set_name(const char* name);
void name_of(uint16_t host, char name[NAME_LENGTH + 1]);
Player* hear_from(uint16_t host);
Contact* contact_of(uint16_t host);
void drop_contact(Contact* contact);
void report_death(uint16_t victim, uint16_t killer);
void age_players(void);
void take_census(void);

// log.c
void notify(const char* notice);
// Copies `pattern` with each % replaced by the name of the next host, cut to LINE_LENGTH.
void fill_in(char* line, const char* pattern, uint16_t first, uint16_t second);
char* new_log_line(void);
void log_event(const char* pattern, uint16_t first, uint16_t second);
