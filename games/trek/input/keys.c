// Flying by keyboard. The keyset's first four keys stand for a modern keyboard's arrows, and work even while typing.
#include "input/input.h"
#include "pilot/pilot.h"
#include "screen/screen.h"

enum {
    TURN_LEFT = 1,
    TURN_RIGHT = 2,
    THRUST = 4,
    BRAKE = 8,
    PHASER = 16,
    TORPEDO = 32,
    TURNING = TURN_LEFT | TURN_RIGHT
};
enum { TURN_LEAD = 30 };

// Keys that went down as flight controls, and have not come up.
static unsigned held;

static unsigned control_of(Key key, bool letters_fly) {
    if (key >= KEYSET_1 && key <= KEYSET_5) return 1 << (key - KEYSET_1);
    if (key == KEY_TAB) return TORPEDO;
    if (!letters_fly) return 0;
    return key == KEY_A       ? TURN_LEFT
           : key == KEY_D     ? TURN_RIGHT
           : key == KEY_W     ? THRUST
           : key == KEY_S     ? BRAKE
           : key == KEY_SPACE ? PHASER
                              : 0;
}

static void press_control(unsigned control) {
    held |= control;
    turn_to_page(SCAN_PAGE);
    if (world.has_quit) rejoin_game();
    if (control & (TURNING | THRUST | BRAKE)) helm.destination = 0;
    if (control == THRUST) set_throttle(FULL_THROTTLE, false);
    if (control == BRAKE) {
        helm.braking = true;
        match_velocity(vector(0, 0));
    }
}

// A W that is typed in a message must not end the thrust of an arrow.
static bool is_held_on_keyset(unsigned control) {
    Key key = KEYSET_1;
    while ((control >>= 1) != 0) ++key;
    return key <= KEYSET_5 && key_down(key);
}

static void release_control(unsigned control) {
    if (!(held & control) || is_held_on_keyset(control)) return;
    held &= ~control;
    if (control == BRAKE) helm.braking = false;
    if (control & (TURNING | BRAKE)) steer_to(world.ship.craft.heading);
    if (control & (THRUST | BRAKE)) set_throttle(held & THRUST ? FULL_THROTTLE : 0, false);
}

static void set_shields(int level) {
    helm.manual_shields = level <= STRONGEST_SHIELD;
    notify(helm.manual_shields ? "Shields set. 5 makes them automatic" : "Shields automatic");
    for (int side = 0; side < SIDE_COUNT && helm.manual_shields; ++side) {
        world.ship.craft.shields[side] = 0;
        for (int step = 0; step < level; ++step) raise_shield(side);
    }
}

static void press_key(const KeyEvent* event) {
    const char character = event->character;
    const bool free = typing.purpose == NOT_TYPING;
    const bool shifted = key_down(KEY_LEFT_SHIFT) || key_down(KEY_RIGHT_SHIFT);
    const unsigned control = control_of(event->key, free && !(shifted && character >= 'A' && character <= 'Z'));
    take_helm();
    if (control != 0) {
        press_control(control);
    } else if (event->key >= MOUSE_LEFT) {
        press_button(event->key);
    } else if (event->key == KEY_BLANK_TOP || (free && event->key == KEY_SLASH)) {
        turn_to_page(page == HELP_PAGE ? SCAN_PAGE : HELP_PAGE);
    } else if (free && character >= '0' && character <= '5') {
        set_shields(character - '0');
    } else if (character != 0) {
        type(character);
    }
}

static void work_controls(unsigned controls) {
    const unsigned turn = controls & TURNING;
    if (turn == TURN_LEFT) steer_to(world.ship.craft.heading + TURN_LEAD);
    if (turn == TURN_RIGHT) steer_to(world.ship.craft.heading - TURN_LEAD);
    if ((controls & PHASER) && world.ship.craft.beam_ticks == 0) {
        helm.manual_aim = false;
        aim_at_nearest();
        fire_phasers();
    }
    if (controls & TORPEDO) fire_torpedo();
}

// A key that is tapped between two frames still counts: it is let go in the frame after.
void read_input(void) {
    static unsigned released;
    for (unsigned control = 1; released != 0; control <<= 1) {
        if (released & control) release_control(control);
        released &= ~control;
    }
    const unsigned held_before = held;
    KeyEvent event;
    while (key_event(&event)) {
        const unsigned control = control_of(event.key, true);
        if (event.down) {
            released &= ~control;
            press_key(&event);
        } else if (held_before & control) {
            release_control(control);
        } else {
            released |= control;
        }
    }
    if (held != 0) {
        helm.idle_ticks = 0;
        work_controls(held);
    }
    hold_buttons();
}
