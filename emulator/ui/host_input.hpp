#pragma once

#include "emulator/ui/host_keyboard.hpp"
#include "emulator/ui/host_mouse.hpp"

namespace alto::ui {

// Shares the host's keyboard, mouse and gamepads between the Gui and a console's chosen machine.
class HostInput {
public:
    HostInput(Gui& gui, Console& console, const Settings& settings);

    HostMouse& mouse() { return mouse_; }
    const HostMouse& mouse() const { return mouse_; }

    // As Scene::handle. A key that the scene has taken as a `shortcut` does not reach the Alto.
    bool handle(const SDL_Event& event, bool shortcut = false);

    // Call it once a frame, before the machines run.
    void move_by_gamepad();

    // In place of Gui::end_frame: when the Gui takes the keyboard, the Alto's keys are lifted.
    void end_frame(bool wants_keyboard = false);

    // Lifts every key and frees the mouse.
    void let_go();

private:
    Gui& gui_;
    Console& console_;
    HostKeyboard keyboard_;
    HostMouse mouse_;
    Gamepads gamepads_;
    bool text_is_unwanted_ = false;  // The host makes text even of a shortcut.
};

}  // namespace alto::ui
