#pragma once

#include <map>

#include "emulator/ui/held_keys.hpp"
#include "emulator/ui/window.hpp"
#include "support/cycles.hpp"

namespace alto::ui {

struct Motion {
    int dx = 0;
    int dy = 0;

    bool operator==(const Motion&) const = default;
};

// Every gamepad that is plugged in, now or later. Buttons hold the Alto's keys, and the left stick is a mouse.
class Gamepads {
public:
    Gamepads(const Settings& settings, HeldKeys& held);

    // Ignores events of other kinds.
    void handle(const SDL_Event& event);

    // How far the sticks move the mouse in this time.
    Motion motion(Seconds elapsed);

private:
    void open_new_ones();

    const Settings& settings_;
    HeldKeys& held_;
    std::map<SDL_JoystickID, Owned<SDL_GameController>> open_;
    double unsent_x_ = 0;
    double unsent_y_ = 0;
};

}  // namespace alto::ui
