#include "emulator/ui/host_mouse.hpp"

#include <algorithm>

#include "emulator/machine/reserved_words.hpp"
#include "emulator/ui/guest_signs.hpp"
#include "support/error.hpp"

namespace alto::ui {
namespace {

constexpr double seconds_to_catch_up = 0.4;

}  // namespace

int alto_pixel(float offset, int shown, int length) {
    const float place = (offset + 0.5F) * static_cast<float>(length) / static_cast<float>(shown);
    return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(length - 1)));
}

void HostMouse::set_captured(bool captured) {
    for (const MouseButton& button : mouse_buttons) console_.keys().release(button.finger());
    captured_ = SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) == 0 && captured;
    if (captured != captured_) throw Error("cannot capture the mouse: {}", SDL_GetError());
}

bool HostMouse::handle(const SDL_Event& event) {
    if (!captured_) return false;
    if (event.type == SDL_MOUSEMOTION) console_.move_mouse({event.motion.xrel, event.motion.yrel});
    for (const MouseButton& button : mouse_buttons) {
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == button.sdl) {
            console_.keys().press(button.finger(), {button.key});
        }
        if (event.type == SDL_MOUSEBUTTONUP && event.button.button == button.sdl)
            console_.keys().release(button.finger());
    }
    return event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN;
}

void HostMouse::follow(ImVec2 corner, Size size, bool hovered) {
    if (captured_) return;
    HeldKeys& keys = console_.keys();
    const bool dragging =
        std::ranges::any_of(mouse_buttons, [&](const MouseButton& button) { return keys.holds(button.finger()); });
    const bool following = (hovered || dragging) && ImGui::IsMousePosValid();
    if (following) {
        const ImVec2 pointer = ImGui::GetMousePos();
        const SDL_Point place{alto_pixel(pointer.x - corner.x, size.width, screen_width),
                              alto_pixel(pointer.y - corner.y, size.height, screen_height)};

        // A click steers too, because the guest may have moved its pointer since.
        const bool clicked = std::ranges::any_of(
            mouse_buttons, [](const MouseButton& button) { return ImGui::IsMouseClicked(button.gui); });
        if (place.x != place_.x || place.y != place_.y || clicked) console_.point_at(place.x, place.y);
        place_ = place;
    }
    if (hovered && guest_draws_pointer()) ImGui::SetMouseCursor(ImGuiMouseCursor_None);

    for (const MouseButton& button : mouse_buttons) {
        if (following && ImGui::IsMouseClicked(button.gui)) keys.press(button.finger(), {button.key});
        if (!ImGui::IsMouseDown(button.gui)) keys.release(button.finger());
    }
}

// Two pointers would be one too many, but none at all is worse.
bool HostMouse::guest_draws_pointer() {
    const Machine& machine = console_.chosen_seat().machine();
    const auto close_to = [&](Word address, int place) {
        return std::abs(static_cast<std::int16_t>(machine.peek(location(address))) - place) <= reserved::cursor_size;
    };
    if (close_to(reserved::cursor_x, place_.x) && close_to(reserved::cursor_y, place_.y))
        last_together_ = ImGui::GetTime();
    return has_cursor(machine) && !console_.stopped() && ImGui::GetTime() - last_together_ < seconds_to_catch_up;
}

}  // namespace alto::ui
