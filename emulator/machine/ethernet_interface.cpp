#include "emulator/machine/ethernet_interface.hpp"

#include "emulator/machine/functions.hpp"

namespace alto {

Cycle EthernetInterface::catch_up(Cycle now, EthernetOutput& output) {
    Cycle next;
    for (;;) {
        const Cycle receiving = receiver_.next_event(signal_, unexamined_);
        const Cycle sending = transmitter_.next_event(signal_, unexamined_, fifo_);
        next = std::min(receiving, sending);
        if (next > now) break;
        unexamined_ = next;
        if (sending <= receiving) {
            drive(transmitter_.handle_event(signal_, unexamined_, fifo_), output);
        } else {
            receiver_.handle_event(signal_, unexamined_, fifo_);
            const bool damaged = receiver_.bad_crc() || receiver_.incomplete_word() || receiver_.data_late();
            if (receiver_.finished() && !damaged) ++output.frames_received;
        }
    }
    pass_to(now);
    if (signal_.silent()) return next;
    const Cycle needed = std::min({unexamined_, receiver_.needs_signal_from(), transmitter_.needs_signal_from()});
    signal_.forget_before(needed - Cycles{2});  // Carrier remembers two cycles.
    return next;
}

void EthernetInterface::drive(const ethernet::Symbol& symbol, EthernetOutput& output) {
    signal_.add({self, symbol});
    output.symbols.push_back(symbol);
    if (symbol.kind == ethernet::Symbol::Kind::start_bit && output.ready_since < symbol.start)
        output.deferrals.push_back({output.ready_since, symbol.start});
}

// Active low.
Word EthernetInterface::status() const {
    unsigned flags = 0;
    for (const bool flag : {receiver_.data_late(), transmitter_.collided(), receiver_.bad_crc(), input_command_,
                            output_command_, receiver_.incomplete_word()}) {
        flags = flags << 1 | (flag ? 1 : 0);
    }
    return word(~flags);
}

unsigned EthernetInterface::branch(F2 function) const {
    const auto pair = [](bool high, bool low) { return (high ? 010U : 0) | (low ? 04U : 0); };
    if (function == ethernet_task::erbfct) return pair(input_command_, output_command_);
    if (function == ethernet_task::ebfct) return pair(transmitter_.collided(), posting());
    if (function == ethernet_task::ecbfct) return pair(false, fifo_.count() != 0);
    return 0;
}

void EthernetInterface::startf(Word bus) {
    input_command_ |= bit<14>(bus);
    output_command_ |= bit<15>(bus);
}

void EthernetInterface::perform(F2 function, Word bus, EthernetOutput& output) {
    const bool was_ready = transmitter_.ready(fifo_);
    if (function == ethernet_task::eodfct) fifo_.push(bus);
    if (function == ethernet_task::eosfct) transmitter_.start();
    if (function == ethernet_task::eefct) transmitter_.end_of_packet();
    if (function == ethernet_task::eisfct) receiver_.start();
    if (!was_ready && transmitter_.ready(fifo_)) output.ready_since = unexamined_;
}

void EthernetInterface::perform(F1 function, EthernetOutput& output) {
    if (function == ethernet_task::ewfct) countdown_armed_ = true;
    if (function == ethernet_task::epfct) reset(output);
}

// A packet is cut off, but a jam runs its course.
void EthernetInterface::reset(EthernetOutput& output) {
    if (transmitter_.sending()) drive({unexamined_, ethernet::Symbol::Kind::abort}, output);
    fifo_.clear();
    receiver_ = {};
    transmitter_ = {};
    input_command_ = output_command_ = countdown_armed_ = countdown_ = false;
}

}  // namespace alto
