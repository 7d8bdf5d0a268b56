// The original's controls, which are all places to click.
#include "input/input.h"
#include "screen/screen.h"

enum { SHIELD_REACH = 28, SHIELD_REPEAT = 15 };

static Key held;  // The last button pressed, while it is down; else 0.
static bool flying_by_mouse;
static unsigned repeated_at;

static Vector pointer(void) { return vector(mouse_x() - LEFT_MARGIN, mouse_y() - TOP_MARGIN); }
static Vector seen_from(int x, int y) { return vector(pointer().x - x, y - pointer().y); }

static bool within(int x, int y, int width, int height) {
    return (unsigned)(pointer().x - x) < width && (unsigned)(pointer().y - y) < height;
}

static void aim_by_hand(int angle) {
    helm.manual_aim = true;
    aim_at(angle);
}

static void use_map(Key button) {
    const int system = button == MOUSE_RIGHT ? 0 : system_on_map_at(pointer());
    if (system == 0 && button != MOUSE_RIGHT && works(MAP)) return;
    turn_to_page(SCAN_PAGE);
    if (system == 0) return;
    if (button == MOUSE_MIDDLE) {
        watch_from_base(system);
    } else if (own_base_in(system)) {
        helm.destination = 0;
        recall_to_base(system);
    } else if (system != world.system) {
        helm.destination = system;
    }
}

static void use_short_scan(Key button) {
    const Vector offset = seen_from(MIDDLE_X, MIDDLE_Y);
    const int bearing = bearing_of(offset);
    if (length_of(offset) <= SHIELD_REACH && !flying_by_mouse) {
        if (world.now - repeated_at < SHIELD_REPEAT) return;
        repeated_at = world.now;
        helm.manual_shields = true;
        if (button == MOUSE_RIGHT)
            lower_shield(side_facing(bearing));
        else
            raise_shield(side_facing(bearing));
    } else if (button == MOUSE_LEFT) {
        aim_by_hand(bearing);
        fire_phasers();
    } else if (button == MOUSE_MIDDLE) {
        fire_torpedo();
    } else {
        flying_by_mouse = true;
        helm.destination = 0;
        steer_to(bearing);
        set_throttle(magnitude(turn_between(world.ship.craft.heading, bearing)) < 45 ? FULL_THROTTLE : 0, false);
    }
}

static void use_panel(Key button) {
    const Vector on_dial = seen_from(DIAL_X, DIRECTION_Y);
    if (length_of(on_dial) < AIM_RADIUS + 2) {
        aim_by_hand(bearing_of(on_dial));
    } else if (length_of(on_dial) < DIAL_RADIUS + 10) {
        helm.destination = 0;
        steer_to(bearing_of(on_dial));
    } else if (within(LEFT_BAR - 6, LOWER_BARS - 6, BAR_WIDTH + 12, BAR_HEIGHT + 12)) {
        helm.destination = 0;
        set_throttle((LOWER_BARS + BAR_HEIGHT - pointer().y) * FULL_THROTTLE / BAR_HEIGHT, button == MOUSE_RIGHT);
    } else if (within(COLUMN_X, BUTTONS_TOP, BUTTON_WIDTH, BUTTON_HEIGHT)) {
        fire_phasers();
    } else if (within(TORPEDO_BUTTON, BUTTONS_TOP, BUTTON_WIDTH, BUTTON_HEIGHT)) {
        fire_torpedo();
    }
}

static void use_button(Key button) {
    if (within(0, SCAN_TOP, WIDTH, SCAN_HEIGHT))
        use_short_scan(button);
    else
        use_panel(button);
}

void press_button(Key button) {
    if (within(0, 0, LONG_SCAN_SIZE, LONG_SCAN_SIZE)) {
        turn_to_page(button == MOUSE_RIGHT || page == MAP_PAGE ? SCAN_PAGE : MAP_PAGE);
    } else if (page == MAP_PAGE && pointer().y >= SCAN_TOP) {
        use_map(button);
    } else if (page == HELP_PAGE) {
        turn_to_page(SCAN_PAGE);
    } else {
        held = button;
        repeated_at = world.now - SHIELD_REPEAT;
        use_button(button);
    }
}

void hold_buttons(void) {
    if (held == 0) return;
    if (key_down(held)) {
        helm.idle_ticks = 0;
        use_button(held);
        return;
    }
    if (flying_by_mouse) set_throttle(0, false);
    flying_by_mouse = false;
    held = 0;
}
