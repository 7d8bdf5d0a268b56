#pragma once

#include "emulator/machine/ethernet_fifo.hpp"
#include "ethernet/signal.hpp"

namespace alto {

// Decodes one packet from the cable into the FIFO.
class EthernetReceiver {
public:
    void start() { phase_ = Phase::awaiting_quiet; }
    bool busy() const { return phase_ != Phase::off; }
    bool finished() const { return phase_ == Phase::finished; }

    bool data_late() const { return data_late_; }
    bool bad_crc() const { return bad_crc_; }
    bool incomplete_word() const { return incomplete_word_; }

    // Judges by the signal known so far, so it must be asked again when more arrives.
    Cycle next_event(const ethernet::Signal& signal, Cycle from) const;
    void handle_event(const ethernet::Signal& signal, Cycle now, EthernetFifo& fifo);

    // The earliest cycle of the signal that it has yet to decode.
    Cycle needs_signal_from() const { return phase_ == Phase::decoding ? word_start_ : never; }

    bool operator==(const EthernetReceiver&) const = default;
    void visit_state(auto& visit) {
        visit("phase", phase_);
        visit.require(phase_ <= Phase::finished);
        visit("word_start", word_start_);
        visit("crc", crc_);
        visit("any_word", any_word_);
        visit("data_late", data_late_);
        visit("bad_crc", bad_crc_);
        visit("incomplete_word", incomplete_word_);
    }

private:
    enum class Phase : std::uint8_t { off, awaiting_quiet, awaiting_edge, decoding, finished };

    // Sixteen bits, or fewer if carrier dropped.
    struct Decoded {
        Cycle end;
        Word value = 0;
        int bit_count = 0;
    };

    ethernet::Cells next_cells(const ethernet::Signal& signal) const;
    Decoded decode_word(const ethernet::Signal& signal) const;

    Phase phase_ = Phase::off;
    Cycle word_start_;
    Word crc_ = 0;
    bool any_word_ = false;
    bool data_late_ = false;
    bool bad_crc_ = false;
    bool incomplete_word_ = false;
};

}  // namespace alto
