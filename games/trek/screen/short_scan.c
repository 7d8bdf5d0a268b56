// The short-range scan: the ship's surroundings, with the ship in the middle.
#include "pilot/pilot.h"
#include "screen/screen.h"

enum { EDGE = 30, WINDOW_RANGE = 110, BODY_MARKS = 8, BASE_MARKS = 6, TORPEDO_MARKS = 24, POINTER_RADIUS = 200 };

static struct { Mark bodies[BODY_MARKS], bases[BASE_MARKS], torpedoes[TORPEDO_MARKS], pointer; } marks;
static Mark* torpedoes_end = marks.torpedoes;

// The bodies that could come into view before the next tick.
static const Body* nearby[BODY_MARKS + 1];

// With the scan broken or lent to a base, the crew can still look out of the windows.
Vector on_scan(Vector offset) {
    if (world.ship.craft.race == TERRAN) {
        offset.x -= offset.x >> 2;
        offset.y -= offset.y >> 2;
    }
    const bool in_view = (unsigned)(offset.x + MIDDLE_X + EDGE) < WIDTH + 2 * EDGE &&
                         (unsigned)(offset.y + SCAN_HEIGHT / 2 + EDGE) < SCAN_HEIGHT + 2 * EDGE &&
                         ((works(SHORT_SCAN) && world.watched == 0) || length_of(offset) < WINDOW_RANGE ||
                          !is_flying(&world.ship.craft));
    return (Vector){in_view ? MIDDLE_X + offset.x : BEYOND_VIEW, MIDDLE_Y - offset.y};
}

static void show_at(Mark* mark, const Sprite* sprite, Vector offset) {
    const Vector at = on_scan(offset);
    if (at.x != BEYOND_VIEW && sprite) {
        show_mark(mark, sprite, at.x, at.y);
    } else if (mark->sprite) {
        hide_mark(mark);
    }
}

static void find_nearby_bodies(void) {
    const Body** next = nearby;
    const Vector here = pixels_at(&world.here);
    EACH_BODY(body, world.system) {
        if (magnitude(body->at.x - here.x) > 400 || magnitude(body->at.y - here.y) > 400) continue;
        if (next != nearby + BODY_MARKS) *next++ = body;
    }
    *next = 0;
    hide_marks(marks.bodies + (next - nearby), marks.bodies + BODY_MARKS);
}

static void draw_bodies(void) {
    static unsigned found_at, drawn_for;
    const bool found = changed(&found_at, world.ticks + world.system);
    if (found) find_nearby_bodies();
    if (!changed(&drawn_for, (pixel_of(world.here.x) << 8) + pixel_of(world.here.y) + (world.now >> 4 << 4)) && !found)
        return;
    Mark* mark = marks.bodies;
    for (const Body** body = nearby; *body; ++body) {
        const int kind = (*body)->kind;
        const int frame = kind == STARGATE ? (world.now >> 4) % GATE_FRAMES : 0;
        show_at(mark++, &body_art[kind - FIRST_STAR + frame], offset_of_pixel((*body)->at));
    }
}

static void draw_bases(void) {
    Mark* mark = marks.bases;
    EACH_BASE(base) {
        if (base->system != world.system || base->state == GONE || mark == marks.bases + BASE_MARKS) continue;
        const Sprite* sprite = base->state == EXPLODING ? fireball_since(base->exploded_at) : &base_art[base->race];
        show_at(mark, sprite, offset_of_pixel(pixels_at(&base->place)));
        if (mark->sprite) ++mark;
    }
    hide_marks(mark, marks.bases + BASE_MARKS);
}

static void draw_torpedoes(void) {
    const Sprite* sprite = &torpedo_art[world.now >> 3 & 1];
    Mark* mark = marks.torpedoes;
    EACH_TORPEDO(torpedo) {
        if (!(torpedo->flags & IN_SIGHT) || mark == marks.torpedoes + TORPEDO_MARKS) continue;
        const Vector at = on_scan(offset_of_track(&torpedo->track));
        if (at.x != BEYOND_VIEW) move_mark(mark++, torpedo->flags & PLASMA ? sprite + 2 : sprite, at.x, at.y);
    }
    hide_marks(mark, torpedoes_end);
    torpedoes_end = mark;
}

// The way to the nearest ship, when it is out of sight.
static void draw_pointer(void) {
    static unsigned drawn_at;
    if (!changed(&drawn_at, world.ticks)) return;
    const Contact* enemy = nearest_enemy();
    if (!enemy || enemy->craft.state == CLOAKED || !works(LONG_SCAN) || on_scan(enemy->offset).x != BEYOND_VIEW) {
        hide_mark(&marks.pointer);
        return;
    }
    const Vector at = polar(POINTER_RADIUS, bearing_of(enemy->offset));
    show_mark(&marks.pointer, &blip_art[enemy->craft.race], MIDDLE_X + at.x, MIDDLE_Y - at.y);
}

static void hide_scenery(void) {
    hide_marks(marks.bodies, &marks.pointer + 1);
    nearby[0] = 0;
}

void draw_short_scan(void) {
    draw_own_ship();
    draw_other_ships();
    draw_dust();
    draw_banner();
    if (world.ship.craft.state == JUMPING) {
        hide_scenery();
        return;
    }
    draw_torpedoes();
    draw_bodies();
    draw_bases();
    draw_pointer();
}

void hide_short_scan(void) {
    hide_scenery();
    hide_ships();
    hide_dust();
    hide_banner();
}
