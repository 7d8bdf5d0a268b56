#include "emulator/ui/debugger/drawing.hpp"

#include <fmt/core.h>

#include <utility>

namespace alto::ui::panels {
namespace {

float width_of(std::string_view text) { return ImGui::CalcTextSize(text.begin(), text.end()).x; }

bool holds(Box box, ImVec2 point) {
    return point.x >= box.x && point.y >= box.y && point.x < box.end().x && point.y < box.end().y;
}

}  // namespace

ImU32 colour_of(Task task) {
    switch (task) {
        case Task::emulator: return IM_COL32(144, 190, 255, 255);
        case Task::disk_sector: return IM_COL32(255, 128, 128, 255);
        case Task::ethernet: return IM_COL32(84, 236, 236, 255);
        case Task::refresh: return IM_COL32(132, 216, 132, 255);
        case Task::display_word: return IM_COL32(255, 166, 84, 255);
        case Task::cursor: return IM_COL32(198, 156, 255, 255);
        case Task::display_horizontal: return IM_COL32(244, 232, 120, 255);
        case Task::display_vertical: return IM_COL32(250, 250, 250, 255);
        case Task::parity: return IM_COL32(196, 172, 148, 255);
        case Task::disk_word: return IM_COL32(255, 124, 214, 255);
        default: return tint::dim;
    }
}

ImU32 blend(ImU32 colour, float strength, ImU32 ground) {
    ImU32 mixed = IM_COL32_A_MASK;
    for (const int shift : {IM_COL32_R_SHIFT, IM_COL32_G_SHIFT, IM_COL32_B_SHIFT}) {
        const auto part = [&](ImU32 whole) { return static_cast<float>(whole >> shift & 0xFF); };
        mixed |= static_cast<ImU32>(std::lerp(part(ground), part(colour), strength)) << shift;
    }
    return mixed;
}

float columns(double count) { return std::round(static_cast<float>(count) * ImGui::GetFont()->GetCharAdvance('0')); }

int columns_in(float width) { return static_cast<int>(width / columns(1)); }

float row_height() { return em(1.15F); }

void outline_box(Box box, ImU32 colour, float thickness) {
    fill_box(box.cut_top(thickness), colour);
    fill_box(box.cut_bottom(thickness), colour);
    fill_box(box.cut_left(thickness), colour);
    fill_box(box.cut_right(thickness), colour);
}

void write(Box box, ImU32 colour, std::string_view text, Align align) {
    if (text.empty()) return;
    const float spare = align == Align::left ? 0 : std::max(box.width - width_of(text), 0.0F);
    const ImVec2 corner{box.x + std::floor(align == Align::centre ? spare / 2 : spare),
                        box.y + std::floor((box.height - em(1)) / 2)};
    const ImVec4 edges{box.x, corner.y - em(1), box.end().x, corner.y + em(2)};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, colour, text.begin(), text.end(), 0, &edges);
}

Box write_next(Box& line, ImU32 colour, std::string_view text) {
    const Box place = line.cut_left(width_of(text));
    write(place, colour, text);
    line.cut_left(columns(1));
    return place;
}

void write_code(Box line, ImU32 colour, std::string_view code, std::string_view comment) {
    write(line.cut_left(width_of(code)), colour, code);
    write(line, tint::comment, comment);
}

void write_paragraph(Box box, std::string_view text) {
    box = box.inset(em(0.5F));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, box.corner(), tint::dim, text.begin(), text.end(),
                                        std::max(box.width, em(1)));
}

void draw_heading(Box& room, std::string_view text) {
    Box line = room.cut_top(row_height());
    fill_box(line, colour::panel);
    line.cut_left(columns(0.5));
    write(line, colour::quiet, text);
}

void draw_share(Box box, ImU32 colour, double share) {
    if (share <= 0) return;
    Box bar = box.inset(1);
    fill_box(bar.cut_left(std::max(bar.width * static_cast<float>(share), 1.0F)), blend(colour, 0.4F));
    write(box, colour::text, share < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * share), Align::right);
}

bool pointer_in(Box box) {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && holds(box, ImGui::GetMousePos());
}

