// What the runtime's files offer each other. Times are in fields unless they say otherwise.
#pragma once

#include <alto/clock.h>
#include <alto/ethernet.h>
#include <dregs/tables.h>
#include <dregs/wire.h>
#include <string.h>

static inline bool is_after(unsigned quantum, unsigned other) { return (int)(quantum - other) > 0; }
static inline void* state_of(const DregsObject* object) { return (DregsObject*)object + 1; }

// main.c

extern DregsGame dregs_game;
extern unsigned dregs_period;  // Of a quantum, in clock ticks.

// For measurements.
typedef struct {
    unsigned quanta;
    unsigned missed;   // Quanta that were not shown, because two more had come.
    unsigned late;     // Those that were, but only after the next had come.
    unsigned longest;  // Clock ticks from starting a quantum to having shown it.
    unsigned resynchronized;
} DregsCounts;
extern DregsCounts dregs_counts;

// cable.c

extern unsigned dregs_host;
extern unsigned dregs_now;  // As of the last poll.
static inline unsigned time_since(unsigned field) { return dregs_now - field; }

// Set while the main program must not be disturbed by the sending of a report.
extern volatile bool dregs_hold_report;

void dregs_open_cable(void);
void dregs_fill_header(Header* header, PacketKind kind, unsigned to, unsigned quantum);
void* dregs_begin_packet(PacketKind kind, unsigned to, unsigned quantum);  // Its fixed fields are zero.
void dregs_send(const void* end);
bool dregs_may_send_bulk(void);  // Spaces long packets out, so that receivers keep up.

// link.c

typedef enum { SEEKER, MEMBER, CLAIMANT, ARBITER } Role;

typedef struct {
    Role role;
    Reign reign;
    unsigned heard;      // When its Arbiter last ticked.
    unsigned announced;  // The newest quantum that it is known to have made.
    unsigned began;      // That quantum, in clock ticks.
    unsigned stranger;   // When one did that is better joined than replaced.
    unsigned installed;  // When the state came.
} Link;
extern Link dregs_link;

void dregs_take_role(Role role);

// Takes packets and sends what is due. It leaves the replicated state alone, so it can be called during a quantum.
void dregs_poll(void);

// log.c: the latest quanta, which are those from `oldest` to `newest`.

typedef struct {
    unsigned oldest, newest;
    unsigned done;  // Those after this have still to be run.
} Log;
extern Log dregs_log;

void dregs_log_reset(unsigned quantum);
bool dregs_log_append(const unsigned* words, unsigned count);
const Unit* dregs_log_entry(unsigned quantum);  // Its length in bytes, which its words follow.
void dregs_log_read(const Quanta* quanta, unsigned last, const unsigned* end);
const void* dregs_log_write_latest(Quanta* quanta, const Header* packet);  // Returns the packet's end.
void dregs_repair_from(unsigned quantum);
void dregs_send_repair(void);

// outbox.c: this site's place, and its events until they come back in a quantum.

typedef struct {
    unsigned nonce;
    unsigned base, length;  // In words of all that the site has made.
} Outbox;
extern Outbox dregs_outbox;

static inline bool is_awaited(unsigned offset) { return offset - dregs_outbox.base - 1 < dregs_outbox.length; }

void dregs_open_outbox(void);  // After STARTUP, whose events are sent again whenever the site gets a place.
void dregs_begin_event(EventKind kind, unsigned type, unsigned value);
void dregs_post(EventKind kind, unsigned type, unsigned value);
bool dregs_outbox_has_room(void);
void dregs_find_place(void);
void dregs_settle_outbox(void);
void dregs_ask_for_place(void);
void dregs_schedule_report(void);
const Report* dregs_make_report(void);

// arbiter.c

void dregs_begin_reign(void);
void dregs_arbitrate(void);
void dregs_hear_report(const Report* report, const unsigned* end);
void dregs_hear_enter(const Enter* enter);
void dregs_hear_rival(const Tick* tick);

// election.c

enum { SILENCE = 42 };  // After which the Arbiter is taken for dead.

void dregs_watch_arbiter(void);
void dregs_hear_claim(const Claim* claim);
void dregs_answer_seeker(void);
void dregs_hear_answer(const Header* answer);
void dregs_doubt_claim(void);
bool dregs_is_elected(void);

// transfer.c

void dregs_seek(void);
void dregs_resynchronize(void);
void dregs_keep_seeking(void);
void dregs_expect_game(void);  // There is one, or it is choosing an Arbiter.
void dregs_hear_seek(const Seek* seek);
void dregs_hear_piece(const Piece* piece, const unsigned* end);
void dregs_send_piece(void);
void dregs_attend_to_transfer(void);  // Between quanta.

// objects.c

extern bool dregs_any_new, dregs_any_dead;
void dregs_empty_type(DregsType* type);
DregsObject* dregs_object_in(const DregsType* type, unsigned slot);
DregsObject* dregs_add_object(DregsType* type, unsigned id, unsigned owner);  // NULL if the id cannot be used.
DregsObject* dregs_new_object(DregsType* type);
void dregs_initialize_objects(void);
void dregs_sweep_objects(void);

// INITIALIZE and TERMINATE. Not during a walk of the runtime's own.
static inline void settle_objects(void) {
    if (dregs_any_new) dregs_initialize_objects();
    if (dregs_any_dead) dregs_sweep_objects();
}

// state.c

void dregs_xdr_state(void);                               // Encodes or decodes all of it.
void dregs_load_state(unsigned quantum, unsigned words);  // From the snapshot. With no words, a new game.
void dregs_check_state(void);
const unsigned* dregs_checksum_at(unsigned quantum);  // Or NULL.

// A little before the last quantum run, so that even a slower Arbiter has run it too.
typedef struct {
    unsigned quantum, checksum;
} Checked;
extern Checked dregs_checked;

// game.c

void dregs_run_quantum(void);
void dregs_run_natives(void);
void dregs_display(void);

// input.c

extern bool dregs_computer_plays;
void dregs_open_input(void);
void dregs_restart_input(void);
void dregs_read_keys(void);
void dregs_read_mouse(void);

// A rule that an input matches. With no type it is the game's own.
typedef struct {
    DregsAction action;
    const DregsType* type;
} Match;

const Match* dregs_match_input(EventKind kind, Key key, char character);  // Up to one with no action.

// output.c

void dregs_begin_picture(void);
void dregs_end_picture(void);
void dregs_refresh_panels(void);  // A little at each call.
void dregs_mouse_in_arena(int* x, int* y);
void dregs_stop(const char* message, int status);  // Shows only the message, and ends the program.
