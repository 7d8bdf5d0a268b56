#include "emulator/ui/menu.hpp"

#include "emulator/ui/gui.hpp"

namespace alto::ui {
namespace {

bool needs_alt(Shortcut shortcut) { return shortcut < SDLK_F1 || shortcut > SDLK_F12; }

std::string name_of_shortcut(Shortcut shortcut) {
    if (shortcut == SDLK_UNKNOWN) return "";
    return std::string(needs_alt(shortcut) ? "Alt+" : "") + SDL_GetKeyName(shortcut);
}

// On a keyboard without Latin letters, a letter is found by its place on a US one.
Shortcut shortcut_of(const SDL_Keysym& key) {
    const bool foreign = key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return foreign ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

}  // namespace

std::function<void()> draw_menu(const Menu& menu) {
    std::function<void()> picked;
    for (const MenuItem& item : menu) {
        if (item.action) {
            const std::string keys = name_of_shortcut(item.shortcut);
            ImGui::PushID(static_cast<int>(&item - menu.data()));  // Labels may repeat.
            if (ImGui::MenuItem(item.label.c_str(), keys.c_str(), item.ticked, item.enabled)) picked = item.action;
            ImGui::PopID();
        } else if (item.items) {
            if (!ImGui::BeginMenu(item.label.c_str(), item.enabled)) continue;
            if (auto inner = draw_menu(item.items())) picked = std::move(inner);
            ImGui::EndMenu();
        } else if (item.label.empty()) {
            ImGui::Separator();
        } else {
            ImGui::PushTextWrapPos(em(20));
            ImGui::TextColored(ImColor(colour::highlight), "%s", item.label.c_str());
            ImGui::PopTextWrapPos();
        }
    }
    return picked;
}

std::function<void()> find_shortcut(const Menu& menu, const SDL_Keysym& key) {
    for (const MenuItem& item : menu) {
        if (!item.enabled) continue;
        if (auto inner = item.items ? find_shortcut(item.items(), key) : nullptr) return inner;
        const bool modified = !needs_alt(item.shortcut) || (key.mod & KMOD_LALT) != 0;
        if (item.shortcut != SDLK_UNKNOWN && item.shortcut == shortcut_of(key) && modified) return item.action;
    }
    return nullptr;
}

}  // namespace alto::ui
