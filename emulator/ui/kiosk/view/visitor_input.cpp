#include "emulator/ui/kiosk/view/visitor_input.hpp"

#include "emulator/ui/guest_signs.hpp"
#include "emulator/ui/host_mouse.hpp"

namespace alto::kiosk {
namespace {

using ui::Finger;

constexpr float least_mouse_move = 12;  // Footsteps shake a mouse by less.
constexpr int least_tilt = SDL_JOYSTICK_AXIS_MAX / 4;

Finger finger_of(const SDL_TouchFingerEvent& touch) {
    return {Finger::Device::mouse, static_cast<int>(touch.fingerId), 1};
}

Key alto_button(Uint8 button) {
    const auto* known = std::ranges::find(ui::mouse_buttons, button, &ui::MouseButton::sdl);
    return known == ui::mouse_buttons.end() ? Key::mouse_left : known->key;
}

ui::UserSettings visitors_settings() {
    ui::UserSettings settings = ui::read_settings(std::nullopt);
    settings.game.gamepad[SDL_CONTROLLER_BUTTON_START] = {Key::carriage_return};
    return settings;
}

}  // namespace

VisitorInput::VisitorInput(Kiosk& kiosk, const ui::Window& window)
    : kiosk_(kiosk), window_(window), settings_(visitors_settings()), held_([this](lab::KeyEdge edge) {
          down_[static_cast<unsigned>(edge.key)] = edge.down;
          kiosk_.press(edge);
      }) {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");  // Each finger is followed by itself.
    choose_key_map();
}

void VisitorInput::choose_key_map() {
    settings_.use(kiosk_.panel() == Panel::none ? ui::controls_for(kiosk_.stage().front().machine())
                                                : ui::Controls::game);
}

void VisitorInput::handle(const SDL_Event& event) {
    choose_key_map();
    if (handle_own_key(event)) return;
    const auto mouse_place = [&](int x, int y) {
        const float ratio = window_.pixels_per_point();
        return ImVec2{static_cast<float>(x) * ratio, static_cast<float>(y) * ratio};
    };
    const auto finger_place = [&] {
        const ImVec2 size = ui::to_vector(window_.size());
        return ImVec2{event.tfinger.x * size.x, event.tfinger.y * size.y};
    };
    switch (event.type) {
        case SDL_KEYDOWN:
            if (event.key.repeat == 0) kiosk_.touch();  // Or a bag left on the keyboard would hold the kiosk.
            break;
        case SDL_MOUSEWHEEL: kiosk_.touch(); break;
        case SDL_MOUSEMOTION: move_mouse(mouse_place(event.motion.x, event.motion.y)); break;
        case SDL_MOUSEBUTTONDOWN:
            press_pointer({Finger::Device::mouse, event.button.button}, mouse_place(event.button.x, event.button.y),
                          alto_button(event.button.button));
            break;
        case SDL_MOUSEBUTTONUP: release_pointer({Finger::Device::mouse, event.button.button}); break;
        case SDL_FINGERDOWN:
            mouse_in_use_ = false;
            press_pointer(finger_of(event.tfinger), finger_place(), Key::mouse_left);
            break;
        case SDL_FINGERMOTION:
            kiosk_.touch();
            if (held_.holds(finger_of(event.tfinger))) steer(finger_place());
            break;
        case SDL_FINGERUP: release_pointer(finger_of(event.tfinger)); break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) let_go();
            break;
        default: handle_joystick(event);
    }
    keyboard_.handle(event);
    gamepads_.handle(event);
}

