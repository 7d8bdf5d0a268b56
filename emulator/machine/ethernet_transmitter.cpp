#include "emulator/machine/ethernet_transmitter.hpp"

#include <algorithm>

namespace alto {

Cycle EthernetTransmitter::next_event(const ethernet::Signal& signal, Cycle from, const EthernetFifo& fifo) const {
    if (sending()) return std::min(symbol_.finish(), signal.collision_noticed(symbol_));
    if (!ready(fifo)) return never;
    return signal.first_without_carrier(from, ethernet::Signal::Ear::transmitter);
}

ethernet::Symbol EthernetTransmitter::handle_event(const ethernet::Signal& signal, Cycle now, EthernetFifo& fifo) {
    using Kind = ethernet::Symbol::Kind;
    if (phase_ == Phase::waiting) {
        phase_ = Phase::sending;
        symbol_ = {now, Kind::start_bit};
        crc_ = ethernet::crc_after_start_bit;
    } else if (signal.collision_noticed(symbol_) <= now) {
        phase_ = Phase::collided;  // Not `gone`: the microcode tries again only on a collision alone.
        symbol_ = {now, Kind::jam};
    } else if (symbol_.kind == Kind::crc) {
        phase_ = Phase::gone;
        symbol_ = {now, Kind::end};
    } else if (fifo.count() == 0) {  // So an underrun makes a short packet with a good CRC.
        symbol_ = {now, Kind::crc, crc_};
    } else {
        symbol_ = {now, Kind::data, fifo.head()};
        crc_ = ethernet::crc_step(crc_, fifo.head());
        fifo.pop();
    }
    return symbol_;
}

}  // namespace alto
