// The Game Manager. In each quantum: the events, UPDATE and the timers, which are shared; then CONTACT and AUTOPILOT
// for the natives; then DISPLAY.
#include <dregs/internal.h>

enum { POLL_PERIOD = 20 };  // In objects.

DregsInput dregs_input;

static void obey(const DregsType* type, DregsAction action, unsigned site) {
    dregs_actor = site;
    if (!type) action(dregs_game.state);
    for (DregsObject* object = type ? type->owned[site] : NULL; object; object = object->next_owned) {
        dregs_actor = site;
        if (!object->dead) action(state_of(object));
    }
    settle_objects();
}

static void on_input(EventKind kind, unsigned value, unsigned site) {
    dregs_input.i_kind = kind == ON_KEY ? DREGS_KEY : DREGS_MOUSE_MOVED;
    dregs_input.i_char = value & 0xFF;
    dregs_input.i_key = value >> 8 & 0x7F;
    dregs_input.i_down = (value & KEY_IS_DOWN) != 0;
    dregs_input.i_x = dregs_input.i_y = 0;
    if (dregs_xdr.at != dregs_xdr.end) {
        dregs_xdr_int(&dregs_input.i_x);
        dregs_xdr_int(&dregs_input.i_y);
    }
    const Match* match = dregs_match_input(kind, dregs_input.i_key, dregs_input.i_char);
    for (; match->action; ++match) obey(match->type, match->action, site);
}

static void on_create(DregsType* type) {
    DregsObject* object = dregs_new_object(type);
    if (object && type->actions.xdr) type->actions.xdr(state_of(object));
}

static void on_call(const DregsActions* actions, void* state) {
    unsigned procedure;
    dregs_xdr_unsigned(&procedure);
    if (procedure < actions->procedure_count) actions->procedures[procedure](state);
}

// TERMINATE can still read the site's name and score.
static void on_leave(unsigned place) {
    DregsSite* site = dregs_sites + place;
    if (site->host == 0) return;
    site->host = 0;
    --dregs_site_count;
    for (unsigned number = 0; number < dregs_game.type_count; ++number) {
        for (DregsObject* object = dregs_game.types[number]->owned[place]; object; object = object->next_owned)
            dregs_destroy(state_of(object));
    }
    settle_objects();
    memset(site, 0, sizeof *site);
    if (place == dregs_me) dregs_find_place();
}

static void on_enter(unsigned place, unsigned nonce) {
    unsigned host;
    dregs_xdr_unsigned(&host);
    DregsSite* site = dregs_sites + place;
    if (host == 0 || site->host != 0) return;
    memset(site, 0, sizeof *site);
    site->host = host;
    site->nonce = nonce;
    dregs_xdr_chars(site->name, DREGS_NAME_SIZE - 1);
    ++dregs_site_count;
    if (host == dregs_host) dregs_find_place();
}

// An event for an object that has gone meanwhile is dropped.
static void on_object_event(EventKind kind, unsigned number, unsigned id) {
    if (number == THE_GAME && kind == ON_CALL) on_call(&dregs_game.actions, dregs_game.state);
    if (number >= dregs_game.type_count) return;
    DregsType* type = dregs_game.types[number];
    void* state = dregs_find(type, id);
    if (kind == ON_CREATE) on_create(type);
    if (kind == ON_DESTROY) dregs_destroy(state);
    if (kind == ON_CALL && state) on_call(&type->actions, state);
}

static void run_event(const Event* event, unsigned place) {
    const EventKind kind = event->code >> 12;
    dregs_actor = place;
    if (kind == ON_ENTER) {
        on_enter(place, event->value);
    } else if (dregs_sites[place].host == 0) {
        return;
    } else if (kind <= ON_MOUSE) {
        on_input(kind, event->value, place);
    } else if (kind == ON_PILOT) {
        dregs_sites[place].computer = event->value != 0;
    } else if (kind == ON_LEAVE) {
        on_leave(place);
    } else {
        on_object_event(kind, event->code >> 8 & 15, event->value);
    }
    settle_objects();
}

