/* Sends COUNT numbered packets of WORDS words, as fast as the microcode will. */
#include "station.h"

int main(void) {
    listen_as(0);
    for (out[1] = 0; out[1] < COUNT; ++out[1]) send(0300, WORDS);
    report(COUNT);
}
