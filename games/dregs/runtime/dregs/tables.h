// What the GDL compiler generates, and the calls that only generated code makes. Any function in a table may be NULL.
//
// Nothing that game code can call leads to a call through a pointer, which the linker would take for recursion. So the
// generated procedures do their own encoding:
//
//     struct Ball* Ball_Create(const struct Ball* state) {
//         if (dregs_in_shared_code) return dregs_create(&Ball_type, state);
//         dregs_begin_create(&Ball_type); xdr_Ball((struct Ball*)state); dregs_end_event();
//         return NULL;
//     }
//     void Ball_Hit(struct Ball* ball, int force) {
//         if (dregs_in_shared_code) { body(ball, force); return; }
//         dregs_begin_call(ball, 0); dregs_xdr_int(&force); dregs_end_event();
//     }
//     static void receive_Ball_Hit(void* ball) { int force; dregs_xdr_int(&force); body(ball, force); }
#pragma once

#include <dregs/dregs.h>
#include <dregs/xdr.h>

// Its argument is the object's state, or the game's.
typedef void (*DregsAction)(void* state);

enum { DREGS_ON_CHARACTERS, DREGS_ON_KEYS, DREGS_ON_MOUSE };

// Every rule that matches runs, in order, up to 32. Characters match when typed, and keys going down and up.
typedef struct {
    int on;
    int low, high;  // With both ends. 0 for the mouse.
    DregsAction action;
} DregsInputRule;

// Timers count from the game's first quantum, so all objects of a type are due together.
typedef struct {
    unsigned long period;  // In quanta, from 1.
    DregsAction action;
    unsigned long elapsed;  // The runtime's.
} DregsTimer;

// The events of an object type, or of the game itself.
typedef struct {
    DregsAction xdr;
    DregsAction update;            // The game's comes before the objects',
    DregsAction display;           // and so does this. Types follow in their order.
    DregsAction autopilot;         // In each quantum that the computer plays, for the game and for native objects.
    const DregsInputRule* inputs;  // An object hears its owner's input, and the game everyone's.
    unsigned input_count;
    const DregsAction* procedures;  // Up to 255, which decode their arguments and run a REPLICATED body.
    unsigned procedure_count;
    DregsTimer* timers;
    unsigned timer_count;
} DregsActions;

typedef struct DregsType {
    DregsActions actions;
    DregsAction initialize, terminate, contact;
    unsigned size;  // Of the state.
    unsigned most;  // From 1 to DREGS_MOST_OBJECTS.
    void* pool;     // `most` of struct { DregsObject header; struct X state; }, zeroed.

    // The runtime's.
    unsigned number, count, next_id, unswept;
    DregsObject *first, *last, *uninitialized, *owned[DREGS_SITES + 1];
} DregsType;

enum {
    DREGS_MOST_TYPES = 15,
    DREGS_MOST_OBJECTS = 255,
    DREGS_MOST_RATE = 30,
    DREGS_LONGEST_EVENT = 180,  // Words of XDR in a state that local code creates, or in arguments, less final zeros.
    DREGS_LARGEST_SNAPSHOT = 24000
};

// The words of `snapshot` are this, plus the XDR of the game's state, plus 2 for each timer, plus for each type
// 4 + most * (2 + the XDR of its state).
enum { DREGS_SNAPSHOT_BASE = 8 + DREGS_SITES * (10 + DREGS_NAME_SIZE) };

typedef struct {
    const char* name;
    unsigned long signature;  // A hash of the source's tokens. Only sites with the same one play together.
    unsigned rate;            // Quanta a second.
    unsigned players;         // Up to DREGS_SITES. Further sites watch.
    void (*startup)(void);
    DregsActions actions;
    void* state;  // Zeroed, or NULL.
    unsigned state_size;
    DregsType* const* types;
    unsigned type_count;
    unsigned* snapshot;
    unsigned snapshot_size;
} DregsGame;

int dregs_main(const DregsGame* game);  // All that `main` does.

extern DregsInput dregs_input;  // Every X_Input.

// For shared code. With no state, it is all zeros. Returns NULL if the type has its most objects already.
void* dregs_create(DregsType* type, const void* state);

// For local code. Between a begin and the end, the XDR stream encodes into the event.
void dregs_begin_create(const DregsType* type);
void dregs_begin_call(const void* object, unsigned procedure);  // With NULL for one of the game's own.
void dregs_end_event(void);

// Living objects, or NULL: X_First(), X_Owned(site), which is that site's newest, and X_Find(id).
void* dregs_first(const DregsType* type);
void* dregs_owned(const DregsType* type, unsigned site);
void* dregs_find(const DregsType* type, unsigned id);
