#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <tuple>

#include "emulator/lab/action.hpp"
#include "emulator/ui/settings.hpp"

namespace alto::ui {

// Something on the host that can hold the Alto's keys down.
struct Finger {
    enum class Device : std::uint8_t { keyboard, mouse, gamepad, panel };

    Device device{};
    int control = 0;
    int unit = 0;  // Which gamepad.

    bool operator==(const Finger&) const = default;
    bool operator<(const Finger& other) const {
        return std::tie(device, control, unit) < std::tie(other.device, other.control, other.unit);
    }
};

// Merges all of a person's devices: an Alto key is down for as long as any finger is on it.
class HeldKeys {
public:
    using Send = std::function<void(lab::KeyEdge)>;

    explicit HeldKeys(Send send) : send_(std::move(send)) {}

    void press(Finger finger, const Chord& chord);

    // Also holds SHIFT as the symbol needs it, whatever other fingers do, until this one lifts or another presses.
    void press_symbol(Finger finger, Keystroke symbol);

    void release(Finger finger);
    void release_all();

    bool holds(Finger finger) const { return chords_.contains(finger); }

private:
    struct Shifting {
        Finger finger;
        bool shifted = false;
    };

    void send_changes();

    Send send_;
    std::map<Finger, Chord> chords_;
    std::optional<Shifting> shifting_;
    std::bitset<key_limit> down_;
};

}  // namespace alto::ui
