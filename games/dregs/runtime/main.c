// A site's life. Its three managers, and the Arbiter if it is here, take turns on one processor.
#include <dregs/internal.h>

enum {
    MOST_UNSHOWN = 8,
    STALEST_PANELS = 8,
    PANEL_TICKS = TICKS_PER_SECOND / 200,
    TIME_TO_QUIT = 2 * FIELDS_PER_SECOND
};

DregsGame dregs_game;
DregsCounts dregs_counts;
unsigned dregs_period;

static bool quitting;
static unsigned quit_at;

void dregs_quit(void) {
    const bool is_for_another = dregs_in_shared_code && dregs_actor != dregs_me && dregs_actor != DREGS_NOBODY;
    if (quitting || is_for_another) return;
    quitting = true;
    quit_at = dregs_now;
    dregs_post(ON_LEAVE, 0, 0);
}

static bool has_quantum(void) { return dregs_link.role != SEEKER && dregs_log.done != dregs_log.newest; }

// A site that is more than a quantum behind catches up by showing less.
static void play_quantum(void) {
    static unsigned unshown;
    const unsigned began = clock_ticks();
    dregs_run_quantum();
    dregs_settle_outbox();
    dregs_poll();
    dregs_read_mouse();
    dregs_run_natives();
    if (dregs_log.newest - dregs_log.done > 1 && ++unshown != MOST_UNSHOWN) {
        ++dregs_counts.missed;
    } else {
        unshown = 0;
        dregs_read_keys();
        dregs_display();
        dregs_poll();
        if (has_quantum()) ++dregs_counts.late;
    }
    const unsigned taken = (unsigned)clock_ticks() - began;
    if (taken > dregs_counts.longest) dregs_counts.longest = taken;
    ++dregs_counts.quanta;
}

// Text is drawn in time that is left over, unless there never is any.
static void attend_to_panels(void) {
    static unsigned refreshed;
    const bool has_time = !has_quantum() && ((unsigned)clock_ticks() - dregs_link.began < dregs_period - PANEL_TICKS ||
                                             dregs_link.role == SEEKER || time_since(dregs_link.heard) > SILENCE);
    if (!has_time && dregs_counts.quanta - refreshed < STALEST_PANELS) return;
    refreshed = dregs_counts.quanta;
    dregs_refresh_panels();
}

static void start(const DregsGame* game) {
    heartbeat();
    dregs_game = *game;
    dregs_period = TICKS_PER_SECOND / game->rate;
    for (unsigned number = 0; number < game->type_count; ++number) game->types[number]->number = number;
    dregs_open_cable();
    if (game->startup) game->startup();
    dregs_open_outbox();
    dregs_open_input();
    dregs_now = field_count();
    dregs_seek();
}

int dregs_main(const DregsGame* game) {
    start(game);
    while (!quitting || (dregs_me != DREGS_NOBODY && time_since(quit_at) < TIME_TO_QUIT)) {
        heartbeat();
        dregs_poll();
        if (has_quantum()) {
            play_quantum();
        } else if (dregs_is_elected()) {
            dregs_begin_reign();
        }
        attend_to_panels();
        dregs_attend_to_transfer();
        dregs_read_keys();
        if (dregs_me == DREGS_NOBODY && !quitting) dregs_ask_for_place();
    }
    dregs_take_role(SEEKER);
    dregs_stop("You have left the game.", EXIT_SUCCESS);
    return EXIT_SUCCESS;
}
