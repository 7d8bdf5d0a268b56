#include "emulator/ui/key_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "emulator/ui/gui.hpp"
#include "support/text.hpp"

namespace alto::ui {
namespace {

struct Cap {
    Key key{};
    std::string_view legend;  // What follows a space is shown while SHIFT is down.
    float width = 1;
    std::string_view description{};
};

constexpr float row_width = 17;

// Row after row, each of them `row_width` wide.
// clang-format off
constexpr auto caps = std::to_array<Cap>({
    {Key::esc, "ESC", 1.5}, {Key::d1, "1 !"}, {Key::d2, "2 @"}, {Key::d3, "3 #"}, {Key::d4, "4 $"}, {Key::d5, "5 %"},
    {Key::d6, "6 ~"}, {Key::d7, "7 &"}, {Key::d8, "8 *"}, {Key::d9, "9 ("}, {Key::d0, "0 )"}, {Key::minus, "-"},
    {Key::equals, "= +"}, {Key::backslash, "\\ |"}, {Key::lf, "LF"}, {Key::del, "DEL", 1.5},

    {Key::tab, "TAB", 2}, {Key::q, "Q"}, {Key::w, "W"}, {Key::e, "E"}, {Key::r, "R"}, {Key::t, "T"}, {Key::y, "Y"},
    {Key::u, "U"}, {Key::i, "I"}, {Key::o, "O"}, {Key::p, "P"}, {Key::left_bracket, "[ {"}, {Key::right_bracket, "] }"},
    {Key::arrow, "← ↑"}, {Key::bs, "BS"}, {Key::blank_top, "", 1, "top blank key"},

    {Key::ctrl, "CTRL", 2.25}, {Key::a, "A"}, {Key::s, "S"}, {Key::d, "D"}, {Key::f, "F"}, {Key::g, "G"}, {Key::h, "H"},
    {Key::j, "J"}, {Key::k, "K"}, {Key::l, "L"}, {Key::semicolon, "; :"}, {Key::quote, "' \""},
    {Key::carriage_return, "RETURN", 2.75}, {Key::blank_middle, "", 1, "middle blank key"},

    {Key::lock, "LOCK", 1.75}, {Key::left_shift, "SHIFT", 2}, {Key::z, "Z"}, {Key::x, "X"}, {Key::c, "C"}, {Key::v, "V"},
    {Key::b, "B"}, {Key::n, "N"}, {Key::m, "M"}, {Key::comma, ", <"}, {Key::period, ". >"}, {Key::slash, "/ ?"},
    {Key::right_shift, "SHIFT", 2.25}, {Key::blank_bottom, "", 1, "bottom blank key (SWAT)"},

    {Key::fl3, "FL3", 1.875}, {Key::fl4, "FL4", 1.875}, {Key::space, "", 11.5, "space"}, {Key::fr5, "FR5", 1.75},

    {Key::keyset_1, "1", 1, "keyset 1"}, {Key::keyset_2, "2", 1, "keyset 2"}, {Key::keyset_3, "3", 1, "keyset 3"},
    {Key::keyset_4, "4", 1, "keyset 4"}, {Key::keyset_5, "5", 1, "keyset 5"},
    {Key::mouse_left, "Red", 2, "left mouse button"}, {Key::mouse_middle, "Yellow", 2, "middle mouse button"},
    {Key::mouse_right, "Blue", 2, "right mouse button"},
});
// clang-format on

const Cap& cap_of(Key key) { return *std::ranges::find(caps, key, &Cap::key); }

std::string legend_of(const Cap& cap, bool shifted) {
    const std::vector<std::string_view> symbols = split(cap.legend, ' ');
    return std::string(shifted ? symbols.back() : symbols.front());
}

// On the last item.
void draw_centred(std::string_view text) {
    const ImVec2 extent = ImGui::CalcTextSize(text.begin(), text.end());
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddText({(from.x + to.x - extent.x) / 2, (from.y + to.y - extent.y) / 2},
                                        ImGui::GetColorU32(ImGuiCol_Text), text.begin(), text.end());
}

Finger panel_finger(Key key) { return {Finger::Device::panel, static_cast<int>(key)}; }

constexpr std::array one_shot_keys{Key::left_shift, Key::right_shift, Key::ctrl};

std::string_view heading_before(Key key) {
    if (key == Key::keyset_1) return "Keyset";
    return key == Key::mouse_left ? "Mouse" : "";
}

}  // namespace

std::string describe(Key key) {
    const Cap& cap = cap_of(key);
    return cap.description.empty() ? legend_of(cap, false) : std::string(cap.description);
}

void KeyPanel::toggle() {
    shown_ = !shown_;
    release_all();
}

void KeyPanel::release_all() {
    for (const Cap& cap : caps) held_.release(panel_finger(cap.key));
}

float KeyPanel::draw(const Switches& switches) {
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    if (!shown_) return room.y;
    const float padding = em(0.375);
    const float gap = em(0.125);
    const float unit = std::min(em(2.25), std::floor((room.x - 2 * padding) / row_width));
    const ImVec2 size{row_width * unit + 2 * padding, 6 * em(1.875) + 2 * ImGui::GetFrameHeight() + 2 * padding + gap};
    const bool resized = std::exchange(room_, room.x + room.y) != room.x + room.y;
    ImGui::SetNextWindowPos({std::round((room.x - size.x) / 2), room.y - size.y},
                            resized ? ImGuiCond_Always : ImGuiCond_Appearing);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    bool stays = true;
    ImGui::Begin("Alto keyboard", &stays,
                 ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();

    const ImVec2 origin = ImGui::GetCursorPos();
    ImVec2 place;
    const auto next_place = [&](float width) {
        ImGui::SetCursorPos({origin.x + std::round(place.x * unit), origin.y + place.y * em(1.875)});
        place = place.x + width < row_width ? ImVec2(place.x + width, place.y) : ImVec2(0, place.y + 1);
        return ImVec2(std::round(width * unit) - gap, em(1.875) - gap);
    };
    for (const Cap& cap : caps) {
        if (const std::string_view heading = heading_before(cap.key); !heading.empty()) {
            ImGui::Dummy(next_place(3));
            draw_centred(heading);
        }
        draw_key(cap.key, next_place(cap.width), switches);
    }
    next_place(row_width);
    if (ImGui::Checkbox("Keys stay down, for chords and booting", &sticky_)) release_all();
    const float top = ImGui::GetWindowPos().y;
    ImGui::End();
    if (!stays) toggle();
    return top + size.y > room.y - size.y / 2 ? std::min(top, room.y) : room.y;
}

// SHIFT and CTRL stay down for the next key, and LOCK until it is clicked again.
void KeyPanel::draw_key(Key key, ImVec2 size, const Switches& switches) {
    const Cap& cap = cap_of(key);
    const Finger finger = panel_finger(key);
    const bool lit = switches.down(key) || held_.holds(finger);
    ImGui::PushID(static_cast<int>(key));
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, lit ? colour::accent : ImGui::GetColorU32(part));
    }
    ImGui::Button("##key", size);
    draw_centred(legend_of(cap, switches.down(Key::left_shift) || switches.down(Key::right_shift)));
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    if (cap.legend.empty() && key != Key::space && ImGui::IsItemHovered())
        ImGui::SetTooltip("%s", describe(key).c_str());

    if (ImGui::IsItemActivated()) held_.holds(finger) ? held_.release(finger) : held_.press(finger, {key});
    const bool latches = sticky_ || key == Key::lock || std::ranges::count(one_shot_keys, key) != 0;
    if (ImGui::IsItemDeactivated() && !latches) {
        held_.release(finger);
        for (const Key modifier : one_shot_keys) held_.release(panel_finger(modifier));
    }
}

}  // namespace alto::ui
