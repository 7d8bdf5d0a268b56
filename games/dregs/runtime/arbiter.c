// Gathers each quantum's events, and multicasts them in one tick. It does not look inside them.
#include <alto/random.h>
#include <dregs/internal.h>

enum {
    SECONDS_TO_VANISH = 4,
    LEAST_PATIENCE = 4,  // In quanta, for games with very few a second.
    REPEAT_AFTER = 8,    // Such a game's ticks are repeated, to show that the Arbiter lives.
    STALEST_ENTER = 32,  // In quanta.
    MOST_BACKLOG = 8,    // In quanta: a game too heavy for its rate slows down.
    TIME_TO_YIELD = 90,  // By then both rivals know how many sites really follow them.
    RIVAL_FORGOTTEN = 60
};

// The places as of the last quantum gathered, which may be ahead of the last one run.
typedef struct {
    unsigned host, nonce, words;
    unsigned silence;  // In quanta.
    bool disagrees;
} Seat;

static Seat seats[DREGS_SITES];
static unsigned gathered[LONGEST_QUANTUM], gathered_words;
static Reign parent;
static unsigned first_quantum, next_tick, live, second, dissent_age;
static unsigned long diverged;
static unsigned rival_since, rival_heard;

void dregs_begin_reign(void) {
    parent = dregs_link.reign;
    dregs_link.reign = (Reign)dregs_host << 16 | random_word();
    first_quantum = dregs_log.newest + 1;
    for (unsigned place = 0; place < DREGS_SITES; ++place) {
        const DregsSite* site = dregs_sites + place;
        seats[place] = (Seat){site->host, site->nonce, site->words};
    }
    gathered_words = dissent_age = 0;
    second = dregs_game.rate < LEAST_PATIENCE ? LEAST_PATIENCE : dregs_game.rate;
    next_tick = clock_ticks();
    rival_heard = dregs_now - RIVAL_FORGOTTEN;
    dregs_take_role(ARBITER);
}

// Room for a site's events, or NULL if they must wait for another quantum.
static unsigned* add_batch(unsigned place, unsigned words) {
    if (sizeof(Batch) + words > LONGEST_QUANTUM - gathered_words) return NULL;
    unsigned* batch = gathered + gathered_words;
    gathered_words += sizeof(Batch) + words;
    batch[0] = place;
    batch[1] = words;
    return batch + sizeof(Batch);
}

void dregs_hear_report(const Report* report, const unsigned* end) {
    if (report->behind.low) dregs_repair_from(report->header.quantum.low + 1);
    const unsigned place = report->site.low, words = report->bytes.low >> 1;
    if (place >= DREGS_SITES) return;
    Seat* seat = seats + place;
    const unsigned* events = (const unsigned*)(report + 1);
    if (seat->host != source_of(&report->header) || seat->nonce != report->nonce.low || end - events != words) return;
    seat->silence = 0;
    const unsigned* checksum = dregs_checksum_at(report->checked.low);
    if (checksum) seat->disagrees = *checksum != report->checksum.low;

    const unsigned known = seat->words - report->offset.low, fresh = words - known;
    if (known >= words || (fresh & 1) != 0) return;
    unsigned* room = add_batch(place, fresh);
    if (!room) return;
    memcpy(room, events + known, fresh);
    seat->words += fresh;
}

static void unseat(Seat* seat) {
    Event* event = (Event*)add_batch(seat - seats, sizeof(Event));
    if (!event) return;
    *event = (Event){event_code(ON_LEAVE, 0)};
    seat->host = 0;
}

void dregs_hear_enter(const Enter* enter) {
    enum { WORDS = sizeof(Unit) + DREGS_NAME_SIZE };
    const unsigned host = source_of(&enter->header);
    if (host == 0 || dregs_log.newest - enter->header.quantum.low > STALEST_ENTER) return;
    Seat* vacant = NULL;
    for (Seat* seat = seats + dregs_game.players; seat-- != seats;) {
        if (seat->host == host) {
            if (seat->nonce == enter->nonce.low) return;
            unseat(seat);  // The machine has started again.
            if (seat->host != 0) return;
        }
        if (seat->host == 0) vacant = seat;
    }
    Event* event = vacant ? (Event*)add_batch(vacant - seats, sizeof(Event) + WORDS) : NULL;
    if (!event) return;
    *event = (Event){event_code(ON_ENTER, 0) + WORDS / sizeof(Unit), enter->nonce.low};
    Unit* units = (Unit*)(event + 1);
    units[0] = (Unit){0, host};
    memcpy(units + 1, enter->name, DREGS_NAME_SIZE);
    *vacant = (Seat){host, enter->nonce.low};
}

// Two games that find each other become one: the smaller joins the larger.
void dregs_hear_rival(const Tick* tick) {
    if (time_since(rival_heard) >= RIVAL_FORGOTTEN) rival_since = dregs_now;
    rival_heard = dregs_now;
    if (time_since(rival_since) < TIME_TO_YIELD) return;
    if (tick->live.low > live || (tick->live.low == live && source_of(&tick->header) < dregs_host)) dregs_seek();
}

// Sites that disagree with the Arbiter are told so only after a second, when all have had their say. If they are then
// the majority, it is the Arbiter that has diverged, and this returns false.
static bool take_roll(void) {
    unsigned dissent = 0;
    unsigned long dissenters = 0;
    live = 0;
    for (Seat *seat = seats, *end = seats + dregs_game.players; seat != end; ++seat) {
        if (seat->host == 0) continue;
        if (++seat->silence > second) {
            if (seat->silence > SECONDS_TO_VANISH * second) unseat(seat);
            continue;
        }
        ++live;
        if (!seat->disagrees) continue;
        ++dissent;
        dissenters |= 1UL << (seat - seats);
    }
    diverged = 0;
    if (dissent == 0) dissent_age = 0;
    if (dissent == 0 || ++dissent_age <= second) return true;
    diverged = dissenters;
    return 2 * dissent <= live;
}

static void send_tick(void) {
    Tick* tick = dregs_begin_packet(TICK, DREGS_ADDRESS, dregs_log.newest);
    tick->parent = parent;
    tick->start.low = first_quantum;
    tick->oldest.low = dregs_log.oldest;
    tick->live.low = live;
    tick->diverged = diverged;
    dregs_send(dregs_log_write_latest(&tick->quanta, &tick->header));
    dregs_link.heard = dregs_now;
}

static void end_quantum(void) {
    const Report* own = dregs_make_report();
    dregs_hear_report(own, (const unsigned*)(own + 1) + (own->bytes.low >> 1));
    if (!take_roll()) {
        dregs_resynchronize();
        return;
    }
    if (!dregs_log_append(gathered, gathered_words)) return;
    gathered_words = 0;
    dregs_link.announced = dregs_log.newest;
    send_tick();
}

void dregs_arbitrate(void) {
    const unsigned now = clock_ticks(), ahead = next_tick - now;
    // The next tick is never more than a period ahead, so anything else is the past.
    if (ahead - 1 >= dregs_period && dregs_log.newest - dregs_log.done < MOST_BACKLOG) {
        next_tick = (-ahead < dregs_period ? next_tick : now) + dregs_period;
        dregs_link.began = now;
        end_quantum();
    } else if (time_since(dregs_link.heard) >= REPEAT_AFTER) {
        send_tick();
    } else {
        dregs_send_piece();
    }
}
