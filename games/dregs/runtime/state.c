// All that is replicated: as a snapshot, and as a checksum.
#include <alto/random.h>
#include <dregs/internal.h>

enum { CHECKSUMS = 64, REPORTING_LAG = 2, GAME_STATE_PERIOD = 4, QUANTA_TO_CHECK_ALL = 32 };

DregsSite dregs_sites[DREGS_SITES + 1];
unsigned dregs_site_count, dregs_quantum;
Checked dregs_checked;

static unsigned long random_state;
static unsigned checksum;
static unsigned checksums[CHECKSUMS], checksum_count, last_checked;

// Multiply-with-carry: the carry is the high word.
unsigned dregs_random(unsigned limit) {
    if (!dregs_in_shared_code) return random_below(limit);
    random_state = (unsigned long)(unsigned)random_state * 64545U + (unsigned)(random_state >> 16);
    return (unsigned long)(unsigned)random_state * limit >> 16;
}

static void xdr_site(DregsSite* site) {
    dregs_xdr_unsigned(&site->host);
    if (site->host == 0) return;
    dregs_xdr_unsigned(&site->nonce);
    dregs_xdr_unsigned(&site->words);
    dregs_xdr_bool(&site->computer);
    dregs_xdr_int(&site->score);
    dregs_xdr_chars(site->name, DREGS_NAME_SIZE);
}

static void xdr_timers(const DregsActions* actions) {
    for (unsigned index = 0; index < actions->timer_count; ++index)
        dregs_xdr_long((long*)&actions->timers[index].elapsed);
}

static void xdr_game(void) {
    xdr_timers(&dregs_game.actions);
    if (dregs_game.actions.xdr) dregs_game.actions.xdr(dregs_game.state);
}

static void xdr_object(DregsObject* object) {
    dregs_xdr_long((long*)&object->id);  // With the owner.
    if (object->type->actions.xdr) object->type->actions.xdr(state_of(object));
}

static void decode_objects(DregsType* type, unsigned count) {
    dregs_empty_type(type);
    for (; count != 0 && dregs_xdr.at != dregs_xdr.end; --count) {
        DregsObject* object = dregs_add_object(type, dregs_xdr.at[0], dregs_xdr.at[1]);
        if (!object) return;
        xdr_object(object);
    }
}

static void xdr_type(DregsType* type) {
    unsigned count = type->count;
    xdr_timers(&type->actions);
    dregs_xdr_unsigned(&type->next_id);
    dregs_xdr_unsigned(&count);
    if (dregs_xdr.operation == DREGS_XDR_DECODE) {
        decode_objects(type, count);
    } else if (dregs_xdr.operation == DREGS_XDR_ENCODE) {
        for (DregsObject* object = type->first; object; object = object->next) {
            xdr_object(object);
            if (--count % 4 == 0) dregs_poll();
        }
    } else {
        const unsigned share = 1 + (type->most - 1) / QUANTA_TO_CHECK_ALL;
        unsigned slot = dregs_quantum % QUANTA_TO_CHECK_ALL * share;
        for (const unsigned end = slot + share; slot != end && slot < type->most; ++slot) {
            DregsObject* object = dregs_object_in(type, slot);
            if (object->id != 0) xdr_object(object);
        }
    }
}

void dregs_xdr_state(void) {
    dregs_xdr_long((long*)&random_state);
    dregs_xdr_unsigned(&checksum);
    for (unsigned place = 0; place < DREGS_SITES; ++place) xdr_site(dregs_sites + place);
    xdr_game();
    for (unsigned number = 0; number < dregs_game.type_count; ++number) xdr_type(dregs_game.types[number]);
}

static void record_checksum(void) {
    last_checked = dregs_quantum;
    checksums[dregs_quantum % CHECKSUMS] = checksum;
    if (checksum_count < CHECKSUMS) ++checksum_count;
    const unsigned quantum = checksum_count > REPORTING_LAG ? dregs_quantum - REPORTING_LAG : dregs_quantum;
    dregs_hold_report = true;
    dregs_checked = (Checked){quantum, checksums[quantum % CHECKSUMS]};
    dregs_hold_report = false;
}

void dregs_load_state(unsigned quantum, unsigned words) {
    memset(dregs_sites, 0, sizeof dregs_sites);
    dregs_xdr_begin(DREGS_XDR_DECODE, dregs_game.snapshot, words);
    dregs_xdr_state();
    if (words == 0) random_state = 0x10000 + random_word();
    dregs_site_count = 0;
    for (DregsSite* site = dregs_sites; site != dregs_sites + DREGS_SITES; ++site) {
        site->name[DREGS_NAME_SIZE - 1] = 0;
        if (site->host != 0) ++dregs_site_count;
    }
    dregs_quantum = quantum;
    checksum_count = 0;
    record_checksum();
}

// An Alto has no time to sum everything in every quantum. Each adds a different share to a running checksum, which
// stays wrong once it has gone wrong.
void dregs_check_state(void) {
    dregs_xdr.operation = DREGS_XDR_CHECKSUM;
    dregs_xdr.checksum = checksum + (unsigned)random_state;
    dregs_xdr.phase = (dregs_quantum / GAME_STATE_PERIOD + dregs_quantum / QUANTA_TO_CHECK_ALL) % 8;
    xdr_site(dregs_sites + dregs_quantum % DREGS_SITES);
    if (dregs_quantum % GAME_STATE_PERIOD == 0) xdr_game();
    for (unsigned number = 0; number < dregs_game.type_count; ++number) xdr_type(dregs_game.types[number]);
    checksum = dregs_xdr.checksum;
    record_checksum();
}

const unsigned* dregs_checksum_at(unsigned quantum) {
    return last_checked - quantum < checksum_count ? checksums + quantum % CHECKSUMS : NULL;
}
