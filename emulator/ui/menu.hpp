#pragma once

#include <SDL.h>

#include <functional>
#include <string>
#include <vector>

// Menus as data, so that one list serves both for drawing and for shortcuts.
namespace alto::ui {

// A function key alone, or any other with the left Alt key.
using Shortcut = SDL_Keycode;

// With an action it is a command, and with items a submenu. With neither it is a remark or, with no label, a rule.
struct MenuItem {
    std::string label;
    std::function<void()> action;
    Shortcut shortcut = SDLK_UNKNOWN;
    bool ticked = false;
    bool enabled = true;
    std::function<std::vector<MenuItem>()> items;
};

using Menu = std::vector<MenuItem>;

// Draws into the current ImGui menu or menu bar. Returns the action that was picked, if any.
std::function<void()> draw_menu(const Menu& menu);

// Returns the action that has this key as its shortcut, if any.
std::function<void()> find_shortcut(const Menu& menu, const SDL_Keysym& key);

}  // namespace alto::ui