static void run_events(void) {
    const Unit* bytes = dregs_log_entry(dregs_quantum);
    unsigned* at = (unsigned*)(bytes + 1);
    for (const unsigned* end = at + (bytes->low >> 1); at != end;) {
        const Batch batch = *(Batch*)at;
        at += sizeof(Batch);
        if (batch.site >= DREGS_SITES || batch.words > (unsigned)(end - at) || (batch.words & 1) != 0) return;
        if (dregs_sites[batch.site].host != 0) dregs_sites[batch.site].words += batch.words;
        for (const unsigned* batch_end = at + batch.words; at != batch_end;) {
            const Event* event = (Event*)at;
            const unsigned words = event_words(event);
            at += sizeof(Event);
            if (words > (unsigned)(batch_end - at)) return;
            dregs_xdr_begin(DREGS_XDR_DECODE, at, words);
            at += words;
            run_event(event, batch.site);
        }
    }
}

static void run_for_game(DregsAction action) {
    dregs_actor = DREGS_NOBODY;
    action(dregs_game.state);
    settle_objects();
}

// Objects that are made meanwhile have their turn too.
static void run_for_objects(const DregsType* type, DregsAction action) {
    unsigned until_poll = POLL_PERIOD;
    for (DregsObject* object = type->first; object; object = object->next) {
        if (object->dead) continue;
        dregs_actor = object->owner;
        action(state_of(object));
        if (dregs_any_new) dregs_initialize_objects();
        if (--until_poll == 0) {
            until_poll = POLL_PERIOD;
            dregs_poll();
        }
    }
    settle_objects();
}

// For the game itself if there is no type.
static inline void run_for_all(const DregsType* type, DregsAction action) {
    if (!action) return;
    if (!type) {
        run_for_game(action);
    } else if (type->first) {
        run_for_objects(type, action);
    }
}

static void run_timers(const DregsType* type, const DregsActions* actions) {
    DregsTimer* timer = actions->timers;
    for (unsigned left = actions->timer_count; left != 0; --left, ++timer) {
        if (++timer->elapsed < timer->period) continue;
        timer->elapsed = 0;
        run_for_all(type, timer->action);
    }
}

void dregs_run_quantum(void) {
    DregsType* const* types = dregs_game.types;
    const unsigned count = dregs_game.type_count;
    ++dregs_quantum;
    dregs_in_shared_code = true;
    run_events();
    dregs_log.done = dregs_quantum;
    run_for_all(NULL, dregs_game.actions.update);
    for (unsigned number = 0; number < count; ++number) run_for_all(types[number], types[number]->actions.update);
    for (unsigned number = 0; number < count; ++number) {
        if (types[number]->actions.timer_count != 0) run_timers(types[number], &types[number]->actions);
    }
    run_timers(NULL, &dregs_game.actions);
    dregs_in_shared_code = false;
    dregs_check_state();
}

// A contact is reported once: until its event has come back, the object would only find the same again.
static void find_contacts(const DregsType* type, unsigned owner) {
    for (DregsObject* object = type->owned[owner]; object; object = object->next_owned) {
        if (is_awaited(object->awaited)) continue;
        const unsigned before = dregs_outbox.length;
        type->contact(state_of(object));
        object->awaited = dregs_outbox.base + (dregs_outbox.length == before ? 0 : dregs_outbox.length);
    }
}

// Objects with no owner are native to the Arbiter's site.
void dregs_run_natives(void) {
    if (dregs_me == DREGS_NOBODY) return;
    dregs_actor = dregs_me;
    const bool piloting = dregs_computer_plays && dregs_log.newest - dregs_log.done <= 1 && dregs_outbox_has_room();
    if (piloting && dregs_game.actions.autopilot) dregs_game.actions.autopilot(dregs_game.state);
    for (unsigned number = 0; number < dregs_game.type_count; ++number) {
        const DregsType* type = dregs_game.types[number];
        if (type->contact) find_contacts(type, dregs_me);
        if (type->contact && dregs_link.role == ARBITER) find_contacts(type, DREGS_NOBODY);
        if (!piloting || !type->actions.autopilot) continue;
        for (DregsObject* object = type->owned[dregs_me]; object; object = object->next_owned)
            type->actions.autopilot(state_of(object));
    }
}

void dregs_display(void) {
    dregs_begin_picture();
    run_for_all(NULL, dregs_game.actions.display);
    for (unsigned number = 0; number < dregs_game.type_count; ++number)
        run_for_all(dregs_game.types[number], dregs_game.types[number]->actions.display);
    dregs_end_picture();
    dregs_redraw = false;
}
