/* Broadcasts twice a second. When it has heard OTHERS machines say that they have heard as many, it reports how many
   of its own packets came back. */
#include "station.h"

static unsigned heard[256];
static unsigned content[256];

int main(void) {
    unsigned others = 0, contented = 0, echoes = 0;
    listen_as(0);
    for (unsigned farewells = 0; farewells < 4; farewells += contented == OTHERS) {
        out[1] = others;
        send(0, 2);
        for (unsigned deadline = CLOCK + 12 + self % 3; receive(deadline);) {
            unsigned source = in[0] & 0377;
            if (source == self) {
                ++echoes;
            } else {
                if (!heard[source]++) ++others;
                if (in[1] == OTHERS && !content[source]++) ++contented;
            }
        }
    }
    report(echoes);
}