bool clicked_in(Box box, ImGuiMouseButton button) {
    const ImGuiIO& io = ImGui::GetIO();
    return ImGui::IsMouseReleased(button) && pointer_in(box) && holds(box, io.MouseClickedPos[button]) &&
           io.MouseDragMaxDistanceSqr[button] < io.MouseDragThreshold * io.MouseDragThreshold;
}

void explain(Box box, std::string_view text) {
    if (text.empty() || !pointer_in(box) || ImGui::IsAnyMouseDown()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(columns(72));
    show_text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool chip(Box& line, std::string_view label, bool chosen, std::string_view explanation) {
    const Box box = line.cut_left(width_of(label) + columns(1.5));
    line.cut_left(em(0.15F));
    const ImU32 idle = pointer_in(box) ? colour::lit_button : blend(colour::button, 0.7F);
    fill_box(box, chosen ? colour::accent : idle);
    write(box, colour::text, label, Align::centre);
    explain(box, explanation);
    return clicked_in(box);
}

Box cut_bar(Box& room) {
    const Box bar = room.cut_top(ImGui::GetFrameHeight());
    room.cut_top(em(0.3F));
    return bar;
}

void draw_rows(const char* name, Box box, std::size_t count, std::optional<std::size_t> reveal,
               const std::function<void(std::size_t, Box)>& draw_row) {
    if (box.width < 1 || box.height < 1) return;
    const float height = row_height();
    const float whole = height * static_cast<float>(count);
    ImGui::SetCursorScreenPos(box.corner());
    ImGui::SetNextWindowContentSize({0, whole});
    if (ImGui::BeginChild(name, box.size(), false, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBackground)) {
        float scroll = ImGui::GetScrollY();
        if (reveal) {
            const float place = height * static_cast<float>(*reveal);
            if (place < scroll + height || place > scroll + box.height - 3 * height) {
                const float above = height * std::floor(box.height / height / 3);
                scroll = std::clamp(place - above, 0.0F, ImGui::GetScrollMaxY());
                ImGui::SetScrollY(scroll);
            }
        }
        const float width = ImGui::GetContentRegionAvail().x;
        for (auto row = static_cast<std::size_t>(scroll / height); row < count; ++row) {
            const float top = height * static_cast<float>(row) - scroll;
            if (top >= box.height) break;
            draw_row(row, {box.x, box.y + top, width, height});
        }
    }
    ImGui::EndChild();
}

void Canvas::draw(Gui& gui, Box box, Size size, std::vector<ImU32> colours) {
    if (colours.empty()) return;
    if (size != size_ || colours != colours_) {
        if (size != size_) texture_ = gui.window().make_texture(SDL_PIXELFORMAT_XBGR8888, size);
        SDL_UpdateTexture(texture_.get(), nullptr, colours.data(), size.width * static_cast<int>(sizeof(ImU32)));
        size_ = size;
        colours_ = std::move(colours);
        gui.invalidate();
    }
    ImGui::GetWindowDrawList()->AddImage(texture_.get(), box.corner(), box.end());
}

void draw_magnifier(int x, int y, const std::function<ImU32(int, int)>& colour_at) {
    constexpr int reach_across = 16;
    constexpr int reach_down = 5;
    const float side = em(0.6F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto cell = [&](int across, int down) {
        return Box{corner.x + side * static_cast<float>(reach_across + across),
                   corner.y + side * static_cast<float>(reach_down + down), side - 1, side - 1};
    };
    for (int down = -reach_down; down <= reach_down; ++down) {
        for (int across = -reach_across; across <= reach_across; ++across)
            fill_box(cell(across, down), colour_at(x + across, y + down));
    }
    outline_box(cell(0, 0).inset(-2), tint::trouble, 2);
    ImGui::Dummy({side * (2 * reach_across + 1), side * (2 * reach_down + 1)});
}

std::string time_text(Seconds span) {
    const double seconds = span.count();
    if (std::abs(seconds) >= 100) return fmt::format("{:.0f} s", seconds);
    if (std::abs(seconds) >= 0.9995) return fmt::format("{:.3g} s", seconds);
    if (std::abs(seconds) >= 0.9995e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
    return fmt::format("{:.3g} µs", seconds * 1e6);
}

std::string grouped(std::int64_t number) {
    return number < 1000 ? fmt::format("{}", number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace alto::ui::panels
