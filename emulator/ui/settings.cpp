#include "emulator/ui/settings.hpp"

#include <array>
#include <set>
#include <utility>

#include "support/toml_table.hpp"

namespace alto::ui {
namespace {

constexpr std::int64_t settings_version = 1;

std::optional<bool> read_switch(const toml::table& table, std::string_view key) {
    return toml_value(table, key, "true or false", [](const toml::node& node) { return node.value_exact<bool>(); });
}

// Empty if it is not there.
const toml::table& section_of(const toml::table& file, std::string_view name) {
    static const toml::table none;
    const toml::node* node = file.get(name);
    if (node != nullptr && !node->is_table())
        throw toml_fault(*node, fmt::format("'{0}' must be a section, [{0}]", name));
    return node == nullptr ? none : *node->as_table();
}

Key read_alto_key(const toml::node& node) {
    const std::optional<std::string> name = node.value_exact<std::string>();
    if (!name)
        throw toml_fault(node, R"(expected an Alto key in quotes, a list such as ["CTRL", "C"], or [] for none)");
    if (const std::optional<Key> key = key_named(*name)) return *key;
    const std::optional<Keystroke> stroke = name->size() == 1 ? keystroke_for(name->front()) : std::nullopt;
    if (stroke && !stroke->shifted) return stroke->key;

    std::vector<std::string_view> names;
    for (unsigned code = 0; code < key_limit; ++code) {
        const std::string_view known = name_of(static_cast<Key>(code));
        if (known.size() > 1 && (known.size() > 2 || known.front() != 'D')) names.push_back(known);
    }
    throw toml_fault(node, fmt::format("the Alto has no key '{}'; expected a letter, a digit or one of {}", *name,
                                       fmt::join(names, ", ")));
}

Chord read_chord(const toml::node& node) {
    if (!node.is_array()) return {read_alto_key(node)};
    Chord chord;
    for (const toml::node& element : *node.as_array()) chord.push_back(read_alto_key(element));
    return chord;
}

SDL_Scancode host_key_named(const std::string& name, const toml::node& place) {
    const SDL_Scancode key = SDL_GetScancodeFromName(name.c_str());
    if (key == SDL_SCANCODE_UNKNOWN) {
        throw toml_fault(place,
                         fmt::format("there is no host key '{}'; expected a name such as A, 1, Up, F4, PageDown, "
                                     "CapsLock, \"Right Ctrl\" or \"Keypad 5\"",
                                     name));
    }
    if (key == shortcut_key || key == full_screen_key || key == capture_key) {
        throw toml_fault(place, fmt::format("'{}' is kept for the window; choose another key", name));
    }
    return key;
}

SDL_GameControllerButton button_named(const std::string& name, const toml::node& place) {
    const SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name.c_str());
    if (button != SDL_CONTROLLER_BUTTON_INVALID) return button;
    std::array<std::string_view, SDL_CONTROLLER_BUTTON_MAX> names;
    for (std::size_t known = 0; known < names.size(); ++known) {
        names[known] = SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(known));
    }
    throw toml_fault(place, fmt::format("there is no gamepad button '{}'; expected {}", name, fmt::join(names, ", ")));
}

template <typename Control>
void read_bindings(const toml::table& table, std::map<Control, Chord>& bindings, const auto& control_named) {
    std::set<Control> given;
    for (const auto& [name, node] : table) {
        const Control control = control_named(std::string(name.str()), node);
        if (!given.insert(control).second) throw toml_fault(node, fmt::format("'{}' is given twice", name.str()));
        bindings[control] = read_chord(node);
    }
}

void lay_over(Settings& settings, const toml::table& table) {
    if (const auto scale = toml_number(table, "interface_scale", 0.75, 4.0))
        settings.interface_scale = static_cast<float>(*scale);
    settings.whole_scales = read_switch(table, "whole_scales").value_or(settings.whole_scales);
    settings.full_screen = read_switch(table, "full_screen").value_or(settings.full_screen);
    settings.keys_by_position = read_switch(table, "keys_by_position").value_or(settings.keys_by_position);
    read_bindings(section_of(table, "keys"), settings.keys, host_key_named);
    read_bindings(section_of(table, "gamepad"), settings.gamepad, button_named);
}

}  // namespace

