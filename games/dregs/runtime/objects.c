// Natives and clones are kept alike. Which slot an object gets, and so its id, follows from replicated state alone.
#include <dregs/internal.h>

enum { FIRST_ID = 0x100 };  // An id is a slot, under a count of the times that the pool has been gone round.

bool dregs_any_new, dregs_any_dead, dregs_in_shared_code;
unsigned dregs_actor;

DregsObject* dregs_object_in(const DregsType* type, unsigned slot) {
    return (DregsObject*)((unsigned*)type->pool + slot * (sizeof(DregsObject) + type->size));
}

void dregs_empty_type(DregsType* type) {
    memset(type->pool, 0, type->most * (sizeof(DregsObject) + type->size));
    memset(type->owned, 0, sizeof type->owned);
    type->first = type->last = type->uninitialized = NULL;
    type->count = type->unswept = 0;
}

DregsObject* dregs_add_object(DregsType* type, unsigned id, unsigned owner) {
    const unsigned slot = id & 0xFF;
    DregsObject* object = dregs_object_in(type, slot);
    if (id < FIRST_ID || slot >= type->most || owner > DREGS_NOBODY || object->id != 0) return NULL;
    object->next = NULL;
    object->next_owned = type->owned[owner];
    object->type = type;
    object->id = id;
    object->owner = owner;
    object->dead = false;
    object->awaited = dregs_outbox.base;
    type->owned[owner] = object;
    *(type->first ? &type->last->next : &type->first) = object;
    type->last = object;
    ++type->count;
    return object;
}

DregsObject* dregs_new_object(DregsType* type) {
    if (type->count == type->most) return NULL;
    const unsigned owner = dregs_actor < DREGS_SITES && dregs_sites[dregs_actor].host != 0 ? dregs_actor : DREGS_NOBODY;
    DregsObject* object;
    do {
        const unsigned id = type->next_id;
        type->next_id = ((id & 0xFF) + 1 < type->most ? id : id | 0xFF) + 1;
        object = dregs_add_object(type, id, owner);
    } while (!object);
    if (type->initialize && !type->uninitialized) {
        type->uninitialized = object;
        dregs_any_new = true;
    }
    return object;
}

void* dregs_create(DregsType* type, const void* state) {
    DregsObject* object = dregs_new_object(type);
    if (!object) return NULL;
    return state ? memcpy(state_of(object), state, type->size) : memset(state_of(object), 0, type->size);
}

void dregs_destroy(void* state) {
    if (!state) return;
    DregsObject* object = dregs_header(state);
    if (!dregs_in_shared_code) {
        dregs_post(ON_DESTROY, object->type->number, object->id);
    } else if (!object->dead) {
        object->dead = dregs_any_dead = true;
        ++object->type->unswept;
    }
}

static inline void* first_living(const DregsObject* object) {
    while (object && object->dead) object = object->next;
    return object ? state_of(object) : NULL;
}

void* dregs_first(const DregsType* type) { return first_living(type->first); }

void* dregs_next(const void* object) { return first_living(dregs_header(object)->next); }

void* dregs_owned(const DregsType* type, unsigned site) {
    const DregsObject* object = site <= DREGS_NOBODY ? type->owned[site] : NULL;
    while (object && object->dead) object = object->next_owned;
    return object ? state_of(object) : NULL;
}

void* dregs_find(const DregsType* type, unsigned id) {
    const DregsObject* object = dregs_object_in(type, id & 0xFF);
    return id >= FIRST_ID && (id & 0xFF) < type->most && object->id == id && !object->dead ? state_of(object) : NULL;
}

void dregs_initialize_objects(void) {
    while (dregs_any_new) {
        dregs_any_new = false;
        for (unsigned number = 0; number < dregs_game.type_count; ++number) {
            DregsType* type = dregs_game.types[number];
            for (DregsObject* object; (object = type->uninitialized) != NULL;) {
                type->uninitialized = object->next;
                dregs_actor = object->owner;
                type->initialize(state_of(object));
            }
        }
    }
}

static void remove_object(DregsType* type, DregsObject* object, DregsObject* before) {
    *(before ? &before->next : &type->first) = object->next;
    if (type->last == object) type->last = before;
    DregsObject** link = type->owned + object->owner;
    while (*link != object) link = &(*link)->next_owned;
    *link = object->next_owned;
    object->id = 0;
    --type->count;
    --type->unswept;
}

static void sweep(DregsType* type) {
    DregsObject* before = NULL;
    for (DregsObject* object = type->first; object; object = object->next) {
        if (!object->dead) {
            before = object;
            continue;
        }
        if (type->terminate) {
            dregs_actor = object->owner;
            type->terminate(state_of(object));
            dregs_initialize_objects();
        }
        remove_object(type, object, before);
        if (type->unswept == 0) return;
    }
}

// TERMINATE may destroy objects of any type.
void dregs_sweep_objects(void) {
    while (dregs_any_dead) {
        dregs_any_dead = false;
        for (unsigned number = 0; number < dregs_game.type_count; ++number) {
            DregsType* type = dregs_game.types[number];
            while (type->unswept != 0) sweep(type);
        }
    }
}
