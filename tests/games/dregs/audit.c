// Added to a game under test. After every quantum it sums all the replicated memory, word by word, with no help from
// the runtime's checksums or XDR.
#include <dregs/internal.h>

enum { AUDIT_ENTRIES = 128 };

struct {
    unsigned quantum, sum, sum_of_sums;
} audit_ring[AUDIT_ENTRIES];
volatile unsigned audit_count;

static unsigned audit_sum, audit_sum_of_sums;

static void audit_words(const void* from, unsigned count) {
    unsigned sum = audit_sum, sum_of_sums = audit_sum_of_sums;
    for (const unsigned* word = from; count != 0; --count) sum_of_sums += sum += *word++;
    audit_sum = sum;
    audit_sum_of_sums = sum_of_sums;
}

static void audit(void) {
    audit_sum = audit_sum_of_sums = 0;
    for (unsigned place = 0; place < DREGS_SITES; ++place) {
        if (dregs_sites[place].host != 0) audit_words(dregs_sites + place, sizeof(DregsSite));
    }
    audit_words(dregs_game.state, sizeof *Game_Ptr);
    for (unsigned number = 0; number < dregs_game.type_count; ++number) {
        const DregsType* type = dregs_game.types[number];
        for (const void* object = dregs_first(type); object; object = dregs_next(object)) {
            audit_words(&dregs_header(object)->id, 2);
            audit_words(object, type->size);
        }
    }
    const unsigned index = audit_count % AUDIT_ENTRIES;
    audit_ring[index].quantum = dregs_quantum;
    audit_ring[index].sum = audit_sum;
    audit_ring[index].sum_of_sums = audit_sum_of_sums;
    ++audit_count;
}
