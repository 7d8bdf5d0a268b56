// A person flies with a little help, all of it through the ship's own controls: shields that face the danger, phasers
// that follow the nearest ship, a brake, and a navigator.
#include "input/input.h"
#include "pilot/pilot.h"
#include "screen/screen.h"

enum { TICKS_UNTIL_COMPUTER = 150, TICKS_UNTIL_FORGOTTEN = 14, NEWCOMER_TRUCE = 25 };

Helm helm;

void give_helm_to_computer(void) {
    helm.computer = true;
    ourselves()->flags |= COMPUTER;
    turn_to_page(SCAN_PAGE);
    if (world.has_quit) rejoin_game();
}

void take_helm(void) {
    helm.idle_ticks = 0;
    helm.touched = true;
    if (!helm.computer) return;
    helm.computer = false;
    ourselves()->flags &= ~COMPUTER;
    world.ship.truce = NEWCOMER_TRUCE;
    set_throttle(0, false);
    steer_to(world.ship.craft.heading);
}

void aim_at_nearest(void) {
    const Contact* enemy = nearest_enemy();
    const Race* race = our_race();
    helm.enemy_in_range = enemy && enemy->range < race->beam_range - 20;
    if (helm.manual_aim) return;
    const bool near = enemy && enemy->range < 2 * race->beam_range;
    aim_at(near ? bearing_in(enemy, race->beam_ticks / 3) : world.ship.craft.heading);
}

static void navigate(void) {
    if (helm.destination != world.system) {
        travel_to(helm.destination);
        return;
    }
    // A ship leaves warp too fast to be handed back as it is.
    Vector wanted = {0, 0};
    const bool endangered = escape_hazard(&wanted);
    match_velocity(wanted);
    if (endangered || length_of(world.ship.craft.track.velocity) > WARP_SPEED / 4) return;
    helm.destination = 0;
    set_throttle(0, false);
}

void assist(void) {
    if (helm.idle_ticks < TICKS_UNTIL_COMPUTER) ++helm.idle_ticks;
    if (helm.idle_ticks == TICKS_UNTIL_FORGOTTEN && typing.purpose != NOT_TYPING) begin_typing(NOT_TYPING);
    if (helm.idle_ticks == TICKS_UNTIL_COMPUTER && helm.computer_returns) give_helm_to_computer();
    if (helm.computer) {
        fly_as_computer();
        return;
    }
    if (!is_flying(&world.ship.craft)) {
        if (world.ship.craft.state != JUMPING) helm.destination = 0;
        pilot.on_final_run = false;
        return;
    }
    // Until someone comes to play, the ship keeps its place and is left in peace.
    if (!helm.touched) world.ship.truce = NEWCOMER_TRUCE;
    if (helm.braking || (!helm.touched && length_of(world.ship.craft.track.velocity) > 100)) {
        match_velocity(vector(0, 0));
    } else if (helm.destination != 0) {
        navigate();
    } else if (!helm.touched) {
        set_throttle(0, false);
    }
    if (!helm.manual_shields) manage_shields(STRONGEST_SHIELD);
    aim_at_nearest();
}
