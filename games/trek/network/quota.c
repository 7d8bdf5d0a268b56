// The 1979 program holds 49 objects, and crashes soon after it is sent more. While one is heard, our machines share
// what it does not need itself. Each works out its own share from the census, so nothing has to be agreed.
#include "network/network.h"
#include "rules/rules.h"

enum { TABLE_SIZE = 49, ITS_OWN = 20 + 6, OUR_BASES = 6, OUR_SHIPS = 8, ANOTHER_ORIGINAL = 6, SHORT_LIFE = 20 };

// The original marks its discarded objects with this owner.
enum { RESERVED_HOST = 1 };

bool shown_to_originals(void) { return world.census.rank_here < OUR_SHIPS && world.host != RESERVED_HOST; }

// Such a machine shows one base in each system.
bool bases_shown_to_originals(void) { return world.census.rank < OUR_BASES; }

static bool rationed(void) { return world.census.originals_here != 0 && shown_to_originals(); }

int16_t torpedo_life(void) { return rationed() ? SHORT_LIFE : TORPEDO_LIFE; }

bool room_for_torpedo(void) {
    if (!rationed()) return true;
    const Census* census = &world.census;
    const int16_t ships = least(census->ships[world.system] - census->originals_here + 1, OUR_SHIPS);
    const int16_t room = TABLE_SIZE - ITS_OWN - OUR_BASES - ships - (census->originals_here - 1) * ANOTHER_ORIGINAL;
    int16_t flying = 0;
    EACH_TORPEDO(torpedo) flying += torpedo->owner == world.host;
    return flying < room / ships;
}
