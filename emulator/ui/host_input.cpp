#include "emulator/ui/host_input.hpp"

#include "emulator/ui/scene.hpp"

namespace alto::ui {

HostInput::HostInput(Gui& gui, Console& console, const Settings& settings)
    : gui_(gui),
      console_(console),
      keyboard_(settings, console.keys()),
      mouse_(console),
      gamepads_(settings, console.keys()) {}

bool HostInput::handle(const SDL_Event& event, bool shortcut) {
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) let_go();
    if (mouse_.handle(event)) return false;
    if (event.type == SDL_KEYDOWN) {
        text_is_unwanted_ = (event.key.keysym.mod & KMOD_LALT) != 0;
        keyboard_.skip_text();
    }
    if (event.type == SDL_TEXTINPUT && text_is_unwanted_) return false;

    const bool for_gui = gui_.has_keyboard() && (event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN);
    if (!shortcut && !for_gui) {
        keyboard_.handle(event);
        gamepads_.handle(event);
    }
    return gui_.handle(event) || shortcut;
}

void HostInput::move_by_gamepad() {
    if (!gui_.has_keyboard()) console_.move_mouse(gamepads_.motion(frame_interval));
}

void HostInput::end_frame(bool wants_keyboard) {
    const bool had_keyboard = gui_.has_keyboard();
    gui_.end_frame(wants_keyboard);
    if (gui_.has_keyboard() && !had_keyboard) let_go();
}

void HostInput::let_go() {
    console_.keys().release_all();
    mouse_.set_captured(false);
}

}  // namespace alto::ui
