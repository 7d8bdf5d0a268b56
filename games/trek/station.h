// This machine's place on the cable.
#pragma once

#include <alto/ethernet.h>

#include "network/network.h"

enum { INPUT_PACKETS = 3, STATION_WORDS = ETHER_MEMORY(LONGEST_PACKET, INPUT_PACKETS, 1) };

// The boot file has the microcode here. Once that is in the control RAM, the memory is free for packets.
extern unsigned microcode_then_packets[STATION_WORDS];

void open_station(void);
void take_packets(void);
void send_if_due(void);
