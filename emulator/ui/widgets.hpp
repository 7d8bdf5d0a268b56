#pragma once

#include "emulator/ui/gui.hpp"
#include "emulator/ui/screen_texture.hpp"

// Large things to touch, each put exactly where it is told. The arrows reach them when the Gui has the
// keyboard, and Return or Space presses one. Labels are any text; those in one window differ, or have ImGui::PushID.
namespace alto::ui {

// Begins a bare ImGui window over the whole display, and returns its box. End it with ImGui::End.
Box begin_page(const char* name, ImGuiWindowFlags more_flags = 0);

void fill_box(Box box, ImU32 colour);

// A rounded box, with a ring if it has the keyboard.
void draw_ground(Gui& gui, Box box, ImU32 colour, float radius, bool focused);

// In this frame.
bool return_pressed();

struct Touch {
    bool pressed = false;  // Just now.
    bool lit = false;      // The pointer is on it.
    bool focused = false;  // The keyboard is on it.
};

// Draws nothing.
Touch touch_area(std::string_view label, Box box);

enum class Emphasis : std::uint8_t { plain, chosen, main };

// The label's size goes by the box's height. Returns true when it is pressed.
bool touch_button(Gui& gui, std::string_view label, Box box, Emphasis emphasis = Emphasis::plain);

// A picture above a title and two lines of text.
struct Card {
    std::string_view title;
    std::string_view caption;
    const ScreenTexture* picture = nullptr;  // Updated at card_picture_size.
    std::string_view stand_in;               // Shown where there is no picture.
};

// All else about a card goes by its width.
float card_height(float width);
Size card_picture_size(float width);

// Returns true when it is pressed.
bool draw_card(Gui& gui, const Card& card, ImVec2 corner, float width);

}  // namespace alto::ui
