// The galaxy map, in place of the short scan.
#include "screen/screen.h"

enum { MAP_LEFT = 40, MAP_BOTTOM = SCAN_TOP + 385, CLICK_REACH = 30 };

static unsigned counts[SYSTEM_COUNT + 1];

static Vector on_map(int system) {
    const Vector at = star_systems[system].on_map;
    return vector(MAP_LEFT + at.x * 13 / 8, MAP_BOTTOM - at.y * 3 / 2);
}

void draw_map(void) {
    if (!works(MAP)) {
        put_centred(MIDDLE_X, MIDDLE_Y, "The map is being repaired");
        return;
    }
    for (int system = 1; system <= SYSTEM_COUNT; ++system) {
        const Vector at = on_map(system);
        invert_sprite(&scan_area, &torpedo_art[0], at.x, at.y);
        if (system == world.system) draw_rectangle(&screen, at.x - 9, at.y - 9, 18, 18, INK_SET);
        if (own_base_in(system)) invert_sprite(&scan_area, &blip_art[BASE_BLIP], at.x - 15, at.y);
        put_centred(at.x, at.y + 11, star_systems[system].name);
        counts[system] = ~0U;
    }
    put_centred(MIDDLE_X, SCAN_BOTTOM - 36, "Click a star to be flown there. Numbers are other ships.");
    put_centred(MIDDLE_X, SCAN_BOTTOM - 22, "At your base: left jumps, middle watches. Right closes.");
}

void draw_map_counts(void) {
    if (page != MAP_PAGE || !works(MAP)) return;
    for (int system = 1; system <= SYSTEM_COUNT; ++system) {
        const int ships = world.census.ships[system];
        if (!changed(&counts[system], ships)) continue;
        const Vector at = on_map(system);
        if (ships != 0) add_number(ships, 0, ' ');
        put_line(at.x + 12, at.y - 4, 3 * SMALL_FONT_WIDTH);
    }
}

int system_on_map_at(Vector point) {
    for (int system = 1; system <= SYSTEM_COUNT && works(MAP); ++system) {
        if (span_of(minus(point, on_map(system))) < CLICK_REACH) return system;
    }
    return 0;
}
