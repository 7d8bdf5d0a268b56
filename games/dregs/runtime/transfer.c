// A site with no state, or a wrong one, seeks a game. The Arbiter freezes a snapshot and multicasts its pieces, so that
// any number of sites can join at once, and the log brings them up to date. If there is no game, the lowest host begins
// one.
#include <alto/random.h>
#include <dregs/internal.h>

enum {
    SEEK_PAUSE = 6,
    TIME_TO_START_OVER = 120,  // With no piece of the snapshot that it is collecting.
    TIME_TO_FOUND = 54,
    TIME_TO_FOUND_AGAIN = 180,  // Leaves time for an election.
    SNAPSHOT_KEPT = 45,         // After the last request.
    LOG_MARGIN = 4,             // In quanta.
    FRESH_STATE = 8 * FIELDS_PER_SECOND
};

typedef enum { EMPTY, FILLING, WANTED, READY } Stage;

static struct {
    Stage stage;
    Reign reign;
    unsigned quantum, words;
    unsigned pieces[PIECE_SET_WORDS];  // Those that a seeker has, or that the Arbiter has to send.
    unsigned missing;                  // By a seeker.
    unsigned progressed;
    unsigned next;  // For the Arbiter to look at.
    unsigned asked;
    bool sending;
} snapshot;

static unsigned quiet_since, patience, pause;
static bool encoding;

static unsigned piece_count(void) { return (snapshot.words + PIECE_WORDS - 1) / PIECE_WORDS; }
static unsigned* word_for(unsigned piece) { return snapshot.pieces + piece / 16; }
static unsigned bit_for(unsigned piece) { return 0x8000U >> piece % 16; }

static unsigned words_in(unsigned piece) {
    const unsigned left = snapshot.words - piece * PIECE_WORDS;
    return left < PIECE_WORDS ? left : PIECE_WORDS;
}

// The seeker's side

void dregs_seek(void) {
    dregs_take_role(SEEKER);
    dregs_link.reign = 0;
    memset(&snapshot, 0, sizeof snapshot);
    patience = patience == 0 ? TIME_TO_FOUND : TIME_TO_FOUND_AGAIN;
    snapshot.asked = quiet_since = dregs_now;
    pause = 1 + random_below(SEEK_PAUSE);
}

// A state that goes wrong as soon as it has come is the game's own doing, and nearly always for one reason.
void dregs_resynchronize(void) {
    ++dregs_counts.resynchronized;
    dregs_announce(time_since(dregs_link.installed) < FRESH_STATE ? "Diverged: keep shared variables in a STATE"
                                                                  : "This site diverged, and is resynchronising");
    dregs_seek();
}

void dregs_expect_game(void) {
    quiet_since = dregs_now;
    patience = TIME_TO_FOUND_AGAIN;
}

void dregs_keep_seeking(void) {
    if (time_since(snapshot.asked) < pause) return;
    snapshot.asked = dregs_now;
    pause = SEEK_PAUSE + random_below(SEEK_PAUSE);
    if (time_since(snapshot.progressed) > TIME_TO_START_OVER) snapshot.reign = 0;
    const bool has_arbiter = dregs_link.reign != 0 && time_since(dregs_link.heard) < SILENCE;
    Seek* seek = dregs_begin_packet(SEEK, has_arbiter ? arbiter_of(dregs_link.reign) : DREGS_ADDRESS, snapshot.quantum);
    if (snapshot.reign == dregs_link.reign) memcpy(seek->held, snapshot.pieces, PIECE_SET_WORDS);
    dregs_send(seek + 1);
}

void dregs_hear_piece(const Piece* piece, const unsigned* end) {
    const unsigned quantum = piece->header.quantum.low, total = piece->total.low, index = piece->index.low;
    if (encoding || total > dregs_game.snapshot_size || total == 0 || (total & 1) != 0) return;
    if (snapshot.reign != piece->header.reign || is_after(quantum, snapshot.quantum)) {
        snapshot.stage = FILLING;
        snapshot.reign = piece->header.reign;
        snapshot.quantum = quantum;
        snapshot.words = total;
        snapshot.missing = piece_count();
        memset(snapshot.pieces, 0, PIECE_SET_WORDS);
    }
    const unsigned* words = (const unsigned*)(piece + 1);
    if (quantum != snapshot.quantum || index >= piece_count() || (*word_for(index) & bit_for(index)) != 0 ||
        end - words != words_in(index))
        return;
    memcpy(dregs_game.snapshot + index * PIECE_WORDS, words, end - words);
    *word_for(index) |= bit_for(index);
    --snapshot.missing;
    snapshot.progressed = dregs_now;
}

