// The long-range scan: most of a star system, or more for a Klingon, with no detail.
#include "screen/screen.h"

enum { BODY_MARKS = MOST_BODIES, OTHER_MARKS = 26, REACH = LONG_SCAN_MIDDLE - 6, INSIDE = LONG_SCAN_SIZE - 4 };

static Mark marks[BODY_MARKS + OTHER_MARKS];
static Mark* next;
static Vector middle;

static void plot(int blip, Vector at) {
    if (next == marks + BODY_MARKS + OTHER_MARKS) return;
    const int shrink = world.ship.craft.race == KLINGON ? 16 : 11;
    const int x = (at.x - middle.x) / shrink, y = (at.y - middle.y) / shrink;
    if (magnitude(x) > REACH || magnitude(y) > REACH) return;
    show_mark(next++, &blip_art[blip], LONG_SCAN_MIDDLE + x, LONG_SCAN_MIDDLE - y);
}

static void plot_system(int system) {
    EACH_BODY(body, system) {
        const int kind = body->kind;
        plot(kind < FIRST_PLANET ? STAR_BLIP
             : kind < ASTEROIDS  ? PLANET_BLIP
                                 : ASTEROIDS_BLIP + kind - ASTEROIDS,
             body->at);
    }
    EACH_BASE(base) {
        if (base->system == system && is_standing(base)) plot(BASE_BLIP, pixels_at(&base->place));
    }
}

static void plot_everything(void) {
    const Base* watcher = own_base_in(world.watched);
    middle = pixels_at(watcher ? &watcher->place : &world.here);
    plot_system(watcher ? world.watched : world.system);
    if (watcher) {
        for (int blip = 0; blip < world.blip_count; ++blip) plot(world.blips[blip].race, world.blips[blip].at);
        return;
    }
    EACH_CONTACT(contact) {
        if (contact->craft.state == NORMAL) plot(contact->craft.race, pixels_at(&contact->craft.track.from));
    }
}

static void draw_face(bool working) {
    hide_marks(marks, marks + BODY_MARKS + OTHER_MARKS);
    if (!working) {
        shade_rectangle(&screen, 2, 2, INSIDE, INSIDE, INK_COPY, light_gray);
        return;
    }
    fill_rectangle(&screen, 2, 2, INSIDE, INSIDE, INK_CLEAR);
    shade_rectangle(&screen, LONG_SCAN_MIDDLE, 2, 1, INSIDE, INK_SET, light_gray);
    shade_rectangle(&screen, 2, LONG_SCAN_MIDDLE, INSIDE, 1, INK_SET, light_gray);
    fill_rectangle(&screen, LONG_SCAN_MIDDLE - 1, LONG_SCAN_MIDDLE - 1, 3, 3, INK_SET);
}

void draw_long_scan(void) {
    static unsigned drawn_at, face;
    if (!changed(&drawn_at, world.ticks)) return;
    const int state = world.ship.craft.state;
    const bool working = works(LONG_SCAN) && state != CLOAKED;
    if (changed(&face, working)) draw_face(working);
    next = marks;
    if (working && state != JUMPING) plot_everything();
    hide_marks(next, marks + BODY_MARKS + OTHER_MARKS);
}
