#include "emulator/ui/launcher/page.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <utility>

namespace alto::ui {
namespace {

// In units.
constexpr float button_height = 2.75F;
constexpr float gap = 0.75F;
constexpr float margin = 2;
constexpr float widest_text = 52;

float unit_for(const Gui& gui) {
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float fitting = room.x > room.y ? std::min(room.x / 90, room.y / 44) : room.x / 54;
    return std::round(std::clamp(fitting, 13 * gui.scale(), 22 * gui.scale()));
}

// A finger that moves is not pressing what it came down on.
void scroll_by_dragging(float threshold) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImGuiIO& io = ImGui::GetIO();
    if (!window.InnerRect.Contains(io.MouseClickedPos[0]) || io.WantTextInput || ImGui::GetScrollMaxY() == 0 ||
        !ImGui::IsMouseDragging(ImGuiMouseButton_Left, threshold))
        return;
    ImGui::ClearActiveID();
    ImGui::SetScrollY(ImGui::GetScrollY() - io.MouseDelta.y);
}

}  // namespace

Page::Page(Gui& gui, const Head& head, bool just_opened) : gui_(gui), unit_(unit_for(gui)) {
    Box below = begin_page("launcher");
    const float width = std::min(below.width - 2 * margin * unit_, head.wide ? below.width : widest_text * unit_);
    Box room = below.centred(width, below.height);
    draw_head(head, room);
    below.cut_top(room.y);
    fill_box(below.cut_top(1), colour::panel);

    ImGui::SetCursorScreenPos(below.corner());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::backdrop);
    ImGui::PushStyleColor(ImGuiCol_ScrollbarBg, colour::backdrop);
    if (just_opened) ImGui::SetNextWindowScroll({0, 0});
    ImGui::BeginChild("rows", below.size(), false, ImGuiWindowFlags_NavFlattened);
    ImGui::PopStyleColor(2);
    scroll_by_dragging(unit_);
    rest_ = {room.x, ImGui::GetCursorScreenPos().y + std::round(gap * unit_), room.width, 0};
    wants_focus_ = just_opened;
}

void Page::end() {
    ImGui::SetCursorScreenPos(rest_.corner());
    ImGui::Dummy({1, unit_});
    ImGui::EndChild();
    ImGui::End();
    if (action_) action_();
}

// The buttons stand beside the title if there is room, and otherwise under it.
void Page::draw_head(const Head& head, Box& room) {
    Lettering& lettering = gui_.lettering();
    const TextStyle title{.face = Face::title, .size = 2.25F * unit_, .most_lines = 1};
    const TextStyle subtitle{.size = 0.95F * unit_, .colour = colour::quiet, .most_lines = 1};
    float buttons = -gap * unit_;
    for (const Choice& choice : head.choices) buttons += width_of(choice) + gap * unit_;

    room.cut_top(0.75F * unit_);
    Box words = room.cut_top(title.line_height() + subtitle.line_height());
    const bool beside = words.width - buttons > 21 * unit_;
    Box row = beside ? words.cut_right(buttons).centred(buttons, button_height * unit_) : Box{};
    words.cut_top(lettering.draw(head.title, title, words));
    lettering.draw(head.subtitle, subtitle, words);
    room.cut_top(unit_);
    if (!beside) {
        row = room.cut_top(button_height * unit_);
        room.cut_top(unit_);
    }
    const float stretch = row.width / buttons;
    for (const Choice& choice : head.choices) {
        draw_choice(choice, row.cut_left(stretch * width_of(choice)));
        row.cut_left(stretch * gap * unit_);
    }
}

float Page::width_of(const Choice& choice) const {
    const float label = gui_.lettering().measure(choice.label, {Face::strong, unit_}).x;
    return std::clamp(label + 2.25F * unit_, 5 * unit_, 20 * unit_);
}

void Page::draw_choice(const Choice& choice, Box box) {
    if (touch_button(gui_, choice.label, box, choice.emphasis)) action_ = choice.action;
}

