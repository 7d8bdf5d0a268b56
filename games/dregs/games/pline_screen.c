// From the top: the log, the lines that others are typing, and this site's own. The picture is kept, and a quantum
// draws only a little of what has changed, since text is slow.
#pragma once

enum {
    WIDTH = COLUMNS * FONT_WIDTH,
    TEXT_LEFT = NAME_COLUMNS * FONT_WIDTH,
    LOG_TOP = 6,
    LOG_HEIGHT = LOG_LINES * FONT_HEIGHT,
    DRAFTS = 5,
    CAPTION_TOP = LOG_TOP + LOG_HEIGHT + 4,
    DRAFTS_TOP = CAPTION_TOP + SMALL_FONT_HEIGHT + 2,
    BOX_TOP = DRAFTS_TOP + DRAFTS * FONT_HEIGHT + 4,
    BOX_HEIGHT = FONT_HEIGHT + 10,
    HEIGHT = BOX_TOP + BOX_HEIGHT,
    DRAFTS_IN_A_QUANTUM = 3
};

// A row that shows what somebody is typing.
typedef struct {
    unsigned talker;  // Its id, or 0.
    unsigned edits, length;
    char text[LONGEST + 1];
} Draft;

BITMAP(page, WIDTH, HEIGHT);
static Draft drafts[DRAFTS], own_draft;
static unsigned lines_seen, blank_lines = LOG_LINES, waiting_shown;

static void erase(int x, int y, int width) { fill_rectangle(&page, x, y, width, FONT_HEIGHT, INK_CLEAR); }

static void draw_caption(unsigned waiting) {
    static char text[32];
    snprintf(text, sizeof text, waiting == 0 ? "TYPING NOW" : "TYPING NOW, AND %u MORE", waiting);
    fill_rectangle(&page, 0, CAPTION_TOP, WIDTH, SMALL_FONT_HEIGHT, INK_CLEAR);
    const int end = draw_small_text(&page, TEXT_LEFT, CAPTION_TOP + 1, text, INK_SET);
    fill_rectangle(&page, 0, CAPTION_TOP + 4, TEXT_LEFT - 6, 1, INK_SET);
    fill_rectangle(&page, end + 5, CAPTION_TOP + 4, WIDTH, 1, INK_SET);
    waiting_shown = waiting;
}

static void open_screen(const char* help) {
    dregs_open_screen(&page, 0, help);
    fill_rectangle(&page, 0, 0, WIDTH, 2, INK_SET);
    draw_caption(0);
    draw_rectangle(&page, 0, BOX_TOP, WIDTH, BOX_HEIGHT, INK_SET);
}

// Against the text, whatever its length.
static void draw_name(const char* name, int y, bool is_mine) {
    const unsigned whole = strlen(name), length = whole < NAME_COLUMNS - 2 ? whole : NAME_COLUMNS - 2;
    const int x = TEXT_LEFT - (length + 2) * FONT_WIDTH + 4;
    const int end = draw_characters(&page, x, y, name, length, INK_SET);
    if (is_mine) {
        fill_rectangle(&page, x - 2, y - 1, end - x + 4, FONT_HEIGHT - 1, INK_INVERT);
    } else {
        draw_text(&page, end, y, ":", INK_SET);
    }
}

// The log

static void draw_log_line(unsigned row) {
    const Line* line = Game_Ptr->log + (Game_Ptr->oldest + row) % LOG_LINES;
    const int y = LOG_TOP + row * FONT_HEIGHT + 1;
    if (line->host == 0) {
        draw_small_text(&page, TEXT_LEFT, y + 2, line->text, INK_SET);
    } else {
        draw_name(line->name, y, line->host == dregs_sites[dregs_me].host);
        draw_text(&page, TEXT_LEFT, y, line->text, INK_SET);
    }
}

