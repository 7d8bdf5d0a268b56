#include "emulator/hosted/site.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "emulator/hosted/screen.hpp"
#include "emulator/machine/display.hpp"
#include "emulator/machine/reserved_words.hpp"
#include "support/error.hpp"

namespace alto::hosted {
namespace {

namespace memory_map = toolchain::memory_map;

// An Alto takes 50 cycles or more over a call or a turn of a loop. Programs poll while they wait, so a quicker step
// would only cost the host more.
constexpr Cycles step_time{4};
constexpr int steps_in_slice = 256;

constexpr std::size_t most_key_changes = 1024;

constexpr Word start_receiver = 2;

}  // namespace

Site::Site(const Module& module, Host host, const toolchain::Parameters& parameters, Cycle start)
    : module_(module),
      host_(host),
      memory_(module.initial_memory().begin(), module.initial_memory().end()),
      link_{memory_.data(), steps_in_slice,
            [](HostLink* link, unsigned request, unsigned a, unsigned b) {
                return static_cast<Site*>(link->owner)->serve(static_cast<HostRequest>(request), word(a), word(b));
            },
            this},
      fiber_([this] { module_.call(link_, memory_[memory_map::start_vector]); }),
      now_(start),
      next_field_(start + frame_time / 2) {
    toolchain::set_parameters(std::span(memory_).subspan(memory_map::parameter_block), parameters);
    show_switches();
}

void Site::run_until(Cycle until) {
    until_ = until;
    if (now_ < until) fiber_.resume();
    if (!failure_.empty()) throw Error("the program has crashed: {}", failure_);
}

void Site::press(Key key, bool down) {
    if (!down || key_changes_.size() < most_key_changes) key_changes_.emplace_back(key, down);
}

void Site::point_at(int x, int y) {
    poke(reserved::mouse_x, x);
    poke(reserved::mouse_y, y);
}

unsigned Site::serve(HostRequest request, Word a, Word b) {
    switch (request) {
        case host_steps_spent: pass_time(); break;
        case host_wild_call: crash("it called an address at which there is no function"); break;
        case host_allow_interrupts: {
            const bool were_allowed = std::exchange(interrupts_allowed_, a != 0);
            take_interrupts();
            return were_allowed;
        }
        case host_start_io:
            if (a == start_receiver) port_.listen();
            return static_cast<unsigned>(host_);
        case host_read_clock: {
            const auto ticks = static_cast<unsigned>(now_.time_since_epoch() / line_time);
            return ticks >> 10 << 16 | (ticks & 01777) << 2;
        }
        case host_start_timer: timer_due_ = now_ + a * line_time; break;
        case host_send: {
            ethernet::Packet packet(b);
            for (Word& value : packet) value = memory_[a++];
            port_.send(std::move(packet), now_);
            break;
        }
        case host_is_sending: return port_.sending();
        case host_receive: return receive(a, b);
    }
    return 0;
}

unsigned Site::receive(Word address, Word room) {
    ethernet::Packet packet = port_.receive(now_).value_or(ethernet::Packet{});
    packet.resize(std::min<std::size_t>(packet.size(), room));
    for (const Word value : packet) memory_[address++] = value;
    return static_cast<unsigned>(packet.size());
}

void Site::pass_time() {
    if (fiber_.is_half_full()) crash("its calls are nested far deeper than an Alto has room for");
    while (link_.steps <= 0) {
        link_.steps += steps_in_slice;
        now_ += steps_in_slice * step_time;
        if (now_ >= until_) fiber_.suspend();
        if (now_ >= next_field_) begin_field();
        if (port_.interrupts(now_)) raise(reserved::ethernet_channels);
        if (now_ >= timer_due_) {
            timer_due_ = never;
            raise(reserved::timer_channels);
        }
    }
    take_interrupts();
}

void Site::begin_field() {
    next_field_ += frame_time / 2;
    if (picture_.watched) draw_screen(memory_, picture_);
    if (memory_[memory_map::finished] != 0 && !port_.sending())
        exit_status_ = static_cast<std::int16_t>(memory_[memory_map::exit_status]);
    raise(reserved::field_channels);
    if (key_changes_.empty()) return;
    switches_.set(key_changes_.front().first, key_changes_.front().second);
    key_changes_.pop_front();
    show_switches();
}

void Site::show_switches() {
    for (unsigned number = 0; number < reserved::keyboard_words; ++number)
        memory_[reserved::keyboard + number] = switches_.keyboard(number);
    memory_[reserved::utilin] = switches_.utilin();
}

void Site::raise(Word channels_address) { memory_[reserved::waiting_channels] |= memory_[channels_address]; }

void Site::take_interrupts() {
    Word& waiting = memory_[reserved::waiting_channels];
    while (interrupts_allowed_ && (waiting & memory_[reserved::active_channels]) != 0) {
        const int channel = std::countr_zero(word(waiting & memory_[reserved::active_channels]));
        waiting = word(waiting & ~(1U << channel));
        interrupts_allowed_ = false;
        module_.call(link_, memory_[reserved::interrupt_vector + channel]);
        interrupts_allowed_ = true;
    }
}

void Site::crash(std::string_view what) {
    failure_ = what;
    for (;;) fiber_.suspend();
}

}  // namespace alto::hosted
