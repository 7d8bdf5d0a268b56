// Each queue is a ring of slots, of which each owns a buffer. The handler in ethernet_interrupt.asm has two more, the
// one being filled and a spare, and queues a packet by trading its buffer for a slot's. Each side moves only its own
// end of a ring.
#include <alto/ethernet.h>
#include <alto/interrupts.h>
#include <internal/ether_queues.h>
#include <internal/machine.h>
#include <string.h>

#define posted_status WORD_AT(0600)
#define posting_channels WORD_AT(0601)
#define input_size WORD_AT(0604)
#define input_words WORD_AT(0605)
#define accepted_address WORD_AT(0610)

enum { RECEIVE = 2, EVERY_ADDRESS = 0, USUAL_LONGEST = 128, USUAL_INPUTS = 8, USUAL_OUTPUTS = 4 };

unsigned __ether_addresses[ETHER_ADDRESS_LIMIT + 1];  // In the high byte, and then 0.
static int address_count;

static unsigned* unused_memory;

static inline Packet* packet_of(const Slot* slot) { return (Packet*)(slot->words - 1); }

unsigned ether_host(void) { return __start_io(0) & 0377; }

static unsigned* new_buffer(void) {
    unsigned* words = unused_memory + 1;
    unused_memory = words + __ether_room;
    *words = 0;
    return words;
}

static Slot* new_ring(int count) {
    Slot* slots = (Slot*)unused_memory;
    unused_memory += count * sizeof(Slot);
    for (int index = 0; index < count; ++index) {
        slots[index].next = index + 1 == count ? slots : slots + index + 1;
        slots[index].words = new_buffer();
    }
    return slots;
}

void ether_start_with(unsigned* memory, int longest, int inputs, int outputs) {
    unused_memory = memory;
    __ether_room = longest + 1;
    __ether_input_held = new_ring(inputs + 2);
    __ether_input_tail = __ether_input_held->next;
    __ether_output_head = __ether_output_tail = new_ring(outputs + 1);
    __ether_filling = new_buffer();
    __ether_spare = new_buffer();
    ether_listen(ether_host());
    input_size = __ether_room;
    input_words = (unsigned)__ether_filling;
    posted_status = 0;
    posting_channels = 1 << CHANNEL_ETHERNET;
    interrupt_attach(CHANNEL_ETHERNET, __ether_interrupt);
    __start_io(RECEIVE);
}

void ether_start(void) {
    static unsigned memory[ETHER_MEMORY(USUAL_LONGEST, USUAL_INPUTS, USUAL_OUTPUTS)];
    ether_start_with(memory, USUAL_LONGEST, USUAL_INPUTS, USUAL_OUTPUTS);
}

static void tell_microcode(void) {
    accepted_address = address_count == 1 && __ether_address_mask != 0 ? __ether_addresses[0] >> 8 : EVERY_ADDRESS;
}

// Its place in the list, or the end.
static unsigned* find_address(unsigned address) {
    unsigned* place = __ether_addresses;
    while (*place != 0 && *place != address << 8) ++place;
    return place;
}

bool ether_listen(unsigned address) {
    if (address > 0377) return false;
    unsigned* place = find_address(address);
    if (*place == address << 8) return true;
    if (address_count == ETHER_ADDRESS_LIMIT) return false;
    *place = address << 8;
    ++address_count;
    tell_microcode();
    return true;
}

void ether_ignore(unsigned address) {
    unsigned* place = find_address(address);
    if (*place == 0) return;
    *place = __ether_addresses[--address_count];
    __ether_addresses[address_count] = 0;
    tell_microcode();
}

void ether_listen_to_all(bool all) {
    __ether_address_mask = all ? 0 : 0177400;
    tell_microcode();
}

void ether_favour(int index, unsigned value) {
    __ether_favoured_value = value;
    __ether_favoured_index = index;
}

Packet* ether_receive(void) {
    Slot* oldest = __ether_input_held->next;
    if (oldest == __ether_input_tail) return NULL;
    __ether_input_held = oldest;
    return packet_of(oldest);
}

bool ether_sending(void) { return __ether_output_head != __ether_output_tail; }

bool ether_send(const unsigned* words, int length) {
    Slot* slot = __ether_output_tail;
    if (length < 2 || length >= __ether_room || slot->next == __ether_output_head) return false;
    packet_of(slot)->length = length;
    memcpy(slot->words, words, length);
    const bool were_on = interrupts_off();
    __ether_output_tail = slot->next;
    if (__ether_output_head == slot) __ether_begin_output(slot->words, length);
    interrupts_restore(were_on);
    return true;
}
