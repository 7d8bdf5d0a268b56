// The keyboard, the keyset and the mouse.
#pragma once

#include <stdbool.h>

// 16 * word + bit, as the hardware has them.
// clang-format off
typedef enum {
    KEY_5, KEY_4, KEY_6, KEY_E, KEY_7, KEY_D, KEY_U, KEY_V,
    KEY_0, KEY_K, KEY_MINUS, KEY_P, KEY_SLASH, KEY_BACKSLASH, KEY_LF, KEY_BS,
    KEY_3, KEY_2, KEY_W, KEY_Q, KEY_S, KEY_A, KEY_9, KEY_I,
    KEY_X, KEY_O, KEY_L, KEY_COMMA, KEY_QUOTE, KEY_RIGHT_BRACKET, KEY_BLANK_MIDDLE, KEY_BLANK_TOP,
    KEY_1, KEY_ESC, KEY_TAB, KEY_F, KEY_CTRL, KEY_C, KEY_J, KEY_B,
    KEY_Z, KEY_LEFT_SHIFT, KEY_PERIOD, KEY_SEMICOLON, KEY_RETURN, KEY_ARROW, KEY_DEL, KEY_FL3,
    KEY_R, KEY_T, KEY_G, KEY_Y, KEY_H, KEY_8, KEY_N, KEY_M,
    KEY_LOCK, KEY_SPACE, KEY_LEFT_BRACKET, KEY_EQUALS, KEY_RIGHT_SHIFT, KEY_BLANK_BOTTOM, KEY_FL4, KEY_FR5,
    KEYSET_1 = 72, KEYSET_2, KEYSET_3, KEYSET_4, KEYSET_5, MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE,
    KEY_LIMIT
} Key;
// clang-format on

bool key_down(Key key);  // At this instant. Needs no interrupt.

// The rest look at the keys and buttons once a field, from the first call of any of them, so that a slow program
// misses nothing. Up to 31 changes wait in one queue: read it with key_event or with key_typed.
typedef struct {
    Key key;
    bool down;
    char character;  // ASCII, with SHIFT, LOCK and CTRL applied. RETURN is '\n'. 0 for a release, or a key with none.
} KeyEvent;

bool key_event(KeyEvent* event);  // Takes the oldest change, if there is one.
int key_typed(void);              // Takes changes up to the next character, and returns it; or 0.
bool key_pressed(Key key);        // Whether it has gone down since this was last asked. Leaves the queue alone.

// The microcode counts the mouse's steps here, without limit until mouse_track is called.
static inline int mouse_x(void) { return *(volatile int*)0424; }
static inline int mouse_y(void) { return *(volatile int*)0425; }
void mouse_move(int x, int y);

// From now on, in each field, keeps the mouse on the screen and puts this point of the cursor on it.
void mouse_track(int hot_x, int hot_y);
