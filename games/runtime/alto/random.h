// Random numbers, with a period of about 2^31. Unless it is seeded, the sequence comes from the machine's Ethernet
// address and the parameter block's seed or, if that is 0, the clock. So machines that boot alike still differ.
#pragma once

void random_seed(unsigned long seed);  // The same seed gives the same sequence on every machine.
unsigned random_word(void);
unsigned random_below(unsigned limit);  // From 0 to limit - 1.
int random_between(int low, int high);  // With both ends.
