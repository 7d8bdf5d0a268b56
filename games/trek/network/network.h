// The game's packets, by the file that deals with them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SHARED_ADDRESS = 0347, LONGEST_PACKET = 400, SYSTEM_WORD = 3, SEND_INTERVAL = 12 };

// compose.c: returns the length, which is 0 when there is nothing to send
int16_t compose_packet(uint16_t packet[LONGEST_PACKET]);

// receive.c: takes any words at all
void receive_packet(const uint16_t* packet, int16_t length);

// quota.c: keeping within the 1979 program's table of 49 objects
bool shown_to_originals(void);
bool bases_shown_to_originals(void);
bool room_for_torpedo(void);
int16_t torpedo_life(void);
