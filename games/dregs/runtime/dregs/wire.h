// The packets, as they lie in memory. docs/dregs.md has them in XDR's own language.
#pragma once

#include <dregs/dregs.h>

enum { DREGS_ADDRESS = 0377, DREGS_PACKET_TYPE = 042122, DREGS_VERSION = 1, LONGEST_PACKET = 256 };

// An XDR unsigned int whose value has 16 bits. One of 32 bits is an unsigned long.
typedef struct {
    unsigned high, low;
} Unit;

typedef enum { TICK = 1, REPAIR, REPORT, CLAIM, ANSWER, SEEK, PIECE, ENTER } PacketKind;

// One Arbiter's term of office: its host in the high word, and a random number.
typedef unsigned long Reign;
static inline unsigned arbiter_of(Reign reign) { return reign >> 16; }

typedef struct {
    unsigned addresses, type;
    Unit version, kind;
    unsigned long signature;
    Reign reign;
    Unit quantum;
} Header;

static inline unsigned source_of(const Header* header) { return header->addresses & 0377; }

// The header's quantum is the last of these. Each is its length in bytes, and then batches.
typedef struct {
    Unit count;
    unsigned words[1];
} Quanta;

typedef struct {
    Header header;
    Reign parent;  // Whose quanta come before `start`.
    Unit start;
    Unit oldest;             // That the Arbiter could still repair.
    Unit live;               // Sites heard lately.
    unsigned long diverged;  // A bit for each site.
    Quanta quanta;
} Tick;

typedef struct {
    Header header;
    Quanta quanta;
} Repair;

// In this and the next two, the header's quantum is the newest that the sender holds.
typedef struct {
    Header header;
    Unit site, nonce;
    Unit checked, checksum;
    Unit behind;         // It needs a repair.
    Unit offset, bytes;  // Where the events that follow lie among all that the site has made, in words; their length.
} Report;

typedef struct {
    Header header;
    Unit source;  // The host that is to send the quanta that the claimant lacks, or 0.
} Claim;

typedef struct {
    Header header;
    Unit nonce;
    char name[DREGS_NAME_SIZE];
} Enter;

enum { PIECE_WORDS = 224, PIECE_SET_WORDS = 8 };

// In these two, the header's quantum is the snapshot's.
typedef struct {
    Header header;
    unsigned held[PIECE_SET_WORDS];  // A bit for each piece.
} Seek;

typedef struct {
    Header header;
    Unit total, index, bytes;  // The words of the whole snapshot; which piece follows; its length.
} Piece;

// One site's events in one quantum.
typedef struct {
    unsigned site, words;
} Batch;

// Units of XDR follow, without any final zeros.
typedef struct {
    unsigned code;  // The kind, an object type or THE_GAME, and the number of units: 4, 4 and 8 bits.
    unsigned value;
} Event;

typedef enum { ON_KEY = 1, ON_MOUSE, ON_CREATE, ON_DESTROY, ON_CALL, ON_PILOT, ON_ENTER, ON_LEAVE } EventKind;
enum { THE_GAME = 15, KEY_IS_DOWN = 0x8000, LONGEST_QUANTUM = 220, LONGEST_REPORT = 190 };

static inline unsigned event_code(EventKind kind, unsigned type) { return kind << 12 | type << 8; }
static inline unsigned event_words(const Event* event) { return 2 * (event->code & 0xFF); }
