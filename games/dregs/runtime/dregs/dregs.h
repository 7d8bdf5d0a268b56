// What a game sees of DREGS. Its code is of two kinds:
//
// - Shared code (INITIALIZE, TERMINATE, UPDATE, INPUT, REPLICATED, TIMER) runs at every site in the same order. It
//   alone may change replicated state, and what it changes must depend on nothing else.
// - Local code (STARTUP, CONTACT, AUTOPILOT, DISPLAY) runs at one site. When it creates or destroys an object, or calls
//   a replicated procedure, that is sent to the Arbiter, and happens everywhere in a later quantum.
#pragma once

#include <alto/input.h>
#include <dregs/output.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

// Sites

enum { DREGS_SITES = 32, DREGS_NOBODY = DREGS_SITES, DREGS_NAME_SIZE = 16 };

typedef struct {
    unsigned host;   // Its Ethernet address, or 0 if the place is empty.
    unsigned nonce;  // Tells one run of the program from another.
    unsigned words;  // Of its events so far.
    bool computer;   // Its autopilot is playing.
    int score;       // For shared code to change. The Output Manager shows it.
    char name[DREGS_NAME_SIZE];
} DregsSite;

// Replicated. The place DREGS_NOBODY is always empty.
extern DregsSite dregs_sites[DREGS_SITES + 1];
extern unsigned dregs_site_count;
extern unsigned dregs_quantum;  // The one being run, or last run. It wraps, so compare by subtracting.

// In shared code, the owner of the object or the sender of the event, and the owner of whatever it creates. It is
// DREGS_NOBODY in the game's own UPDATE and TIMERs. Shared code may set it.
extern unsigned dregs_actor;

// Local.
extern unsigned dregs_me;  // This site's place, or DREGS_NOBODY while it only watches.
extern bool dregs_in_shared_code;

// Objects, which are known by the address of their state. The compiler makes X_Create, X_First and X_Owned.

typedef struct DregsObject {
    struct DregsObject* next;        // Of its type, oldest first.
    struct DregsObject* next_owned;  // Of its type and owner, newest first.
    struct DregsType* type;
    unsigned id;
    unsigned owner;
    unsigned dead;
    unsigned awaited;  // Local: CONTACT rests until the owner's events have got this far.
} DregsObject;

static inline DregsObject* dregs_header(const void* object) { return (DregsObject*)object - 1; }
static inline unsigned dregs_owner(const void* object) { return dregs_header(object)->owner; }
static inline bool dregs_is_native(const void* object) { return dregs_owner(object) == dregs_me; }

// The same at every site, and never 0. Keep this in a STATE in place of a pointer.
static inline unsigned dregs_id(const void* object) { return dregs_header(object)->id; }

// From 0 up to the most objects of its type, for indexing arrays of local things, such as where it was last drawn.
static inline unsigned dregs_slot(const void* object) { return dregs_id(object) & 0xFF; }

// The next living object of the same type, or NULL. Creating and destroying during a walk are safe.
void* dregs_next(const void* object);

// It gets no more events but TERMINATE, which runs when the current event is over, as INITIALIZE does.
void dregs_destroy(void* object);

// Input

enum { DREGS_KEY = 1, DREGS_MOUSE_MOVED };

// X_Input. A key or button makes one event going down and one going up.
typedef struct {
    int i_kind;
    char i_char;  // What the key types. 0 for a release, or a key with none.
    Key i_key;    // KEY_LIMIT if there is only a character.
    bool i_down;
    int i_x, i_y;  // The mouse, in the arena's pixels if there is one. Set for its buttons and its movement.
} DregsInput;

// For AUTOPILOT: these go the way of a person's input.
void dregs_type(char character);
void dregs_hold(Key key, bool down);  // Sends nothing if the key is already so.
void dregs_point(int x, int y);

// If STARTUP sets this, it sees a person's keys first. Those for which it returns true go no further.
extern bool (*dregs_local_key)(const KeyEvent* event);

// From 0 to limit - 1. Shared code draws from a replicated sequence, and local code from the site's own.
unsigned dregs_random(unsigned limit);
#define rand() ((int)dregs_random(RAND_MAX + 1U))

// Leaves the game: the site's objects get TERMINATE, and the program ends. In shared code it is dregs_actor's site that
// leaves, or every site if that is DREGS_NOBODY.
void dregs_quit(void);
