// The Input Manager: turns a person's keys and mouse, or the autopilot's, into those events that the game has a rule
// for.
#include <dregs/internal.h>

enum { TIME_TO_RETURN = 90 * FIELDS_PER_SECOND };

bool dregs_computer_plays;
bool (*dregs_local_key)(const KeyEvent* event);

static bool held[KEY_LIMIT];  // As the game has been told.
static bool uses_mouse, follows_mouse;
static int pointer_x, pointer_y;
static unsigned touched;

static bool has_rule(const DregsActions* actions, const DregsInput* input) {
    const DregsInputRule* rule = actions->inputs;
    for (unsigned left = actions->input_count; left != 0; --left, ++rule) {
        if (matches(rule, input)) return true;
    }
    return false;
}

static bool is_wanted(const DregsInput* input) {
    for (unsigned number = 0; number < dregs_game.type_count; ++number) {
        if (has_rule(&dregs_game.types[number]->actions, input)) return true;
    }
    return has_rule(&dregs_game.actions, input);
}

static bool wants(int kind, Key key, char character) {
    static DregsInput input;
    input.i_kind = kind;
    input.i_key = key;
    input.i_char = character;
    return is_wanted(&input);
}

static void post_with_pointer(EventKind kind, unsigned value) {
    dregs_begin_event(kind, 0, value);
    dregs_xdr_int(&pointer_x);
    dregs_xdr_int(&pointer_y);
    dregs_end_event();
}

static void post_key(Key key, bool down, char character) {
    if (dregs_in_shared_code) return;
    if (key < KEY_LIMIT) held[key] = down;
    if (!wants(DREGS_KEY, key, character)) return;
    const unsigned value = (down ? KEY_IS_DOWN : 0) | key << 8 | (character & 0xFF);
    if (key >= MOUSE_LEFT && key < KEY_LIMIT) {
        post_with_pointer(ON_KEY, value);
    } else {
        dregs_post(ON_KEY, 0, value);
    }
}

void dregs_type(char character) { post_key(KEY_LIMIT, true, character); }

void dregs_hold(Key key, bool down) {
    if ((unsigned)key < KEY_LIMIT && held[key] != down) post_key(key, down, 0);
}

void dregs_point(int x, int y) {
    if (dregs_in_shared_code || (x == pointer_x && y == pointer_y)) return;
    pointer_x = x;
    pointer_y = y;
    if (follows_mouse) post_with_pointer(ON_MOUSE, KEY_LIMIT << 8);
}

void dregs_read_mouse(void) {
    if (!uses_mouse || dregs_computer_plays || !dregs_outbox_has_room()) return;
    int x, y;
    dregs_mouse_in_arena(&x, &y);
    dregs_point(x, y);
}

static void change_pilot(bool computer) {
    if (computer == dregs_computer_plays) return;
    dregs_computer_plays = computer;
    for (Key key = 0; key < KEY_LIMIT; ++key) dregs_hold(key, false);
    dregs_post(ON_PILOT, 0, computer);
}

static void take_key(const KeyEvent* event) {
    const bool was_computer = dregs_computer_plays;
    touched = dregs_now;
    if (event->down) change_pilot(false);
    if (dregs_local_key && dregs_local_key(event)) return;
    if (event->key == KEY_ESC) {
        if (event->down) change_pilot(!was_computer);
    } else if (!dregs_computer_plays && (event->down || held[event->key])) {
        if (event->key >= MOUSE_LEFT) dregs_read_mouse();
        post_key(event->key, event->down, event->character);
    }
}

void dregs_read_keys(void) {
    static KeyEvent event;
    while (dregs_outbox_has_room() && key_event(&event)) take_key(&event);
    if (__parameters.autopilot != 0 && time_since(touched) > TIME_TO_RETURN) {
        touched = dregs_now;
        change_pilot(true);
    }
}

void dregs_restart_input(void) {
    memset(held, false, sizeof held);
    pointer_x = pointer_y = -1;
    if (dregs_computer_plays) dregs_post(ON_PILOT, 0, true);
}

void dregs_open_input(void) {
    dregs_computer_plays = __parameters.autopilot != 0;
    uses_mouse = follows_mouse = wants(DREGS_MOUSE_MOVED, KEY_LIMIT, 0);
    for (Key button = MOUSE_LEFT; button < KEY_LIMIT; ++button) uses_mouse |= wants(DREGS_KEY, button, 0);
    if (!uses_mouse) return;
    mouse_move(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
    mouse_track(7, 7);
    cursor_shape(cursor_cross);
}
