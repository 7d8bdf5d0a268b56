// All that is replicated: as a snapshot, and as a checksum.
#include <alto/random.h>
#include <dregs/internal.h>

enum { CHECKSUMS = 64, REPORTING_LAG = 2, QUANTA_TO_CHECK_ALL = 32 };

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
        return;
    }
    for (DregsObject* object = type->first; object; object = object->next) {
        xdr_object(object);
        if (--count % 4 == 0) dregs_poll();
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

// Every kind of site lays its state out in the same words, so a checksum needs no XDR.
static void add_to_checksum(const void* words, unsigned count) {
    unsigned sum = checksum;
    for (const unsigned* word = words; count != 0; --count) sum = (sum << 1 | sum >> 15) + *word++;
    checksum = sum;
}

typedef struct {
    unsigned first, count;
} Share;

// This quantum's part of so many things.
static inline Share share_of(unsigned things) {
    const unsigned count = (things + QUANTA_TO_CHECK_ALL - 1) / QUANTA_TO_CHECK_ALL;
    const unsigned first = dregs_quantum % QUANTA_TO_CHECK_ALL * count;
    return (Share){first, first >= things ? 0 : things - first < count ? things - first : count};
}

static inline void check_timers(const DregsActions* actions) {
    if (dregs_quantum % QUANTA_TO_CHECK_ALL != 0) return;
    for (unsigned index = 0; index < actions->timer_count; ++index) add_to_checksum(&actions->timers[index].elapsed, 2);
}

static void check_type(const DregsType* type) {
    checksum += type->next_id + type->count;
    check_timers(&type->actions);
    for (Share slots = share_of(type->most); slots.count != 0; --slots.count) {
        const DregsObject* object = dregs_object_in(type, slots.first++);
        if (object->id == 0) continue;
        checksum += object->id + object->owner;
        add_to_checksum(state_of(object), type->size);
    }
}

// An Alto has no time to sum everything in every quantum. Each adds a different share to a running checksum, which
// stays wrong once it has gone wrong.
void dregs_check_state(void) {
    checksum += (unsigned)random_state;
    const DregsSite* site = dregs_sites + dregs_quantum % DREGS_SITES;
    if (site->host != 0) add_to_checksum(site, sizeof *site - DREGS_NAME_SIZE);
    const Share words = share_of(dregs_game.state_size);
    add_to_checksum((unsigned*)dregs_game.state + words.first, words.count);
    check_timers(&dregs_game.actions);
    for (unsigned number = 0; number < dregs_game.type_count; ++number) check_type(dregs_game.types[number]);
    record_checksum();
}

const unsigned* dregs_checksum_at(unsigned quantum) {
    return last_checked - quantum < checksum_count ? checksums + quantum % CHECKSUMS : NULL;
}
