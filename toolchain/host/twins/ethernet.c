// For ethernet_interrupt.asm. The host can send and receive at once, and is never deaf.

static bool is_wanted(const unsigned* words) {
    const unsigned* address = __ether_addresses;
    while (*address != (words[0] & __ether_address_mask)) {
        if (*address++ == 0) return false;
    }
    if (__ether_favoured_index == -1 || words[__ether_favoured_index] == __ether_favoured_value) return true;
    if (ether_ration == 0) return false;
    --ether_ration;
    return true;
}

static void keep_packet(int length) {
    Slot* const slot = __ether_input_tail;
    if (slot->next == __ether_input_held) {
        ++ether_counts.dropped;
        return;
    }
    unsigned* const filled = __ether_filling;
    filled[-1] = length;
    __ether_filling = slot->words;
    slot->words = filled;
    __ether_input_tail = slot->next;
    ++ether_counts.received;
}

void __ether_begin_output(const unsigned* words, int length) { __host(host_send, (unsigned)words, length); }

void __ether_interrupt(void) {
    for (int length; (length = __host(host_receive, (unsigned)__ether_filling, __ether_room)) != 0;) {
        if (length < 2 || length == __ether_room) {
            ++ether_counts.damaged;
        } else if (is_wanted(__ether_filling)) {
            keep_packet(length);
        }
    }
    if (__ether_output_head == __ether_output_tail || __host(host_is_sending, 0, 0)) return;
    ++ether_counts.sent;
    const Slot* const next = __ether_output_head = __ether_output_head->next;
    if (next != __ether_output_tail) __ether_begin_output(next->words, next->words[-1]);
}