bool VisitorInput::handle_own_key(const SDL_Event& event) {
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    if (is_key && event.key.keysym.scancode == SDL_SCANCODE_F12) {
        if (event.key.repeat == 0) kiosk_.hold_staff_door(event.type == SDL_KEYDOWN);
        return true;
    }
    const auto pressed = [&](SDL_Scancode key, SDL_GameControllerButton button) {
        return (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.scancode == key) ||
               (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == button);
    };
    const bool forwards = pressed(SDL_SCANCODE_PAGEDOWN, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    if (!forwards && !pressed(SDL_SCANCODE_PAGEUP, SDL_CONTROLLER_BUTTON_LEFTSHOULDER)) return false;
    kiosk_.show(kiosk_.shown() + (forwards ? 1 : kiosk_.stages().size() - 1));
    return true;
}

// One that SDL does not know as a gamepad plays no game, but still shows that someone is there.
void VisitorInput::handle_joystick(const SDL_Event& event) {
    if (event.type == SDL_JOYDEVICEADDED) SDL_JoystickOpen(event.jdevice.which);
    if (event.type == SDL_JOYDEVICEREMOVED) SDL_JoystickClose(SDL_JoystickFromInstanceID(event.jdevice.which));
    if (event.type == SDL_JOYBUTTONDOWN || (event.type == SDL_JOYHATMOTION && event.jhat.value != SDL_HAT_CENTERED))
        kiosk_.touch();
    if (event.type != SDL_JOYAXISMOTION) return;
    Sint16 at_rest = 0;
    SDL_JoystickGetAxisInitialState(SDL_JoystickFromInstanceID(event.jaxis.which), event.jaxis.axis, &at_rest);
    if (std::abs(event.jaxis.value - at_rest) > least_tilt) kiosk_.touch();
}

// The first that is heard of the mouse is only where it lies.
void VisitorInput::move_mouse(ImVec2 place) {
    if (!mouse_) mouse_ = place;
    if (!kiosk_.visiting() && std::hypot(place.x - mouse_->x, place.y - mouse_->y) < least_mouse_move) return;
    mouse_ = place;
    mouse_in_use_ = true;
    kiosk_.touch();
    if (contains(picture, place)) steer(place);
}

void VisitorInput::steer(ImVec2 place) {
    kiosk_.point_at(ui::alto_pixel(place.x - picture.x, static_cast<int>(picture.width), screen_width),
                    ui::alto_pixel(place.y - picture.y, static_cast<int>(picture.height), screen_height));
}

// The touch that wakes the kiosk fires no shot.
void VisitorInput::press_pointer(Finger finger, ImVec2 place, Key button) {
    release_pointer(finger);
    const bool awake = kiosk_.visiting();
    kiosk_.touch();
    const auto spot =
        std::find_if(hotspots.rbegin(), hotspots.rend(), [&](const Hotspot& one) { return contains(one.box, place); });
    if (spot != hotspots.rend()) {
        if (spot->release) releases_[finger] = spot->release;
        spot->press();
    } else if (awake && contains(picture, place)) {
        steer(place);
        held_.press(finger, {button});
    }
}

void VisitorInput::release_pointer(Finger finger) {
    held_.release(finger);
    if (const auto release = releases_.extract(finger)) release.mapped()();
}

void VisitorInput::let_go() {
    releases_.clear();
    held_.release_all();
    kiosk_.hold_staff_door(false);
}

void VisitorInput::follow_kiosk(Seconds elapsed) {
    const ui::Motion motion = gamepads_.motion(elapsed);
    if (kiosk_.visiting()) {
        if (motion != ui::Motion{}) kiosk_.move_mouse(motion.dx, motion.dy);
    } else {
        let_go();
        mouse_in_use_ = false;
    }
    choose_key_map();
}

ui::Chord VisitorInput::chord_of(const std::string& cap) const {
    if (cap.size() == 1 || cap == "space") return {keystroke_for(cap.size() == 1 ? cap.front() : ' ').value().key};
    static const std::map<std::string, const char*> names{
        {"esc", "Escape"}, {"ctrl", "Left Ctrl"}, {"shift", "Left Shift"}};
    const auto& keys = settings_.current().keys;
    const auto bound = keys.find(SDL_GetScancodeFromName(names.contains(cap) ? names.at(cap) : cap.c_str()));
    return bound == keys.end() ? ui::Chord{} : bound->second;
}

Caps VisitorInput::caps() {
    const auto is_down = [this](const std::string& cap) {
        const ui::Chord chord = chord_of(cap);
        return !chord.empty() && std::ranges::all_of(chord, [&](Key key) { return down_[static_cast<unsigned>(key)]; });
    };
    const auto press = [this](const std::string& cap, bool down) {
        const Finger finger{Finger::Device::panel, static_cast<int>(std::hash<std::string>()(cap))};
        const std::optional<Keystroke> symbol = cap.size() == 1 ? keystroke_for(cap.front()) : std::nullopt;
        if (!down) return held_.release(finger);
        symbol && symbol->shifted ? held_.press_symbol(finger, *symbol) : held_.press(finger, chord_of(cap));
    };
    return {is_down, press};
}

bool VisitorInput::wants_host_pointer() const {
    if (!mouse_in_use_ || !mouse_) return false;
    return kiosk_.panel() != Panel::none || !contains(picture, *mouse_) ||
           !ui::has_cursor(kiosk_.stage().front().machine());
}

}  // namespace alto::kiosk
