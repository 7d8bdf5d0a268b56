/* Sends back each packet for an address that is not its own, with every word after the first inverted. */
#include "station.h"

int main(void) {
    listen_as(MIRROR);
    for (;;) {
        unsigned words = receive(CLOCK + 1000);
        if (words == 0 || in[0] >> 8 != MIRROR) continue;
        for (unsigned at = 1; at < words; ++at) out[at] = ~in[at];
        send(in[0] & 0377, words);
    }
}
