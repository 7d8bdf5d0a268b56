// The Output Manager. Text is slow, so it is redrawn only when it changes, a few milliseconds' worth at a time.
#include <dregs/internal.h>
#include <stdio.h>

enum {
    LEFT = 32,
    TITLE_HEIGHT = 2 * FONT_HEIGHT,
    STATUS_LENGTH = 44,
    STATUS_LEFT = DREGS_PANEL_WIDTH - STATUS_LENGTH * FONT_WIDTH,
    STATUS_TOP = 10,
    COLUMNS = 4,
    COLUMN_WIDTH = DREGS_PANEL_WIDTH / COLUMNS,
    ROW_HEIGHT = SMALL_FONT_HEIGHT + 1,
    SCORES_HEIGHT = DREGS_SITES / COLUMNS * ROW_HEIGHT,
    HELP_LINES = 4,
    GAP = 8,
    SCORES_SEEN = 4,    // At a time,
    STATUS_PIECE = 11,  // as are this many characters drawn.
    ANNOUNCEMENT_TIME = 3 * FIELDS_PER_SECOND
};

enum { MARGIN_BAND, TITLE_BAND, ARENA_BAND, HELP_GAP_BAND, HELP_BAND, SCORES_GAP_BAND, SCORES_BAND, BAND_COUNT };

Bitmap* dregs_arena;
bool dregs_keep_arena, dregs_hide_scores, dregs_redraw;

BITMAP(title, DREGS_PANEL_WIDTH, TITLE_HEIGHT);
static Band bands[BAND_COUNT];
static Bitmap *shown_arena, *scores;  // A game that opens neither has no memory taken by them.
static int arena_left, arena_top, arena_shift;

// Opening

static int draw_help(const Bitmap* panel, const char* help) {
    int y = 0;
    for (; help && *help != 0 && y < panel->height; y += FONT_HEIGHT) {
        const char* end = strchr(help, '\n');
        const int length = end ? end - help : strlen(help);
        draw_characters(panel, 0, y, help, length, INK_SET);
        help += end ? length + 1 : length;
    }
    return y;
}

void dregs_open_screen(Bitmap* picture, unsigned style, const char* help) {
    BITMAP(help_panel, DREGS_PANEL_WIDTH, HELP_LINES * FONT_HEIGHT);
    BITMAP(score_panel, DREGS_PANEL_WIDTH, SCORES_HEIGHT);
    const unsigned colour = style & BAND_INVERSE;
    dregs_arena = picture;
    scores = &score_panel;
    if (strlen(dregs_game.name) <= STATUS_LEFT / (2 * FONT_WIDTH)) {
        draw_large_text(&title, 0, 0, dregs_game.name, INK_SET);
    } else {
        draw_text(&title, 0, STATUS_TOP, dregs_game.name, INK_SET);
    }
    const int help_height = draw_help(&help_panel, help);

    arena_shift = style & BAND_DOUBLE ? 1 : 0;
    const int spare = DREGS_PANEL_WIDTH - (picture->width << arena_shift);
    arena_left = spare < 0 ? 0 : LEFT + (spare / 2 & -(16 << arena_shift));
    const int used = TITLE_HEIGHT + (picture->height << arena_shift) + 2 * GAP + help_height + SCORES_HEIGHT;
    const int margin = used < SCREEN_HEIGHT ? (SCREEN_HEIGHT - used) / 4 * 2 : 0;
    arena_top = margin + TITLE_HEIGHT;

    band_blank(bands + MARGIN_BAND, margin, colour);
    band_set(bands + TITLE_BAND, &title, LEFT, colour);
    band_set(bands + ARENA_BAND, picture, arena_left >> arena_shift, style);
    band_blank(bands + HELP_GAP_BAND, GAP, colour);
    band_set(bands + HELP_BAND, &help_panel, LEFT, colour);
    bands[HELP_BAND].lines = help_height / 2;
    band_blank(bands + SCORES_GAP_BAND, GAP, colour);
    band_set(bands + SCORES_BAND, scores, LEFT, colour);
    bands[SCORES_BAND].lines = 1;
    display_show(bands, BAND_COUNT);
}

void dregs_open_arena(const char* help) {
    BITMAP(front, DREGS_ARENA_WIDTH, DREGS_ARENA_HEIGHT);
    BITMAP(back, DREGS_ARENA_WIDTH, DREGS_ARENA_HEIGHT);
    dregs_open_screen(&front, BAND_DOUBLE | BAND_INVERSE, help);
    shown_arena = &front;
    dregs_arena = &back;
}

void dregs_mouse_in_arena(int* x, int* y) {
    *x = mouse_x() - arena_left >> arena_shift;
    *y = mouse_y() - arena_top >> arena_shift;
}

void dregs_move_cursor(int x, int y) { cursor_move(arena_left + (x << arena_shift), arena_top + (y << arena_shift)); }

void dregs_stop(const char* message, int status) {
    bitmap_clear(&title);
    draw_text(&title, 0, STATUS_TOP, message, INK_SET);
    band_blank(bands + MARGIN_BAND, SCREEN_HEIGHT / 2, 0);
    band_set(bands + TITLE_BAND, &title, LEFT, 0);
    display_show(bands, TITLE_BAND + 1);
    cursor_hide();
    exit(status);
}

