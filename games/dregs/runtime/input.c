// The Input Manager: turns a person's keys and mouse, or the autopilot's, into those events that the game has a rule
// for.
#include <dregs/internal.h>

enum { MOST_MATCHES = 32, TIME_TO_RETURN = 90 * FIELDS_PER_SECOND };

bool dregs_computer_plays;
bool (*dregs_local_key)(const KeyEvent* event);

static bool held[KEY_LIMIT];  // As the game has been told.
static bool uses_mouse, follows_mouse;
static int pointer_x, pointer_y;
static unsigned touched;

static Match matches[MOST_MATCHES + 1], *matches_end;

static void match_rules(const DregsType* type, const DregsActions* actions, const unsigned values[]) {
    const DregsInputRule* rule = actions->inputs;
    for (unsigned left = actions->input_count; left != 0 && matches_end != matches + MOST_MATCHES; --left, ++rule) {
        if (values[rule->on] - rule->low <= (unsigned)(rule->high - rule->low))
            *matches_end++ = (Match){rule->action, type};
    }
}

// Most events are keys with no character and one rule, so those are remembered.
const Match* dregs_match_input(EventKind kind, Key key, char character) {
    static Match remembered[KEY_LIMIT], only[2];
    const bool is_bare = character == 0 && key < KEY_LIMIT && kind == ON_KEY;
    if (is_bare && remembered[key].action) {
        only[0] = remembered[key];
        return only;
    }
    static unsigned values[DREGS_ON_MOUSE + 1];
    values[DREGS_ON_CHARACTERS] = character != 0 ? character : ~0U;
    values[DREGS_ON_KEYS] = key;
    values[DREGS_ON_MOUSE] = kind != ON_MOUSE;
    matches_end = matches;
    match_rules(NULL, &dregs_game.actions, values);
    for (unsigned number = 0; number < dregs_game.type_count; ++number)
        match_rules(dregs_game.types[number], &dregs_game.types[number]->actions, values);
    matches_end->action = NULL;
    if (is_bare && matches_end == matches + 1) remembered[key] = matches[0];
    return matches;
}

static bool wants(EventKind kind, Key key, char character) { return dregs_match_input(kind, key, character)->action; }

static void post_with_pointer(EventKind kind, unsigned value) {
    dregs_begin_event(kind, 0, value);
    dregs_xdr_int(&pointer_x);
    dregs_xdr_int(&pointer_y);
    dregs_end_event();
}

static void post_key(Key key, bool down, char character) {
    if (dregs_in_shared_code) return;
    if (key < KEY_LIMIT) held[key] = down;
    if (!wants(ON_KEY, key, character)) return;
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
    if (x != pointer_x || y != pointer_y) touched = dregs_now;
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
    uses_mouse = follows_mouse = wants(ON_MOUSE, KEY_LIMIT, 0);
    for (Key button = MOUSE_LEFT; button < KEY_LIMIT; ++button) uses_mouse |= wants(ON_KEY, button, 0);
    if (!uses_mouse) return;
    mouse_move(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
    mouse_track(7, 7);
    cursor_shape(cursor_cross);
}
