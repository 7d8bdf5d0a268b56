#include "emulator/ui/held_keys.hpp"

namespace alto::ui {
namespace {

constexpr unsigned code_of(Key key) { return static_cast<unsigned>(key); }

constexpr bool is_modifier(Key key) {
    return key == Key::left_shift || key == Key::right_shift || key == Key::ctrl || key == Key::lock;
}

}  // namespace

void HeldKeys::press(Finger finger, const Chord& chord) {
    chords_[finger] = chord;
    shifting_.reset();
    send_changes();
}

void HeldKeys::press_symbol(Finger finger, Keystroke symbol) {
    // Two symbols of one Alto key may be on two host keys, and a quick typist's strokes overlap.
    std::erase_if(chords_, [&](const auto& held) { return held.second == Chord{symbol.key}; });
    send_changes();

    chords_[finger] = {symbol.key};
    shifting_ = {finger, symbol.shifted};
    send_changes();
}

void HeldKeys::release(Finger finger) {
    if (chords_.erase(finger) != 0) send_changes();
}

void HeldKeys::release_all() {
    chords_.clear();
    send_changes();
}

void HeldKeys::send_changes() {
    std::bitset<key_limit> wanted;
    for (const auto& [finger, chord] : chords_) {
        for (const Key key : chord) wanted.set(code_of(key));
    }
    if (shifting_ && !holds(shifting_->finger)) shifting_.reset();
    if (shifting_ && shifting_->shifted != (wanted[code_of(Key::left_shift)] || wanted[code_of(Key::right_shift)])) {
        wanted[code_of(Key::left_shift)] = shifting_->shifted && down_[code_of(Key::left_shift)];
        wanted[code_of(Key::right_shift)] = shifting_->shifted && !down_[code_of(Key::left_shift)];
    }

    // Modifiers change while no key that comes or goes with them is down.
    const auto send_those = [&](bool modifiers, bool down) {
        for (unsigned code = 0; code < key_limit; ++code) {
            const auto key = static_cast<Key>(code);
            if (is_modifier(key) == modifiers && wanted[code] == down && down_[code] != down) send_({key, down});
        }
    };
    send_those(false, false);
    send_those(true, false);
    send_those(true, true);
    send_those(false, true);
    down_ = wanted;
}

}  // namespace alto::ui
