#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "emulator/machine/ethernet_receiver.hpp"
#include "emulator/machine/ethernet_transmitter.hpp"
#include "microcode/microinstruction.hpp"

namespace alto {

// What leaves the interface.
struct EthernetOutput {
    std::vector<ethernet::Symbol> symbols;
    std::uint64_t frames_received = 0;  // To their end and undamaged. The microcode abandons those for other hosts.

    // Waits for carrier to drop, from when the transmitter was ready.
    struct Deferral {
        Cycle from;
        Cycle until;
    };
    std::vector<Deferral> deferrals;
    Cycle ready_since = never;
};

// The Ethernet board as task 7 sees it. It filters no address and holds no packet: both are left to the microcode.
// Whatever an instruction does here reaches the cable in the cycle after.
class EthernetInterface {
public:
    // How the machine's own signal is labelled among those it hears.
    static constexpr ethernet::Station self{0177777};

    explicit EthernetInterface(Host wired) : host_(wired) {}

    Host host() const { return host_; }
    void rewire(Host host) { host_ = host; }

    // The symbol must start after the last cycle that the machine has reached.
    void hear(const ethernet::Arrival& arrival) { signal_.add(arrival); }

    Cycle deadline() const {
        return std::min(receiver_.next_event(signal_, unexamined_),
                        transmitter_.next_event(signal_, unexamined_, fifo_));
    }
    Cycle catch_up(Cycle now, EthernetOutput& output);  // Returns the new deadline.
    // Stands in for catch_up while `now` is before the deadline.
    void pass_to(Cycle now) { unexamined_ = now + Cycles{1}; }
    bool awaits_line_tick() const { return countdown_armed_; }
    void line_tick() { countdown_ |= std::exchange(countdown_armed_, false); }

    // A level, which the microcode drops by removing its cause. The input loop takes a word in the very instruction
    // whose TASK samples this, hence the higher threshold while the task runs. The last word, the CRC, is never read.
    bool wakeup(bool running) const {
        return posting() || transmitter_.collided() || countdown_ || transmitter_.wants_words(fifo_) ||
               (receiver_.busy() && fifo_.count() >= (running ? 3U : 2U));
    }
    void task_starts() { countdown_ = false; }

    // A hint that it may send soon.
    bool wants_to_send() const { return transmitter_.busy() || output_command_ || countdown_armed_ || countdown_; }

    // Reading.
    Word fifo_head() const { return fifo_.head(); }
    Word status() const;
    unsigned branch(F2 function) const;

    // Acting. Neither of these can bring the deadline forward.
    void startf(Word bus);
    void take_word() { fifo_.pop(); }

    // These need catch_up or pass_to first.
    void perform(F2 function, Word bus, EthernetOutput& output);
    void perform(F1 function, EthernetOutput& output);

    bool operator==(const EthernetInterface&) const = default;
    void visit_state(auto& visit) {
        visit("host", host_);
        visit("signal", signal_);
        visit("unexamined", unexamined_);
        visit("fifo", fifo_);
        visit("receiver", receiver_);
        visit("transmitter", transmitter_);
        visit("input_command", input_command_);
        visit("output_command", output_command_);
        visit("countdown_armed", countdown_armed_);
        visit("countdown", countdown_);
    }

private:
    // Input is gone only once the FIFO has drained, or the packet's tail would be lost.
    bool posting() const {
        return input_command_ || output_command_ || receiver_.data_late() || transmitter_.gone() ||
               (receiver_.finished() && fifo_.count() <= 1);
    }
    void drive(const ethernet::Symbol& symbol, EthernetOutput& output);
    void reset(EthernetOutput& output);

    Host host_;
    ethernet::Signal signal_;
    Cycle unexamined_{Cycles{1}};
    EthernetFifo fifo_;
    EthernetReceiver receiver_;
    EthernetTransmitter transmitter_;
    bool input_command_ = false;
    bool output_command_ = false;
    bool countdown_armed_ = false;
    bool countdown_ = false;
};

}  // namespace alto
