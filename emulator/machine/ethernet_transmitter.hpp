#pragma once

#include "emulator/machine/ethernet_fifo.hpp"
#include "ethernet/signal.hpp"

namespace alto {

// Makes one attempt to send a packet from the FIFO. Backing off and trying again is the microcode's business.
class EthernetTransmitter {
public:
    void start() { busy_ = true; }
    void end_of_packet() { end_of_packet_ = true; }

    bool wants_words(const EthernetFifo& fifo) const {
        return busy_ && !end_of_packet_ && fifo.count() < EthernetFifo::ram_full;
    }
    bool ready(const EthernetFifo& fifo) const { return phase_ == Phase::waiting && busy_ && !wants_words(fifo); }
    bool busy() const { return busy_; }
    bool sending() const { return phase_ == Phase::sending; }
    bool gone() const { return phase_ == Phase::gone; }
    bool collided() const { return phase_ == Phase::collided; }

    // Judges by the signal known so far, so it must be asked again when more arrives.
    Cycle next_event(const ethernet::Signal& signal, Cycle from, const EthernetFifo& fifo) const;

    // Returns what it drives from `now` on.
    ethernet::Symbol handle_event(const ethernet::Signal& signal, Cycle now, EthernetFifo& fifo);

    // The earliest cycle of the signal that it may still compare with its own.
    Cycle needs_signal_from() const { return sending() ? symbol_.start : never; }

    bool operator==(const EthernetTransmitter&) const = default;
    void visit_state(auto& visit) {
        visit("busy", busy_);
        visit("end_of_packet", end_of_packet_);
        visit("phase", phase_);
        visit("symbol_start", symbol_.start);
        visit("symbol_kind", symbol_.kind);
        visit("symbol_value", symbol_.value);
        visit.require(phase_ <= Phase::collided && symbol_.kind <= ethernet::Symbol::Kind::jam);
        visit("crc", crc_);
    }

private:
    enum class Phase : std::uint8_t { waiting, sending, gone, collided };

    bool busy_ = false;           // OBUSY
    bool end_of_packet_ = false;  // OEOT
    Phase phase_ = Phase::waiting;
    ethernet::Symbol symbol_;
    Word crc_ = 0;
};

}  // namespace alto
