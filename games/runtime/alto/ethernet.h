// Datagrams on the 3 Mbps Ethernet, queued both ways and moved by interrupts. A machine never hears its own packets.
#pragma once

#include <stdbool.h>

// Word 0 has the destination in its high byte and the source in its low byte, and word 1 is a type.
typedef struct {
    int length;  // In words, those two included: at least 2.
    unsigned words[];
} Packet;

enum { ETHER_BROADCAST = 0, ETHER_ADDRESS_LIMIT = 16 };

unsigned ether_host(void);  // The address that is wired into this machine.
static inline unsigned ether_header(unsigned destination) { return destination << 8 | ether_host(); }

// Call one of these, once. The driver then hears broadcasts and ether_host(). The first has room for 8 packets in and
// 4 out, of up to 128 words. The second takes a static array of ETHER_MEMORY(longest, inputs, outputs) words.
void ether_start(void);
void ether_start_with(unsigned* memory, int longest, int inputs, int outputs);
#define ETHER_MEMORY(longest, inputs, outputs) (((longest) + 4) * ((inputs) + (outputs) + 5))

// Any addresses from 1 to 255 can be heard, up to ETHER_ADDRESS_LIMIT at once; past that, ether_listen returns false.
// With just one, the microcode drops other packets for nothing. With more, each packet on the cable costs an interrupt.
bool ether_listen(unsigned address);
void ether_ignore(unsigned address);
void ether_listen_to_all(bool all);

// For a cable that carries more than the program can read. From now on, a packet that does not have `value` in word
// `index` uses up one of ether_ration, and is dropped if that is 0. The program tops it up as it sees fit.
void ether_favour(int index, unsigned value);
extern volatile unsigned ether_ration;

// The oldest packet that has come, or NULL. It is the program's until the next call.
Packet* ether_receive(void);

// Copies a whole packet into the queue. Returns false, and sends nothing, if the queue is full or the length is not
// from 2 to the longest.
bool ether_send(const unsigned* words, int length);
bool ether_sending(void);  // Whether any packet has still to go.

typedef struct {
    unsigned received, sent;
    unsigned dropped;  // The input queue was full.
    unsigned damaged;  // Fragments of collisions, bad checksums, packets too long, and sends that had to start again.
} EtherCounts;
extern volatile EtherCounts ether_counts;
