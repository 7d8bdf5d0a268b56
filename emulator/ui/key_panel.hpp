#pragma once

#include <imgui.h>

#include <string>

#include "emulator/machine/controls.hpp"
#include "emulator/ui/held_keys.hpp"

namespace alto::ui {

// What to call a key when talking to a person.
std::string describe(Key key);

// The Alto's keyboard, keyset and mouse buttons, drawn to be clicked or touched.
class KeyPanel {
public:
    explicit KeyPanel(HeldKeys& held) : held_(held) {}

    bool shown() const { return shown_; }
    void toggle();

    // Keys that are down in `switches` are lit. Returns how far down the window is still clear.
    float draw(const Switches& switches);

private:
    void draw_key(Key key, ImVec2 size, const Switches& switches);
    void release_all();

    HeldKeys& held_;
    bool shown_ = false;
    bool sticky_ = false;
    float room_ = 0;  // It goes back to its place when the window changes size.
};

}  // namespace alto::ui
