#include "emulator/ui/widgets.hpp"

namespace alto::ui {
namespace {

float card_margin(float width) { return std::round(width / 24); }

TextStyle card_title(float width) {
    return {.face = Face::title, .size = std::clamp(width / 11, 16.0F, 56.0F), .most_lines = 1};
}

TextStyle card_caption(float width) {
    return {.size = std::clamp(width / 19, 12.0F, 32.0F), .colour = colour::quiet, .most_lines = 2};
}

}  // namespace

Box begin_page(const char* name, ImGuiWindowFlags more_flags) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus | more_flags);
    ImGui::PopStyleVar();
    return {0, 0, size.x, size.y};
}

void fill_box(Box box, ImU32 colour) { ImGui::GetWindowDrawList()->AddRectFilled(box.corner(), box.end(), colour); }

void draw_ground(Gui& gui, Box box, ImU32 colour, float radius, bool focused) {
    const float ring = focused ? std::round(3 * gui.scale()) : 0;
    if (focused) gui.rounding().fill(box, colour::text, radius);
    gui.rounding().fill(box.inset(ring), colour, radius - ring);
}

bool return_pressed() {
    return ImGui::IsKeyPressed(SDL_SCANCODE_RETURN, false) || ImGui::IsKeyPressed(SDL_SCANCODE_KP_ENTER, false);
}

Touch touch_area(std::string_view label, Box box) {
    ImGui::SetCursorScreenPos(box.corner());
    ImGui::PushID(label.data(), label.data() + label.size());
    const bool clicked = ImGui::InvisibleButton("area", {std::max(box.width, 1.0F), std::max(box.height, 1.0F)});
    ImGui::PopID();
    const bool focused = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
    return {clicked || (focused && return_pressed()), ImGui::IsItemHovered(), focused};
}

bool touch_button(Gui& gui, std::string_view label, Box box, Emphasis emphasis) {
    const Touch touch = touch_area(label, box);
    const bool main = emphasis == Emphasis::main;
    ImU32 ground = touch.lit ? colour::lit_button : colour::button;
    if (emphasis == Emphasis::chosen) ground = colour::accent;
    if (main) ground = touch.lit ? colour::lit_highlight : colour::highlight;
    draw_ground(gui, box, ground, box.height / 5, touch.focused);

    TextStyle style{Face::strong, std::round(box.height * 0.36F), main ? colour::ink : colour::text, Align::centre, 1};
    const Box room = box.inset(box.height / 6);
    const float wanted = gui.lettering().measure(label, style).x;
    if (wanted > room.width) style.size = std::floor(style.size * std::max(0.95F * room.width / wanted, 0.6F));
    gui.lettering().draw_in_middle(label, style, room);
    return touch.pressed;
}

Size card_picture_size(float width) {
    const int across = std::max(static_cast<int>(width - 2 * card_margin(width)), 1);
    return {across, across * screen_height / screen_width};
}

float card_height(float width) {
    return static_cast<float>(card_picture_size(width).height) + 3 * card_margin(width) +
           card_title(width).line_height() + 2 * card_caption(width).line_height();
}

bool draw_card(Gui& gui, const Card& card, ImVec2 corner, float width) {
    const Box box{corner.x, corner.y, width, card_height(width)};
    const Touch touch = touch_area(card.title, box);
    if (!ImGui::IsItemVisible()) return touch.pressed;
    draw_ground(gui, box, touch.lit || touch.focused ? colour::button : colour::panel, card_margin(width),
                touch.focused);

    Box rest = box.inset(card_margin(width));
    const Size size = card_picture_size(width);
    const Box frame = rest.cut_top(static_cast<float>(size.height));
    fill_box(frame, colour::well);
    if (card.picture != nullptr) {
        card.picture->draw(frame.corner(), size);
    } else {
        gui.lettering().draw_in_middle(card.stand_in, {Face::title, width / 4, colour::lit_button, Align::centre, 1},
                                       frame);
    }
    rest.cut_top(card_margin(width) * 0.75F);
    rest.cut_top(gui.lettering().draw(card.title, card_title(width), rest));
    gui.lettering().draw(card.caption, card_caption(width), rest);
    return touch.pressed;
}

}  // namespace alto::ui
