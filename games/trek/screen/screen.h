// What the player sees, by the file that draws it.
#pragma once

#include <alto/text.h>

#include "rules/rules.h"
#include "screen/art.h"
#include "screen/layout.h"

// screen.c
typedef enum { SCAN_PAGE, MAP_PAGE, HELP_PAGE } Page;
extern Page page;
// The last frame was slow. Everything still moves in each frame, but ornaments are brought up to date less often.
extern bool hurried;
extern Bitmap screen;
extern const Bitmap scan_area;  // The screen, clipped.
void open_screen(void);
void turn_to_page(Page wanted);
void draw_frame(void);
// Every few frames, or once a tick: the things that change slowly.
void draw_slow_part(void);

// words.c: a line of text is gathered, then put over whatever was there
void add_text(const char* text);
void add_number(unsigned number, int width, char padding);
void add_name(unsigned host);
void pad_to(int column);
void put_line(int x, int y, int width);
void put_gathered(int x, int y);  // These three only add ink.
void put_text(int x, int y, const char* text);
void put_centred(int x, int y, const char* text);
// Makes a sprite of the line, with its middle at the middle of the text.
void line_to_sprite(Sprite* sprite, unsigned* bits, int words);
// Whether `value` differs from what is remembered, which it replaces. At first anything does.
bool changed(unsigned* remembered, unsigned value);

// short_scan.c
enum { BEYOND_VIEW = 32000 };
// From an offset in space to the screen. x is BEYOND_VIEW if nothing there would be seen.
Vector on_scan(Vector offset);
void draw_short_scan(void);
void hide_short_scan(void);

// ships.c
void draw_own_ship(void);
void draw_other_ships(void);
void hide_ships(void);
const Sprite* fireball_since(unsigned time);

// backdrop.c
void scatter_stars(void);
void draw_dust(void);
void hide_dust(void);

// banner.c
void draw_banner(void);
void hide_banner(void);

// long_scan.c
void draw_long_scan(void);

// gauges.c
void draw_gauge_faces(void);
void draw_controls(void);
void draw_velocity(void);
void draw_bars(void);

// reports.c
void draw_stardate(void);
void draw_damage_report(void);
void draw_stocks(void);
void draw_scores(void);
void draw_messages(void);

// map.c
void draw_map(void);
void draw_map_counts(void);
int system_on_map_at(Vector point);

// help.c
void draw_help(void);