// The arena

void dregs_begin_picture(void) {
    if (!shown_arena) return;
    display_wait();
    if (!dregs_keep_arena) bitmap_clear(dregs_arena);
}

void dregs_end_picture(void) {
    if (!shown_arena) return;
    Bitmap* drawn = dregs_arena;
    band_flip(bands + ARENA_BAND, drawn);
    dregs_arena = shown_arena;
    shown_arena = drawn;
}

// The status

typedef enum { LOOKING = 1, JOINING, ELECTING, WATCHING, PLAYING, PILOTED, ANNOUNCING } Situation;

static char status[STATUS_LENGTH + 1];
static int status_drawn = STATUS_LENGTH;  // Columns.
static bool announcing;
static unsigned announced_at;

void dregs_announce(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status, sizeof status, format, arguments);
    va_end(arguments);
    announcing = true;
    status_drawn = 0;
    announced_at = dregs_now;
}

static Situation situation(void) {
    if (announcing && time_since(announced_at) < ANNOUNCEMENT_TIME) return ANNOUNCING;
    announcing = false;
    if (dregs_link.role == SEEKER) return dregs_link.reign == 0 ? LOOKING : JOINING;
    if (time_since(dregs_link.heard) > SILENCE) return ELECTING;
    if (dregs_me == DREGS_NOBODY) return dregs_site_count < dregs_game.players ? JOINING : WATCHING;
    return dregs_computer_plays ? PILOTED : PLAYING;
}

const char* dregs_status(void) {
    static const char* const formats[] = {
        [LOOKING] = "Looking for a game",      [JOINING] = "Joining the game",
        [ELECTING] = "Choosing a new Arbiter", [WATCHING] = "Watching: all %u places are taken",
        [PLAYING] = "%u playing, Arbiter %o",  [PILOTED] = "%u playing. Autopilot: press any key to play"};
    static unsigned described, players;
    const Situation now = situation();
    const unsigned key = now << 8 | arbiter_of(dregs_link.reign) & 0xFF;
    const bool same = key == described && (players == dregs_site_count || now < PLAYING);
    described = key;
    players = dregs_site_count;
    if (same || now == ANNOUNCING) return status;
    snprintf(status, sizeof status, formats[now], players, key & 0xFF);
    status_drawn = 0;
    return status;
}

// It is aligned to the right.
static void draw_some_status(void) {
    const int blanks = STATUS_LENGTH - strlen(status), first = status_drawn > blanks ? status_drawn : blanks;
    fill_rectangle(&title, STATUS_LEFT + status_drawn * FONT_WIDTH, STATUS_TOP, STATUS_PIECE * FONT_WIDTH, FONT_HEIGHT,
                   INK_CLEAR);
    status_drawn += STATUS_PIECE;
    draw_characters(&title, STATUS_LEFT + first * FONT_WIDTH, STATUS_TOP, status + first - blanks, status_drawn - first,
                    INK_SET);
}

// The scores

typedef struct {
    unsigned who;
    int score;
} Shown;

static Shown shown[DREGS_SITES];

static void draw_score(unsigned place) {
    enum { WIDTH = COLUMN_WIDTH - 2, COLUMN_DIGITS = 3 };
    static char text[sizeof "-32768"];
    const DregsSite* site = dregs_sites + place;
    const int x = place % COLUMNS * COLUMN_WIDTH, y = place / COLUMNS * ROW_HEIGHT;
    bitmap_clip(scores, x, y, WIDTH, ROW_HEIGHT);
    fill_rectangle(scores, x, y, WIDTH, ROW_HEIGHT, INK_CLEAR);
    if (site->host == 0) return;
    const int length = snprintf(text, sizeof text, "%d", site->score);
    int end = x + (length < COLUMN_DIGITS ? COLUMN_DIGITS - length : 0) * SMALL_FONT_WIDTH;
    end = draw_small_text(scores, end + 1, y + 1, text, INK_SET);
    end = draw_small_text(scores, end + SMALL_FONT_WIDTH, y + 1, site->name, INK_SET);
    if (site->computer) draw_small_text(scores, end, y + 1, "*", INK_SET);
    if (place == dregs_me) fill_rectangle(scores, x, y, WIDTH, ROW_HEIGHT - 1, INK_INVERT);
    const int lines = (y + ROW_HEIGHT + 1) / 2;
    if (lines > bands[SCORES_BAND].lines) bands[SCORES_BAND].lines = lines;
}

static bool refresh_score(unsigned place) {
    const DregsSite* site = dregs_sites + place;
    const unsigned who =
        site->host == 0 ? 0 : site->nonce << 10 | site->host << 2 | site->computer << 1 | (place == dregs_me);
    if (shown[place].who == who && shown[place].score == site->score) return false;
    shown[place] = (Shown){who, site->score};
    draw_score(place);
    return true;
}

void dregs_refresh_panels(void) {
    static unsigned next;
    if (!scores) return;
    if (status_drawn < STATUS_LENGTH) {
        draw_some_status();
        return;
    }
    dregs_status();
    if (status_drawn == 0 || dregs_hide_scores) return;
    for (unsigned seen = 0; seen < SCORES_SEEN; ++seen) {
        if (refresh_score(next++ % DREGS_SITES)) return;
    }
}
