// What ethernet.c shares with its handler, in ethernet_interrupt.asm.
#pragma once

typedef struct Slot {
    struct Slot* next;
    unsigned* volatile words;  // Of a Packet.
} Slot;

void __ether_interrupt(void);
void __ether_begin_output(const unsigned* words, int length);
extern unsigned *__ether_filling, *__ether_spare;
extern Slot* volatile __ether_input_tail, * volatile __ether_input_held;
extern Slot* volatile __ether_output_head, * volatile __ether_output_tail;
extern volatile int __ether_room, __ether_favoured_index;
extern volatile unsigned __ether_address_mask, __ether_favoured_value;

extern unsigned __ether_addresses[];
