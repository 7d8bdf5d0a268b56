#pragma once

#include "emulator/ui/held_keys.hpp"
#include "emulator/ui/settings.hpp"

namespace alto::ui {

// Turns the host's key events into the Alto's keys.
//
// A key in the settings holds its chord. Any other waits for the text that the host makes of it, and holds the Alto's
// key for that symbol, so that every layout, AltGr and dead keys work. Either is down for as long as the host's key is.
class HostKeyboard {
public:
    HostKeyboard(const Settings& settings, HeldKeys& held) : settings_(settings), held_(held) {}

    // Ignores events of other kinds.
    void handle(const SDL_Event& event);

    // The key that was just pressed went elsewhere, and its text is not the Alto's either.
    void skip_text() { awaited_ = Awaited::nothing; }

private:
    enum class Awaited : std::uint8_t { nothing, text_of_held_key, text_of_lifted_key };

    void press(const SDL_Keysym& key);
    void type(std::string_view text);
    bool follows_caps_lock() const;

    const Settings& settings_;
    HeldKeys& held_;
    Awaited awaited_ = Awaited::nothing;
    SDL_Scancode last_key_ = SDL_SCANCODE_UNKNOWN;
};

}  // namespace alto::ui
