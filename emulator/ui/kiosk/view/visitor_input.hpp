#pragma once

#include "emulator/ui/gamepads.hpp"
#include "emulator/ui/host_keyboard.hpp"
#include "emulator/ui/kiosk/view/parts.hpp"

namespace alto::kiosk {

// Gives the host's keyboard, mouse, touch screen and gamepads to a kiosk, and to nothing else.
class VisitorInput {
public:
    VisitorInput(Kiosk& kiosk, const ui::Window& window);

    void handle(const SDL_Event& event);

    // Call it once a frame.
    void follow_kiosk(Seconds elapsed);

    // As the last frame drew them, in pixels.
    std::vector<Hotspot> hotspots;
    Box picture;

    Caps caps();
    bool wants_host_pointer() const;

private:
    void choose_key_map();
    bool handle_own_key(const SDL_Event& event);
    void handle_joystick(const SDL_Event& event);
    void move_mouse(ImVec2 place);
    void press_pointer(ui::Finger finger, ImVec2 place, Key button);
    void release_pointer(ui::Finger finger);
    void steer(ImVec2 place);
    void let_go();
    ui::Chord chord_of(const std::string& cap) const;

    Kiosk& kiosk_;
    const ui::Window& window_;
    ui::LiveSettings settings_;
    std::bitset<key_limit> down_;
    ui::HeldKeys held_;
    ui::HostKeyboard keyboard_{settings_.current(), held_};
    ui::Gamepads gamepads_{settings_.current(), held_};
    std::map<ui::Finger, std::function<void()>> releases_;
    std::optional<ImVec2> mouse_;
    bool mouse_in_use_ = false;
};

}  // namespace alto::kiosk
