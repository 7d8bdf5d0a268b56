// The display list, the frames round the panels, and what is drawn when.
#include "screen/screen.h"

#include <alto/display.h>
#include <alto/input.h>

Page page;
bool hurried;

static unsigned bits[WORDS * HEIGHT];
Bitmap screen = BITMAP_OVER(bits, WORDS, WIDTH, HEIGHT);
const Bitmap scan_area = {bits, WORDS, 1, SCAN_TOP + 1, WIDTH - 1, SCAN_BOTTOM - 1, WIDTH, HEIGHT};

enum { ABOVE, PANELS, SCAN, BELOW, BAND_COUNT, FLASH_FIELDS = 8, SLOW_FRAME = 4 };
static Band bands[BAND_COUNT];

static void show_rows(Band* band, int top, int bottom) {
    const Bitmap rows = BITMAP_OVER(bits + top * WORDS, WORDS, WIDTH, bottom - top);
    band_set(band, &rows, LEFT_MARGIN, BAND_INVERSE);
}

static void clear_scan(void) { fill_rectangle(&scan_area, 0, SCAN_TOP, WIDTH, SCAN_HEIGHT, INK_CLEAR); }

void open_screen(void) {
    band_blank(&bands[ABOVE], TOP_MARGIN, BAND_INVERSE);
    show_rows(&bands[PANELS], 0, SCAN_TOP);
    show_rows(&bands[SCAN], SCAN_TOP, HEIGHT);
    band_blank(&bands[BELOW], 2, BAND_INVERSE);

    draw_rectangle(&screen, 0, 0, WIDTH, PANEL_HEIGHT, INK_SET);
    draw_rectangle(&screen, LONG_SCAN_SIZE - 1, 0, COLUMN_X - 2 - LONG_SCAN_SIZE, PANEL_HEIGHT, INK_SET);
    draw_rectangle(&screen, 0, SCAN_TOP, WIDTH, SCAN_HEIGHT, INK_SET);
    shade_rectangle(&screen, SCORES_X - 6, RADIO_TOP, 1, SCORE_LINES * LINE_PITCH, INK_SET, gray);
    draw_gauge_faces();
    put_centred(MIDDLE_X, SCAN_BOTTOM + 4, "ARROWS or WASD fly   SPACE phasers   TAB torpedo   RETURN talk   ? help");
    scatter_stars();

    display_show(bands, BAND_COUNT);
    cursor_shape(cursor_cross);
    mouse_move(LEFT_MARGIN + WIDTH + 24, TOP_MARGIN + BUTTONS_TOP);
    mouse_track(7, 7);
}

void turn_to_page(Page wanted) {
    if (wanted == page) return;
    stage = &scan_area;
    if (page == SCAN_PAGE) hide_short_scan();
    page = wanted;
    clear_scan();
    if (page == SCAN_PAGE) scatter_stars();
    if (page == MAP_PAGE) draw_map();
    if (page == HELP_PAGE) draw_help();
}

// Death turns the short scan white for a moment, which costs one word of the display list.
static void flash(void) {
    const Craft* craft = &world.ship.craft;
    const bool dazzled = craft->state == EXPLODING && world.now - craft->exploded_at < FLASH_FIELDS;
    bands[SCAN].format = dazzled ? bands[PANELS].format & ~BAND_INVERSE : bands[PANELS].format;
}

void draw_frame(void) {
    static unsigned last_frame;
    hurried = world.now - last_frame >= SLOW_FRAME;
    last_frame = world.now;
    stage = &screen;
    draw_controls();
    flash();
    stage = &scan_area;
    if (page == SCAN_PAGE) draw_short_scan();
    draw_messages();
}

void draw_slow_part(void) {
    static unsigned turn;
    stage = &screen;
    switch (++turn % 8) {
        case 0: draw_long_scan(); break;
        case 1: draw_velocity(); break;
        case 2: draw_stardate(); break;
        case 3: draw_damage_report(); break;
        case 5: draw_stocks(); break;
        case 6: draw_map_counts(); break;
        default: draw_scores(); break;
    }
    draw_bars();
}