static void scroll_log(unsigned lines) {
    enum { LINE_WORDS = BITMAP_WORDS(WIDTH) * FONT_HEIGHT };
    unsigned* top = page.bits + LOG_TOP * page.words;
    const unsigned kept = (LOG_LINES - lines) * LINE_WORDS;
    memmove(top, top + lines * LINE_WORDS, kept);
    memset(top + kept, 0, lines * LINE_WORDS);
    blank_lines = blank_lines + lines < LOG_LINES ? blank_lines + lines : LOG_LINES;
}

// Returns whether it had anything to do.
static bool refresh_log(void) {
    const unsigned fresh = Game_Ptr->lines - lines_seen;
    lines_seen = Game_Ptr->lines;
    if (dregs_redraw || fresh != 0) {
        scroll_log(dregs_redraw || fresh > LOG_LINES ? LOG_LINES : fresh);
        return true;
    }
    while (blank_lines != 0 && Game_Ptr->log[(Game_Ptr->oldest + LOG_LINES - blank_lines) % LOG_LINES].text[0] == 0)
        --blank_lines;
    if (blank_lines == 0) return false;
    draw_log_line(LOG_LINES - blank_lines--);
    return true;
}

// The drafts

// Only what differs is drawn, which is mostly one letter. Returns whether anything did.
static bool refresh_draft(Draft* draft, const struct Talker* talker, int y) {
    const bool is_mine = draft == &own_draft;
    const unsigned id = talker ? dregs_id(talker) : 0;
    if (id == draft->talker && (!talker || talker->edits == draft->edits) && !dregs_redraw) return false;
    if (id != draft->talker || dregs_redraw) {
        fill_rectangle(&page, 1, y - 1, WIDTH - 2, FONT_HEIGHT, INK_CLEAR);
        draft->talker = id;
        draft->length = 0;
        if (!talker) return true;
        draw_name(dregs_sites[dregs_owner(talker)].name, y, is_mine);
    }
    unsigned same = 0;
    while (same != draft->length && draft->text[same] == talker->text[same]) ++same;
    const int x = TEXT_LEFT + same * FONT_WIDTH;
    erase(x, y - 1, (draft->length - same) * FONT_WIDTH + 2);
    const int end = draw_text(&page, x, y, talker->text + same, INK_SET);
    fill_rectangle(&page, end, y - 1, is_mine ? 2 : 1, FONT_HEIGHT - 1, INK_SET);
    memcpy(draft->text, talker->text, sizeof draft->text);
    draft->length = talker->length;
    draft->edits = talker->edits;
    return true;
}

// A talker keeps its row until its line is said.
static void refresh_others(unsigned most) {
    static const struct Talker* seated[DRAFTS];
    static unsigned first;
    memset(seated, 0, sizeof seated);
    static const struct Talker* standing[DREGS_SITES];
    unsigned waiting = 0;
    for (const struct Talker* talker = Talker_First(); talker; talker = Talker_Next(talker)) {
        if (talker->length == 0 || dregs_is_native(talker)) continue;
        unsigned row = 0;
        while (row != DRAFTS && drafts[row].talker != dregs_id(talker)) ++row;
        *(row == DRAFTS ? standing + waiting++ : seated + row) = talker;
    }
    for (unsigned row = 0; row != DRAFTS && waiting != 0; ++row) {
        if (!seated[row]) seated[row] = standing[--waiting];
    }
    if (waiting != waiting_shown) draw_caption(waiting);
    for (unsigned turn = 0; turn != DRAFTS && most != 0; ++turn) {
        if (++first == DRAFTS) first = 0;
        most -= refresh_draft(drafts + first, seated[first], DRAFTS_TOP + first * FONT_HEIGHT + 1);
    }
}

static void draw_screen(void) {
    refresh_draft(&own_draft, Talker_Owned(dregs_me), BOX_TOP + 7);
    if (!refresh_log() || dregs_redraw) refresh_others(dregs_redraw ? DRAFTS : DRAFTS_IN_A_QUANTUM);
}