static void install(unsigned quantum, unsigned words) {
    dregs_log_reset(quantum);
    dregs_load_state(quantum, words);
    dregs_find_place();
    dregs_redraw = true;
    dregs_now = field_count();
    dregs_link.announced = quantum;
    dregs_link.heard = dregs_link.installed = dregs_now;
    dregs_link.stranger = dregs_now - SILENCE;
    memset(&snapshot, 0, sizeof snapshot);
    dregs_take_role(MEMBER);
}

// The Arbiter's side

static bool is_usable(void) {
    return snapshot.stage == READY && snapshot.reign == dregs_link.reign &&
           time_since(snapshot.asked) < SNAPSHOT_KEPT &&
           (is_after(snapshot.quantum, dregs_log.oldest + LOG_MARGIN) ||
            dregs_log.newest - snapshot.quantum < 2 * LOG_MARGIN);
}

void dregs_hear_seek(const Seek* seek) {
    if (dregs_link.role == SEEKER && source_of(&seek->header) < dregs_host) quiet_since = dregs_now;
    if (dregs_link.role != ARBITER || encoding) return;
    if (!is_usable()) {
        snapshot.stage = WANTED;
        return;
    }
    const bool is_same = seek->header.reign == snapshot.reign && seek->header.quantum.low == snapshot.quantum;
    for (unsigned word = 0; word < PIECE_SET_WORDS; ++word) snapshot.pieces[word] |= is_same ? ~seek->held[word] : ~0U;
    snapshot.asked = dregs_now;
    snapshot.sending = true;
}

// Ticks go out on time meanwhile, and the Arbiter may even lose its office.
static void freeze(void) {
    encoding = true;
    dregs_xdr_begin(DREGS_XDR_ENCODE, dregs_game.snapshot, dregs_game.snapshot_size);
    dregs_xdr_state();
    encoding = false;
    if (dregs_link.role != ARBITER) return;
    snapshot.stage = READY;
    snapshot.reign = dregs_link.reign;
    snapshot.quantum = dregs_quantum;
    snapshot.words = dregs_xdr.at - dregs_game.snapshot;
    snapshot.asked = dregs_now;
    snapshot.sending = true;
    memset(snapshot.pieces, ~0, PIECE_SET_WORDS);
}

void dregs_send_piece(void) {
    if (!snapshot.sending || snapshot.stage != READY || !dregs_may_send_bulk()) return;
    const unsigned count = piece_count();
    for (unsigned tried = 0; tried < count; ++tried) {
        const unsigned index = snapshot.next < count ? snapshot.next : 0, words = words_in(index);
        snapshot.next = index + 1;
        if ((*word_for(index) & bit_for(index)) == 0) continue;
        *word_for(index) -= bit_for(index);
        Piece* piece = dregs_begin_packet(PIECE, DREGS_ADDRESS, snapshot.quantum);
        piece->total.low = snapshot.words;
        piece->index.low = index;
        piece->bytes.low = 2 * words;
        memcpy(piece + 1, dregs_game.snapshot + index * PIECE_WORDS, words);
        dregs_send((unsigned*)(piece + 1) + words);
        return;
    }
    snapshot.sending = false;
}

void dregs_attend_to_transfer(void) {
    if (dregs_link.role != SEEKER) {
        if (snapshot.stage == WANTED) freeze();
    } else if (snapshot.stage == FILLING && snapshot.missing == 0) {
        dregs_link.reign = snapshot.reign;
        install(snapshot.quantum, snapshot.words);
    } else if (time_since(quiet_since) >= patience) {
        dregs_link.reign = 0;
        install(0, 0);
        dregs_begin_reign();
    }
}
