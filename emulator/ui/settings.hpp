#pragma once

#include <SDL.h>

#include <map>
#include <optional>
#include <vector>

#include "emulator/machine/keys.hpp"
#include "support/files.hpp"

namespace alto::ui {

// The Alto's keys that one host key or button holds down.
using Chord = std::vector<Key>;

// The window keeps these, and a settings file cannot give them to the Alto.
inline constexpr SDL_Scancode shortcut_key = SDL_SCANCODE_LALT;
inline constexpr SDL_Scancode full_screen_key = SDL_SCANCODE_F11;
inline constexpr SDL_Scancode capture_key = SDL_SCANCODE_F12;

// The window has this one unless a settings file gives it to the Alto.
inline constexpr SDL_Scancode launcher_key = SDL_SCANCODE_F10;

// What the arrows and a gamepad are for, unless the settings say otherwise.
enum class Controls : std::uint8_t { typing, game };

struct Settings {
    // The defaults.
    explicit Settings(Controls controls = Controls::typing);

    std::optional<float> interface_scale;
    bool whole_scales = false;
    bool full_screen = false;

    // Printing keys act by their place on the keyboard, and not by the symbol that they type.
    bool keys_by_position = false;

    std::map<SDL_Scancode, Chord> keys;
    std::map<SDL_GameControllerButton, Chord> gamepad;
};

Path usual_settings_file();

// One file, laid over each set of defaults.
struct UserSettings {
    Settings typing{Controls::typing};
    Settings game{Controls::game};
};

// Those that suit the guest of the moment. A reference to `current` follows every change.
class LiveSettings {
public:
    explicit LiveSettings(UserSettings all) : all_(std::move(all)) {}

    const Settings& current() const { return current_; }
    void use(Controls controls);

private:
    UserSettings all_;
    Controls controls_ = Controls::typing;
    Settings current_ = all_.typing;
};

// With no file named, the usual one is read if it is there.
UserSettings read_settings(const std::optional<Path>& file);

}  // namespace alto::ui
