#pragma once

#include "emulator/ui/console.hpp"
#include "emulator/ui/gui.hpp"

namespace alto::ui {

struct MouseButton {
    Uint8 sdl;
    ImGuiMouseButton gui;
    Key key;

    Finger finger() const { return {Finger::Device::mouse, sdl}; }
};

inline constexpr std::array<MouseButton, 3> mouse_buttons{{
    {SDL_BUTTON_LEFT, ImGuiMouseButton_Left, Key::mouse_left},
    {SDL_BUTTON_MIDDLE, ImGuiMouseButton_Middle, Key::mouse_middle},
    {SDL_BUTTON_RIGHT, ImGuiMouseButton_Right, Key::mouse_right},
}};

// Along one axis of a picture of `length` pixels that is `shown` pixels long on the host.
int alto_pixel(float offset, int shown, int length);

// Gives the host's mouse, or a finger on a touch screen, to the chosen machine. Ordinarily the Alto's pointer is
// steered to wherever the host's is. Captured, the mouse's own motion goes to the Alto, and nothing else sees it.
class HostMouse {
public:
    explicit HostMouse(Console& console) : console_(console) {}

    bool captured() const { return captured_; }
    void set_captured(bool captured);

    // Returns true if it took the event, as it does a mouse's while captured.
    bool handle(const SDL_Event& event);

    // Call it in each frame, with where the chosen machine's picture is and whether the pointer is on it, uncovered.
    void follow(ImVec2 corner, Size size, bool hovered);

private:
    bool guest_draws_pointer();

    Console& console_;
    bool captured_ = false;
    SDL_Point place_{-1, -1};  // In the Alto's pixels.
    double last_together_ = 0;
};

}  // namespace alto::ui
