// The one thing that the player most needs to be told, across the short scan.
#include "input/input.h"
#include "screen/screen.h"

enum { BANNER_WORDS = 17, BANNER_Y = SCAN_BOTTOM - 26, TITLE_Y = SCAN_TOP + 44, TITLE_TICKS = 12 };

static Mark banner, title;
static const char* shown;

static const char* advice(void) {
    const Ship* ship = &world.ship;
    if (world.victory != 0) return world.winner == world.host ? "THE GALAXY IS YOURS" : "THE GALAXY HAS FALLEN";
    if (world.has_quit) return "You have left. Press SPACE to rejoin";
    if (*world.notice != 0) return world.notice;
    if (ship->craft.state == JUMPING) return "WARP";
    if (!is_flying(&ship->craft)) return "DESTROYED. A new ship is on its way";
    if (helm.computer) return "The computer is flying. Any key takes over";
    if (!helm.touched) return "Your ship is in the middle. Hold UP to fly";
    if (span_of(ship->pull) > our_race()->thrust / 2) return "GRAVITY! Pull away";
    if (ship->energy < FULL_ENERGY / 7) return "ENERGY LOW";
    if (!works(SHORT_SCAN)) return "The short scan is being repaired";
    if (helm.destination != 0) return "The navigator has the helm";
    return helm.enemy_in_range && ship->craft.beam_ticks == 0 && works(PHASERS) ? "IN RANGE. SPACE fires" : "";
}

void draw_banner(void) {
    static Sprite sprite;
    static unsigned bits[BANNER_WORDS * SMALL_FONT_HEIGHT];
    static bool introduced;
    if (helm.touched || (helm.computer && world.ticks > TITLE_TICKS)) introduced = true;
    if (!introduced) show_mark(&title, title_art, MIDDLE_X, TITLE_Y);
    if (introduced && title.sprite) hide_mark(&title);

    const char* text = advice();
    if (text == shown) return;
    shown = text;
    hide_mark(&banner);
    if (*text == 0) return;
    add_text(text);
    line_to_sprite(&sprite, bits, BANNER_WORDS);
    move_mark(&banner, &sprite, MIDDLE_X, BANNER_Y);
}

void hide_banner(void) {
    hide_mark(&banner);
    hide_mark(&title);
    shown = 0;
}
