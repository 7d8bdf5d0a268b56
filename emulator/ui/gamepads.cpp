#include "emulator/ui/gamepads.hpp"

#include <cmath>

namespace alto::ui {
namespace {

constexpr double dead_zone = 0.2;
constexpr double top_speed = 700;  // Pixels a second.

// It grows with the square of the tilt, so that small moves are easy.
double stick_speed(SDL_GameController* gamepad, SDL_GameControllerAxis axis) {
    const double tilt = SDL_GameControllerGetAxis(gamepad, axis) / double{SDL_JOYSTICK_AXIS_MAX};
    const double push = std::max(std::abs(tilt) - dead_zone, 0.0) / (1 - dead_zone);
    return std::copysign(push * push * top_speed, tilt);
}

int take_whole_part(double& value) {
    const int whole = static_cast<int>(value);
    value -= whole;
    return whole;
}

}  // namespace

// If SDL cannot look for gamepads there are simply none.
Gamepads::Gamepads(const Settings& settings, HeldKeys& held) : settings_(settings), held_(held) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// Another scene may have taken the event that announced one.
void Gamepads::open_new_ones() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
        if (!open_.contains(id)) open_[id].reset(SDL_GameControllerOpen(device));
    }
}

void Gamepads::handle(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        open_new_ones();
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        for (const auto& [button, chord] : settings_.gamepad) {
            held_.release({Finger::Device::gamepad, button, event.cdevice.which});
        }
        open_.erase(event.cdevice.which);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        const auto bound = settings_.gamepad.find(static_cast<SDL_GameControllerButton>(event.cbutton.button));
        if (bound == settings_.gamepad.end()) return;
        held_.press({Finger::Device::gamepad, event.cbutton.button, event.cbutton.which}, bound->second);
    } else if (event.type == SDL_CONTROLLERBUTTONUP) {
        held_.release({Finger::Device::gamepad, event.cbutton.button, event.cbutton.which});
    }
}

Motion Gamepads::motion(Seconds elapsed) {
    open_new_ones();
    for (const auto& [id, gamepad] : open_) {
        if (!gamepad) continue;  // A joystick that SDL has no layout for.
        unsent_x_ += stick_speed(gamepad.get(), SDL_CONTROLLER_AXIS_LEFTX) * elapsed.count();
        unsent_y_ += stick_speed(gamepad.get(), SDL_CONTROLLER_AXIS_LEFTY) * elapsed.count();
    }
    return {take_whole_part(unsent_x_), take_whole_part(unsent_y_)};
}

}  // namespace alto::ui
