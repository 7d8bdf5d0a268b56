#include "emulator/ui/host_keyboard.hpp"

#include <utility>

namespace alto::ui {
namespace {

Finger finger_on(SDL_Scancode key) { return {Finger::Device::keyboard, key}; }

std::optional<Keystroke> stroke_of(int character) {
    return character >= ' ' && character <= '~' ? keystroke_for(static_cast<char>(character)) : std::nullopt;
}

// The key in this place on a US keyboard. The one left of 1, which the Alto lacks, stands for its arrow.
Chord chord_at(SDL_Scancode key) {
    // Scancodes are USB's usage numbers, which run in this order from A. The four after 0 print nothing.
    constexpr std::string_view caps = "abcdefghijklmnopqrstuvwxyz1234567890\n\n\n\n -=[]\\\\;'_,./";
    const auto place = static_cast<std::size_t>(key - SDL_SCANCODE_A);
    const std::optional<Keystroke> stroke = place < caps.size() ? stroke_of(caps[place]) : std::nullopt;
    return stroke ? Chord{stroke->key} : Chord{};
}

}  // namespace

void HostKeyboard::handle(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) type(event.text.text);
    if (event.type == SDL_KEYDOWN) {
        skip_text();
        if (event.key.repeat == 0) press(event.key.keysym);
    }
    if (event.type == SDL_KEYUP) {
        const SDL_Scancode key = event.key.keysym.scancode;
        if (key != SDL_SCANCODE_CAPSLOCK || !follows_caps_lock()) held_.release(finger_on(key));
        if (key == last_key_ && awaited_ == Awaited::text_of_held_key) awaited_ = Awaited::text_of_lifted_key;
    }
}

// The Alto's LOCK stays down until it is pressed again, so it goes by the host's light.
bool HostKeyboard::follows_caps_lock() const {
    const auto bound = settings_.keys.find(SDL_SCANCODE_CAPSLOCK);
    return bound != settings_.keys.end() && bound->second == Chord{Key::lock};
}

void HostKeyboard::press(const SDL_Keysym& key) {
    if (follows_caps_lock()) {
        const Finger lock = finger_on(SDL_SCANCODE_CAPSLOCK);
        if ((key.mod & KMOD_CAPS) == 0) held_.release(lock);
        if ((key.mod & KMOD_CAPS) != 0) held_.press(lock, {Key::lock});
        if (key.scancode == SDL_SCANCODE_CAPSLOCK) return;
    }

    const Finger finger = finger_on(key.scancode);
    if (const auto bound = settings_.keys.find(key.scancode); bound != settings_.keys.end()) {
        held_.press(finger, bound->second);
    } else if (settings_.keys_by_position) {
        held_.press(finger, chord_at(key.scancode));
    } else if ((key.mod & KMOD_CTRL) != 0) {  // The host makes no text of these.
        const std::optional<Keystroke> stroke = stroke_of(key.sym);
        held_.press(finger, stroke ? Chord{stroke->key} : chord_at(key.scancode));
    } else {
        last_key_ = key.scancode;
        awaited_ = Awaited::text_of_held_key;
    }
}

void HostKeyboard::type(std::string_view text) {
    const Awaited awaited = std::exchange(awaited_, Awaited::nothing);
    if (awaited == Awaited::nothing || text.empty()) return;

    // A letter's case is left to SHIFT and LOCK. What the Alto lacks, such as Cyrillic, goes by the key's place.
    const Finger finger = finger_on(last_key_);
    const std::optional<Keystroke> stroke = stroke_of(text.front());
    if (!stroke) {
        held_.press(finger, chord_at(last_key_));
    } else if (SDL_isalpha(text.front()) != 0 || stroke->key == Key::space) {
        held_.press(finger, {stroke->key});
    } else {
        held_.press_symbol(finger, *stroke);
    }
    if (awaited == Awaited::text_of_lifted_key) held_.release(finger);
}

}  // namespace alto::ui
