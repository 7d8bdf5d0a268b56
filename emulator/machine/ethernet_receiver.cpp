#include "emulator/machine/ethernet_receiver.hpp"

namespace alto {

using Ear = ethernet::Signal::Ear;

Cycle EthernetReceiver::next_event(const ethernet::Signal& signal, Cycle from) const {
    switch (phase_) {
        case Phase::awaiting_quiet: return signal.first_without_carrier(from, Ear::receiver);
        case Phase::awaiting_edge: return signal.first_high(from, Ear::receiver);
        case Phase::decoding:
            return ethernet::holds_word(next_cells(signal)) ? word_start_ + ethernet::word_time
                                                            : decode_word(signal).end;
        default: return never;
    }
}

void EthernetReceiver::handle_event(const ethernet::Signal& signal, Cycle now, EthernetFifo& fifo) {
    if (phase_ == Phase::awaiting_quiet) {
        phase_ = Phase::awaiting_edge;
        return;
    }
    if (phase_ == Phase::awaiting_edge) {  // The edge begins the start bit and fixes the phase.
        phase_ = Phase::decoding;
        word_start_ = now + ethernet::bit_time;
        crc_ = ethernet::crc_after_start_bit;
        any_word_ = false;
        return;
    }

    const Decoded decoded = decode_word(signal);
    word_start_ = now;
    if (decoded.bit_count == 16) {
        any_word_ = true;
        crc_ = ethernet::crc_step(crc_, decoded.value);
        if (!fifo.push(decoded.value)) data_late_ = true;
    } else if (any_word_) {
        phase_ = Phase::finished;
        bad_crc_ = ethernet::crc_bits(crc_, decoded.value, decoded.bit_count) != 0;
        incomplete_word_ = decoded.bit_count != 0;
    } else {
        phase_ = Phase::awaiting_edge;  // Only a collision's fragment.
    }
}

ethernet::Cells EthernetReceiver::next_cells(const ethernet::Signal& signal) const {
    return static_cast<ethernet::Cells>(signal.window(word_start_, Ear::receiver));
}

// A bit's value is its first half. Two low halves are no bit, and with a low on either side they drop the carrier.
EthernetReceiver::Decoded EthernetReceiver::decode_word(const ethernet::Signal& signal) const {
    const ethernet::Cells whole = next_cells(signal);
    if (ethernet::holds_word(whole)) return {word_start_ + ethernet::word_time, ethernet::word_in(whole), 16};

    constexpr int bits_per_window = 30;
    Decoded decoded{.end = word_start_};
    std::uint64_t cells = 0;  // From the cell before the bit.
    for (int seen = 0; decoded.bit_count < 16; ++seen, cells >>= 2, decoded.end += ethernet::bit_time) {
        if (seen % bits_per_window == 0) cells = signal.window(decoded.end - Cycles{1}, Ear::receiver);
        if ((cells & 0b0110) != 0) {
            decoded.value = word(decoded.value << 1 | (cells >> 1 & 1));
            ++decoded.bit_count;
        } else if ((cells & 0b1001) != 0b1001) {
            decoded.end += Cycles{(cells & 1) == 0 ? 1 : 2};
            break;
        }
    }
    return decoded;
}

}  // namespace alto
