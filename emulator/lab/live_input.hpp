#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <string_view>

#include "emulator/lab/action.hpp"
#include "emulator/machine/machine.hpp"

namespace alto::lab {

// A person's input to one machine, slowed just enough for software that polls once a field to see all of it in
// order: a host can deliver a whole word's keys, or a tap's move and click, in one instant.
class LiveInput {
public:
    static constexpr std::size_t capacity = 400'000;  // Events waiting; an hour's pasted text takes a fifth of it.

    void press(Key key, bool down);
    void move_mouse(int dx, int dy);

    // Moves the mouse by as much as brings the guest's idea of its position to (x, y).
    void point_at(int x, int y);

    // Types at a script's pace. Returns how many bytes of the text had no key, or found no room.
    std::size_t type(std::string_view text);

    // Drops whatever is waiting, and lifts every key and button that was pressed here.
    void lift_all();

    // Boots, no sooner than `at`, with the keys that are down. Text still to be typed is dropped.
    void boot(Boot keys, Cycle at);

    // How many keys and buttons have been pressed here, the boot button too.
    std::uint64_t presses() const { return presses_; }

    // The lab has gone back to `machine`. Keys that it holds down are lifted first, unless they are down here too.
    void go_back(const Machine& machine, bool lift_keys);

    bool idle() const { return waiting_.empty(); }
    Cycle due() const;

    // The next action, when it is due.
    Action take(const Machine& machine, Cycle now);

private:
    struct Waiting {
        Action action;  // An absolute mouse action here is a place to steer to.
        bool typed = false;
    };

    void add(Waiting waiting);

    std::deque<Waiting> waiting_;
    std::uint64_t presses_ = 0;
    std::bitset<key_limit> down_;
    std::array<Cycle, key_limit> key_seen_{};  // When the guest will have seen each key's last change.
    Cycle changes_seen_;
    Cycle button_seen_;
    Cycle motion_seen_;
    Cycle boot_at_;
};

}  // namespace alto::lab
