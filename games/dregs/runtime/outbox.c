// A site's events are one stream of words. It sends all that it has not yet seen in a quantum, in every report, and the
// Arbiter takes what is new to it. So each is run once, in order, whatever the cable does and whoever the Arbiter is.
#include <alto/interrupts.h>
#include <alto/random.h>
#include <dregs/internal.h>

enum {
    OUTBOX_WORDS = 768,
    ASKING_PAUSE = 8,
    LONGEST_WAIT = 10 * FIELDS_PER_SECOND,
    QUIET_TICKS = TICKS_PER_SECOND * 2L / 5,  // The longest between reports.
    SHORTEST_TIMER = 4,
    LONGEST_TIMER = 1023,
    REPORT_CHANNEL = 14
};

Outbox dregs_outbox;
unsigned dregs_me = DREGS_NOBODY;

static unsigned events[OUTBOX_WORDS], startup[OUTBOX_WORDS], startup_words;
static bool started;

static struct {
    Event head;
    unsigned words[sizeof(Unit) + DREGS_LONGEST_EVENT];
} event;

void dregs_begin_event(EventKind kind, unsigned type, unsigned value) {
    event.head.code = event_code(kind, type);
    event.head.value = value;
    dregs_xdr_begin(DREGS_XDR_ENCODE, event.words, sizeof event.words);
}

void dregs_end_event(void) {
    if (dregs_xdr.overrun) dregs_stop("The game sent a state or arguments too large for one event.", EXIT_FAILURE);
    const unsigned* end = dregs_xdr.at;
    while (end != event.words && end[-1] == 0 && end[-2] == 0) end -= sizeof(Unit);
    const unsigned size = end - (unsigned*)&event;
    if (size > OUTBOX_WORDS - dregs_outbox.length) {
        if (!started) dregs_stop("STARTUP makes too many objects: make some in INITIALIZE.", EXIT_FAILURE);
        return;
    }
    if (started && dregs_me == DREGS_NOBODY) return;
    event.head.code += size / sizeof(Unit) - 1;
    memcpy(events + dregs_outbox.length, &event, size);
    dregs_outbox.length += size;
}

void dregs_post(EventKind kind, unsigned type, unsigned value) {
    dregs_begin_event(kind, type, value);
    dregs_end_event();
}

void dregs_begin_create(const DregsType* type) { dregs_begin_event(ON_CREATE, type->number, 0); }

void dregs_begin_call(const void* object, unsigned procedure) {
    dregs_begin_event(ON_CALL, object ? dregs_header(object)->type->number : THE_GAME, object ? dregs_id(object) : 0);
    dregs_xdr_unsigned(&procedure);
}

bool dregs_outbox_has_room(void) { return dregs_outbox.length < OUTBOX_WORDS - sizeof event; }

// Places

void dregs_find_place(void) {
    unsigned place = 0;
    while (place != DREGS_NOBODY &&
           (dregs_sites[place].host != dregs_host || dregs_sites[place].nonce != dregs_outbox.nonce))
        ++place;
    if (place == dregs_me) return;
    dregs_outbox.length = 0;
    dregs_me = place;
    if (place == DREGS_NOBODY) {
        dregs_outbox.nonce = 0;
        return;
    }
    dregs_outbox.base = 0;
    memcpy(events, startup, startup_words);
    dregs_outbox.length = startup_words;
    dregs_restart_input();
}

static bool is_up_to_date(void) { return !is_after(dregs_link.announced, dregs_log.done); }

static const char* name(void) {
    static const char birds[][8] = {"Auk",   "Bittern", "Crane",  "Dove",   "Egret",  "Finch", "Grebe",   "Heron",
                                    "Ibis",  "Jay",     "Kite",   "Lark",   "Merlin", "Noddy", "Osprey",  "Puffin",
                                    "Quail", "Raven",   "Swift",  "Tern",   "Ural",   "Vireo", "Wren",    "Avocet",
                                    "Booby", "Condor",  "Dipper", "Falcon", "Gannet", "Hawk",  "Kestrel", "Magpie"};
    return *__parameters.name != 0 ? __parameters.name : birds[(dregs_host - 042) % DREGS_SITES];
}

