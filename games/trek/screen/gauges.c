// The dials, bars and buttons.
#include "screen/screen.h"

enum { WARP_RADIUS = 28 };

static void draw_bar_face(int x, int top, const char* caption) {
    draw_rectangle(&screen, x - 2, top - 2, BAR_WIDTH + 4, BAR_HEIGHT + 4, INK_SET);
    put_centred(x + BAR_WIDTH / 2, top + BAR_HEIGHT + 4, caption);
}

static void draw_button_face(int x, const char* caption) {
    draw_rectangle(&screen, x, BUTTONS_TOP, BUTTON_WIDTH, BUTTON_HEIGHT, INK_SET);
    put_centred(x + BUTTON_WIDTH / 2, BUTTONS_TOP + 4, "FIRE");
    put_centred(x + BUTTON_WIDTH / 2, BUTTONS_TOP + 14, caption);
}

static void draw_ring(int y, int radius, int step) {
    for (int angle = 0; angle < 360; angle += step) {
        const Vector at = polar(radius, angle);
        draw_point(&screen, DIAL_X + at.x, y - at.y, INK_SET);
    }
}

static void draw_velocity_face(void) {
    draw_ring(VELOCITY_Y, WARP_RADIUS, 10);
    fill_rectangle(&screen, DIAL_X - 1, VELOCITY_Y - 1, 3, 3, INK_SET);
}

void draw_gauge_faces(void) {
    draw_ring(DIRECTION_Y, DIAL_RADIUS - 1, 1);
    draw_ring(DIRECTION_Y, AIM_RADIUS, 10);
    fill_rectangle(&screen, DIAL_X - 1, DIRECTION_Y - 1, 3, 3, INK_SET);
    put_centred(DIAL_X, LOWER_BARS + BAR_HEIGHT + 4, "Direction");
    draw_bar_face(LEFT_BAR, UPPER_BARS, "Energy");
    draw_bar_face(RIGHT_BAR, UPPER_BARS, "Hull");
    draw_bar_face(LEFT_BAR, LOWER_BARS, "Accel");
    draw_bar_face(RIGHT_BAR, LOWER_BARS, "Load");
    draw_button_face(COLUMN_X, "Phasers");
    draw_button_face(TORPEDO_BUTTON, "Torpedo");
    static const int rules[] = {REPORT_TOP - 15, STOCKS_TOP - 4};
    for (int rule = 0; rule < 2; ++rule)
        fill_rectangle(&screen, COLUMN_X - 3, rules[rule], COLUMN_WIDTH + 7, 1, INK_SET);
    put_text(COLUMN_X, REPORT_TOP - 11, "DAMAGE REPORT");
}

// Only the part that has changed is drawn. A broken gauge has the level -1, and is grey.
static void draw_bar(int* shown, int x, int top, int level) {
    if (level == *shown) return;
    if (level < 0) {
        shade_rectangle(&screen, x, top, BAR_WIDTH, BAR_HEIGHT, INK_COPY, light_gray);
    } else {
        if (*shown < 0) fill_rectangle(&screen, x, top, BAR_WIDTH, BAR_HEIGHT, INK_CLEAR);
        const int old = most(*shown, 0);
        fill_rectangle(&screen, x, top + BAR_HEIGHT - most(level, old), BAR_WIDTH, magnitude(level - old), INK_INVERT);
    }
    *shown = level;
}

void draw_bars(void) {
    static int energy, hull, loaded;
    static unsigned drawn_at;
    const Ship* ship = &world.ship;
    if (!changed(&drawn_at, world.now >> 3)) return;
    draw_bar(&energy, LEFT_BAR, UPPER_BARS,
             works(ENERGY_GAUGE) ? (unsigned)ship->energy / (FULL_ENERGY / BAR_HEIGHT) : -1);
    draw_bar(&hull, RIGHT_BAR, UPPER_BARS, ship->craft.health * BAR_HEIGHT / FULL_HEALTH);
    const int loading = ship->torpedoes == 0 ? BAR_HEIGHT : ship->reload * (BAR_HEIGHT / TICK) / our_race()->reload;
    draw_bar(&loaded, RIGHT_BAR, LOWER_BARS, works(TUBES) ? BAR_HEIGHT - loading : -1);
}

static void light_button(bool* lit, int x, bool wanted) {
    if (*lit != wanted)
        fill_rectangle(&screen, x + 2, BUTTONS_TOP + 2, BUTTON_WIDTH - 4, BUTTON_HEIGHT - 4, INK_INVERT);
    *lit = wanted;
}

static void point_on_dial(Mark* mark, int size, int radius, int angle) {
    const Vector at = polar(radius, angle);
    show_mark(mark, &dot_art[size], DIAL_X + at.x, DIRECTION_Y - at.y);
}

// In every frame, since these answer the controls.
void draw_controls(void) {
    static Mark heading, wanted, aim;
    static unsigned last_heading, last_wanted, last_aim, last_throttle;
    static int thrust;
    static bool phasers, torpedo;
    const Ship* ship = &world.ship;
    if (changed(&last_wanted, ship->wanted_heading)) point_on_dial(&wanted, 1, DIAL_RADIUS + 2, ship->wanted_heading);
    if (changed(&last_heading, ship->craft.heading)) point_on_dial(&heading, 3, DIAL_RADIUS - 7, ship->craft.heading);
    if (changed(&last_aim, ship->aim)) point_on_dial(&aim, 1, AIM_RADIUS - 7, ship->aim);
    if (changed(&last_throttle, ship->throttle)) {
        draw_bar(&thrust, LEFT_BAR, LOWER_BARS, ship->throttle * BAR_HEIGHT / FULL_THROTTLE);
    }
    light_button(&phasers, COLUMN_X, ship->craft.beam_ticks != 0);
    light_button(&torpedo, TORPEDO_BUTTON, ship->reload != 0);
}

// The dotted ring is warp speed. Near it, the caption names the system that a stargate would lead to.
void draw_velocity(void) {
    static Segment needle;
    static unsigned drawn_at, face, caption;
    if (!changed(&drawn_at, world.ticks)) return;
    if (changed(&face, works(VELOCITY_GAUGE))) {
        static const Pattern black;
        move_segment(&needle, 0, 0, 0, 0);
        shade_rectangle(&screen, DIAL_X - DIAL_RADIUS, VELOCITY_Y - DIAL_RADIUS, 2 * DIAL_RADIUS, 2 * DIAL_RADIUS,
                        INK_COPY, works(VELOCITY_GAUGE) ? black : light_gray);
        if (works(VELOCITY_GAUGE)) draw_velocity_face();
    }
    if (!works(VELOCITY_GAUGE)) return;
    const Vector velocity = world.ship.craft.track.velocity;
    const int speed = length_of(velocity), course = bearing_of(velocity);
    const Vector end = polar(least(speed / (WARP_SPEED / WARP_RADIUS), DIAL_RADIUS - 1), course);
    move_segment(&needle, DIAL_X, VELOCITY_Y, DIAL_X + end.x, VELOCITY_Y - end.y);
    const int system = speed > WARP_SPEED * 2 / 3 && works(MAP) ? system_on_course(course) : 0;
    if (!changed(&caption, system)) return;
    add_text(system != 0 ? "To " : " ");
    add_text(system != 0 ? star_systems[system].name : "Velocity");
    put_line(DIAL_X - 30, UPPER_BARS + BAR_HEIGHT + 4, 11 * SMALL_FONT_WIDTH);
}
