#pragma once

#include <deque>
#include <optional>
#include <string>

#include "emulator/hosted/fiber.hpp"
#include "emulator/hosted/module.hpp"
#include "emulator/hosted/port.hpp"
#include "emulator/machine/controls.hpp"
#include "emulator/machine/picture.hpp"
#include "toolchain/image/image.hpp"

namespace alto::hosted {

// A program compiled for the host, with what the runtime expects of an Alto: memory, interrupts, clocks, keys, a screen
// and an Ethernet. Its time is counted in the program's own steps, so it is as repeatable as an emulated machine, and
// where its runs are cut makes no difference.
class Site {
public:
    Site(const Module& module, Host host, const toolchain::Parameters& parameters = {}, Cycle start = {});

    Host host() const { return host_; }
    Cycle now() const { return now_; }
    Word peek(int address) const { return memory_[word(address)]; }
    void poke(int address, int value) { memory_[word(address)] = word(value); }

    // It may go a little beyond. Throws Error, now and from then on, if the program has crashed.
    void run_until(Cycle until);

    // Once the program has ended, its last packet has gone and its last picture has been drawn.
    std::optional<int> exit_status() const { return exit_status_; }

    void hear(ethernet::Packet packet) { port_.hear(std::move(packet), now_); }
    std::vector<ethernet::Frame> take_frames() { return port_.take_frames(); }

    // One change takes effect in each field, so that the program sees them all in order.
    void press(Key key, bool down);
    void point_at(int x, int y);

    // As it was when the last field began. A screen that nobody watches is not drawn.
    const Picture& picture() const { return picture_; }
    void set_watched(bool watched) { picture_.watched = watched; }

private:
    unsigned serve(HostRequest request, Word a, Word b);
    unsigned receive(Word address, Word room);
    void pass_time();
    void begin_field();
    void show_switches();
    void raise(Word channels_address);
    void take_interrupts();
    void crash(std::string_view what);

    const Module& module_;
    Host host_;
    std::vector<Word> memory_;
    HostLink link_;
    Fiber fiber_;
    Port port_;
    Picture picture_;
    Switches switches_;
    std::deque<std::pair<Key, bool>> key_changes_;
    Cycle now_;
    Cycle until_;
    Cycle next_field_;
    Cycle timer_due_ = never;
    bool interrupts_allowed_ = false;
    std::optional<int> exit_status_;
    std::string failure_;
};

}  // namespace alto::hosted
