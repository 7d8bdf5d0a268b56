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

// If SDL cannot look for gamepads there are simply none. Those already there are announced as if just plugged in.
Gamepads::Gamepads(const Settings& settings, HeldKeys& held) : settings_(settings), held_(held) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::handle(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameController* gamepad = SDL_GameControllerOpen(event.cdevice.which)) {
            open_[SDL_JoystickGetDeviceInstanceID(event.cdevice.which)].reset(gamepad);
        }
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
    for (const auto& [id, gamepad] : open_) {
        unsent_x_ += stick_speed(gamepad.get(), SDL_CONTROLLER_AXIS_LEFTX) * elapsed.count();
        unsent_y_ += stick_speed(gamepad.get(), SDL_CONTROLLER_AXIS_LEFTY) * elapsed.count();
    }
    return {take_whole_part(unsent_x_), take_whole_part(unsent_y_)};
}

}  // namespace alto::ui
