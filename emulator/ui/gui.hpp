#pragma once

#include <imgui.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/ui/lettering.hpp"
#include "emulator/ui/rounding.hpp"
#include "emulator/ui/window.hpp"

namespace alto::ui {

// Dear ImGui on a window, in our font and colours. Its coordinates are the display's own pixels.
class Gui {
public:
    // Without a `scale` it follows the display that the window is on.
    Gui(Window& window, std::optional<float> scale);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    // ImGui samples keys and buttons once a frame, so this returns true if it needs one before the next event.
    bool handle(const SDL_Event& event);

    // While a menu or dialog is open, or the last frame wanted it. At other times ImGui is shown no key.
    bool has_keyboard() const { return has_keyboard_; }

    // A frame is cheap, and need not be presented.
    void begin_frame();
    void end_frame(bool wants_keyboard = false);

    // Draws the last frame, unless the window shows it already.
    void present();

    // The contents of a texture have changed.
    void invalidate() { presented_.clear(); }

    Window& window() const { return window_; }
    Lettering& lettering() { return lettering_; }
    Rounding& rounding() { return rounding_; }

    // For ImGui::PushFont. Ask again in each frame.
    ImFont* fixed_font() const { return fixed_font_; }
    ImFont* large_font() const { return large_font_; }

    // Known before the first frame.
    float scale() const { return scale_; }
    int line_height() const;
    int menu_bar_height() const;

private:
    void rescale();
    void move_pointer(int x, int y);

    Window& window_;
    std::optional<float> chosen_scale_;
    float scale_ = 0;
    Owned<SDL_Texture> font_;
    ImFont* fixed_font_ = nullptr;
    ImFont* large_font_ = nullptr;
    Lettering lettering_;
    Rounding rounding_{window_};
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons_{};
    Uint16 modifiers_ = KMOD_NONE;
    bool has_keyboard_ = false;
    std::string presented_;
};

// A length in lines of text, rounded to whole pixels.
float em(float lines);

inline ImVec2 to_vector(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

// These take any text: none of it is a format or an identifier.
void show_text(std::string_view text);
void show_wrapped(std::string_view text);
void show_in_colour(ImU32 colour, std::string_view text);

// Opens a dialog in the middle of the window, as large as `size` if there is room. If it returns true, end it with
// end_dialog. Escape and the close button clear `open`.
bool begin_dialog(const char* title, ImVec2 size, bool& open);
void end_dialog(bool open);

}  // namespace alto::ui