Box Page::next_row(float height) {
    const Box row{rest_.x, rest_.y, rest_.width, std::round(height)};
    rest_.y += row.height + std::round(gap * unit_);
    return row;
}

// To the item just drawn.
void Page::offer_focus() {
    if (!std::exchange(wants_focus_, false)) return;
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
    ImGui::SetFocusID(ImGui::GetItemID(), ImGui::GetCurrentWindow());
    ImGuiContext& context = *ImGui::GetCurrentContext();
    context.NavDisableHighlight = false;
    context.NavInitRequest = false;  // A new window would give it to the head.
    context.NavInitResultId = 0;
}

void Page::heading(std::string_view text) {
    const Box row = next_row(button_height * unit_ * 0.85F);
    gui_.lettering().draw_in_middle(text, {Face::strong, 1.15F * unit_, colour::highlight, Align::left, 1}, row);
}

void Page::paragraph(std::string_view text, ImU32 colour) {
    const TextStyle style{.size = unit_, .colour = colour};
    gui_.lettering().draw(text, style, next_row(gui_.lettering().measure(text, style, rest_.width).y));
}

void Page::choices(const std::vector<Choice>& choices) {
    Box row;
    for (const Choice& choice : choices) {
        if (row.width < width_of(choice)) row = next_row(button_height * unit_);
        ImGui::PushID(static_cast<int>(&choice - choices.data()));  // Labels may repeat.
        draw_choice(choice, row.cut_left(width_of(choice)));
        ImGui::PopID();
        offer_focus();
        row.cut_left(gap * unit_);
    }
    rest_.y += std::round(gap * unit_);
}

void Page::field(std::string_view label, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    Box row = next_row(button_height * unit_);
    gui_.lettering().draw_in_middle(label, {.size = unit_}, row.cut_left(6.5F * unit_));
    ImGui::PushFont(gui_.large_font());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {unit_, std::floor((row.height - ImGui::GetFontSize()) / 2)});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_NavHighlight, 0U);
    ImGui::PushID(label.data(), label.data() + label.size());
    const ImGuiID id = ImGui::GetID("##field");
    draw_ground(gui_, row, colour::panel, row.height / 5, ImGui::GetFocusID() == id);
    ImGui::SetCursorScreenPos(row.corner());
    ImGui::SetNextItemWidth(row.width);
    const bool arrived = ImGui::GetCurrentContext()->NavJustMovedToId == id && ImGui::GetActiveID() != id;
    if (std::exchange(wants_focus_, false) || arrived) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##field", hint, &text, flags);
    entered_ = entered_ || (ImGui::IsItemDeactivated() && return_pressed());
    ImGui::PopID();
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

void Page::grid(const Grid& grid, const std::function<std::function<void()>(std::size_t, Box)>& draw) {
    const float between = std::round(gap * unit_);
    const float columns = std::max(std::floor((rest_.width + between) / (grid.narrowest + between)), 1.0F);
    const float width = std::floor((rest_.width + between) / columns - between);
    const float height = grid.height_for_width(width);
    const ImRect view = ImGui::GetCurrentWindow()->InnerRect;
    ImGui::PushID(++grids_);
    Box row;
    for (std::size_t cell = 0; cell < grid.count; ++cell) {
        if (cell % static_cast<std::size_t>(columns) == 0) row = next_row(height);
        const Box box = row.cut_left(width);
        row.cut_left(between);

        // The arrows can only go to what is drawn.
        if (box.y > view.Max.y + view.GetHeight() || box.end().y < view.Min.y - view.GetHeight()) continue;
        ImGui::PushID(static_cast<int>(cell));
        if (std::function<void()> action = draw(cell, box)) action_ = std::move(action);
        ImGui::PopID();
        offer_focus();
    }
    ImGui::PopID();
    rest_.y += between;
}

}  // namespace alto::ui