Settings::Settings(Controls controls)
    : keys{
          {SDL_SCANCODE_ESCAPE, {Key::esc}},
          {SDL_SCANCODE_TAB, {Key::tab}},
          {SDL_SCANCODE_RETURN, {Key::carriage_return}},
          {SDL_SCANCODE_KP_ENTER, {Key::carriage_return}},
          {SDL_SCANCODE_BACKSPACE, {Key::bs}},
          {SDL_SCANCODE_DELETE, {Key::del}},
          {SDL_SCANCODE_LCTRL, {Key::ctrl}},
          {SDL_SCANCODE_RCTRL, {Key::ctrl}},
          {SDL_SCANCODE_LSHIFT, {Key::left_shift}},
          {SDL_SCANCODE_RSHIFT, {Key::right_shift}},
          {SDL_SCANCODE_CAPSLOCK, {Key::lock}},
          {SDL_SCANCODE_LEFT, {Key::arrow}},
          {SDL_SCANCODE_UP, {Key::right_shift, Key::arrow}},
          {SDL_SCANCODE_DOWN, {Key::lf}},
          {SDL_SCANCODE_F1, {Key::blank_top}},
          {SDL_SCANCODE_F2, {Key::blank_middle}},
          {SDL_SCANCODE_F3, {Key::blank_bottom}},
          {SDL_SCANCODE_F5, {Key::keyset_1}},
          {SDL_SCANCODE_F6, {Key::keyset_2}},
          {SDL_SCANCODE_F7, {Key::keyset_3}},
          {SDL_SCANCODE_F8, {Key::keyset_4}},
          {SDL_SCANCODE_F9, {Key::keyset_5}},
          {SDL_SCANCODE_HOME, {Key::fl3}},
          {SDL_SCANCODE_END, {Key::fl4}},
          {SDL_SCANCODE_PAGEDOWN, {Key::fr5}},
      },
      gamepad{
          {SDL_CONTROLLER_BUTTON_A, {Key::mouse_left}},
          {SDL_CONTROLLER_BUTTON_X, {Key::mouse_middle}},
          {SDL_CONTROLLER_BUTTON_B, {Key::mouse_right}},
          {SDL_CONTROLLER_BUTTON_Y, {Key::space}},
          {SDL_CONTROLLER_BUTTON_START, {Key::carriage_return}},
          {SDL_CONTROLLER_BUTTON_BACK, {Key::esc}},
          {SDL_CONTROLLER_BUTTON_DPAD_UP, {Key::w}},
          {SDL_CONTROLLER_BUTTON_DPAD_LEFT, {Key::a}},
          {SDL_CONTROLLER_BUTTON_DPAD_DOWN, {Key::s}},
          {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {Key::d}},
      } {
    if (controls != Controls::game) return;

    // Games steer by the keyset, which leaves the keyboard free for messages.
    keys[SDL_SCANCODE_LEFT] = gamepad[SDL_CONTROLLER_BUTTON_DPAD_LEFT] = {Key::keyset_1};
    keys[SDL_SCANCODE_RIGHT] = gamepad[SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = {Key::keyset_2};
    keys[SDL_SCANCODE_UP] = gamepad[SDL_CONTROLLER_BUTTON_DPAD_UP] = {Key::keyset_3};
    keys[SDL_SCANCODE_DOWN] = gamepad[SDL_CONTROLLER_BUTTON_DPAD_DOWN] = {Key::keyset_4};
    gamepad[SDL_CONTROLLER_BUTTON_A] = {Key::keyset_5};
    gamepad[SDL_CONTROLLER_BUTTON_B] = gamepad[SDL_CONTROLLER_BUTTON_X] = {Key::tab};
    gamepad[SDL_CONTROLLER_BUTTON_Y] = gamepad[SDL_CONTROLLER_BUTTON_START] = {Key::blank_top};
}

void LiveSettings::use(Controls controls) {
    if (std::exchange(controls_, controls) != controls) current_ = controls == Controls::game ? all_.game : all_.typing;
}

Path usual_settings_file() { return config_folder() / "settings.toml"; }

UserSettings read_settings(const std::optional<Path>& file) {
    UserSettings settings;
    std::error_code absent;
    if (!file && !std::filesystem::exists(usual_settings_file(), absent)) return settings;
    const toml::table table = read_toml(file ? *file : usual_settings_file());
    require_toml_version(table, settings_version);
    allow_only(table,
               {"version", "interface_scale", "whole_scales", "full_screen", "keys_by_position", "keys", "gamepad"});

    lay_over(settings.typing, table);
    lay_over(settings.game, table);
    return settings;
}

}  // namespace alto::ui