void dregs_ask_for_place(void) {
    static unsigned asked, pause;
    if (dregs_link.role == SEEKER || dregs_site_count >= dregs_game.players || time_since(asked) < pause) return;
    asked = dregs_now;
    pause = ASKING_PAUSE + random_below(ASKING_PAUSE);
    // The quantum tells apart two runs from one saved state.
    if (dregs_outbox.nonce == 0) dregs_outbox.nonce = random_word() + dregs_quantum;
    Enter* enter = dregs_begin_packet(ENTER, arbiter_of(dregs_link.reign), dregs_link.announced);
    enter->nonce.low = dregs_outbox.nonce;
    strncpy(enter->name, name(), DREGS_NAME_SIZE - 1);
    if (dregs_link.role == ARBITER) {
        dregs_hear_enter(enter);
    } else {
        dregs_send(enter + 1);
    }
}

void dregs_settle_outbox(void) {
    const unsigned seen = dregs_sites[dregs_me].words, arrived = seen - dregs_outbox.base;
    static unsigned moved;
    if (arrived != 0 || dregs_outbox.length == 0) moved = dregs_now;
    // The Arbiter would not be hearing the checksums either, if this site's place were only its own belief.
    if (time_since(moved) > LONGEST_WAIT) {
        moved = dregs_now;
        dregs_resynchronize();
    }
    if (arrived == 0 || dregs_me == DREGS_NOBODY) return;
    dregs_hold_report = true;
    if (arrived <= dregs_outbox.length) {
        dregs_outbox.length -= arrived;
        memcpy(events, events + arrived, dregs_outbox.length);
        dregs_outbox.base = seen;
    } else if (is_up_to_date()) {
        dregs_outbox.base = seen;  // The site has come from a game that went another way.
    }
    dregs_hold_report = false;
}

// Reports

static struct {
    Report head;
    unsigned events[LONGEST_REPORT];
} report;

static unsigned ticks_to_report, quiet_ticks;

const Report* dregs_make_report(void) {
    unsigned words = dregs_outbox.length;
    if (words > LONGEST_REPORT) {
        words = 0;
        for (unsigned next = 0; next <= LONGEST_REPORT; next += sizeof(Event) + event_words((Event*)(events + next)))
            words = next;
    }
    Report* head = &report.head;
    dregs_fill_header(&head->header, REPORT, arbiter_of(dregs_link.reign), dregs_log.newest);
    head->site.low = dregs_me;
    head->nonce.low = dregs_outbox.nonce;
    head->checked.low = dregs_checked.quantum;
    head->checksum.low = dregs_checked.checksum;
    head->behind.low = is_after(dregs_link.announced, dregs_log.newest);
    head->offset.low = dregs_outbox.base;
    head->bytes.low = 2 * words;
    memcpy(report.events, events, words);
    return head;
}

static void run_timer(unsigned ticks) {
    const unsigned step = ticks < LONGEST_TIMER ? ticks : LONGEST_TIMER;
    ticks_to_report = ticks - step;
    interrupt_after(REPORT_CHANNEL, step);
}

static bool has_news(void) {
    return dregs_outbox.length != 0 || is_after(dregs_link.announced, dregs_log.newest) ||
           (quiet_ticks >= QUIET_TICKS && dregs_me != DREGS_NOBODY);
}

// An interrupt keeps to the site's turn even while the game is drawing.
static void __interrupt on_timer(void) {
    if (ticks_to_report >= SHORTEST_TIMER) {
        run_timer(ticks_to_report);
    } else if (dregs_hold_report) {
        run_timer(SHORTEST_TIMER);
    } else if (dregs_link.role == MEMBER) {
        run_timer(dregs_period);  // In case the next tick is lost.
        if (quiet_ticks < QUIET_TICKS) quiet_ticks += dregs_period;
        if (!has_news()) return;
        quiet_ticks = 0;
        const Report* made = dregs_make_report();
        ether_send((const unsigned*)made, sizeof(Report) + (made->bytes.low >> 1));
    }
}

// The 32 turns lie between 50% and 90% of the way through a quantum. They rotate, so that when a quantum fills it is
// not always the same sites that must wait, and neighbouring places have theirs far apart.
void dregs_schedule_report(void) {
    const unsigned place = dregs_me == DREGS_NOBODY ? dregs_host : dregs_me;
    const unsigned turn = (place * 13 + dregs_link.announced) % DREGS_SITES;
    const unsigned ticks = dregs_period / 2 + turn * (dregs_period / 80);
    const bool were_on = interrupts_off();
    run_timer(ticks);
    interrupts_restore(were_on);
}

void dregs_open_outbox(void) {
    startup_words = dregs_outbox.length;
    memcpy(startup, events, startup_words);
    dregs_outbox.length = 0;
    started = true;
    interrupt_attach(REPORT_CHANNEL, on_timer);
}
