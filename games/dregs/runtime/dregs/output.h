// The Output Manager: a title and the site's status, the game's picture, the scores, and a few lines of help.
// A game calls one of the dregs_open functions in STARTUP, or neither, and then uses <alto/display.h> as it likes.
#pragma once

#include <alto/bitmap.h>
#include <alto/display.h>
#include <alto/text.h>

enum { DREGS_ARENA_WIDTH = 272, DREGS_ARENA_HEIGHT = 256, DREGS_PANEL_WIDTH = 2 * DREGS_ARENA_WIDTH };

// What DISPLAY draws on.
extern Bitmap* dregs_arena;

// An arena of double-sized pixels, white on black, that is blank at the start of each quantum's DISPLAY and is shown at
// the end. It leaves the game about two thirds of the processor. `help` is up to 4 lines of 68 characters.
void dregs_open_arena(const char* help);

// Clearing the arena takes 10 ms. With this set it keeps what the DISPLAY before last drew, for the game to erase.
extern bool dregs_keep_arena;

// The game's own bitmap, which keeps what is drawn on it. On the screen it is up to 544 by 560, and of an even height.
// `style` is as for band_set.
void dregs_open_screen(Bitmap* picture, unsigned style, const char* help);

void dregs_move_cursor(int x, int y);  // As cursor_move, to a pixel of the arena.

extern bool dregs_hide_scores;

// Shows a line of up to 44 characters in place of the status for three seconds, at this site. It is as for printf.
void dregs_announce(const char* format, ...);

// For a game with a display of its own: "4 playing, Arbiter 42", or what the site is waiting for.
const char* dregs_status(void);

// True throughout a DISPLAY that follows joining or being resynchronised, when objects have come and gone with no
// INITIALIZE or TERMINATE. A game that keeps its picture should draw all of it again.
extern bool dregs_redraw;
