#include "emulator/ui/debugger/tiles.hpp"

#include <utility>

namespace alto::ui::panels {
namespace {

enum class Axis : std::uint8_t { across, down };

// Returns how far the user is pulling it, in pixels.
float draw_gap(Box gap, Axis axis) {
    if (touch_area("gap", gap).lit || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(axis == Axis::across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fill_box(gap, colour::accent);
    }
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return 0;
    return axis == Axis::across ? ImGui::GetMousePos().x - gap.x : ImGui::GetMousePos().y - gap.y;
}

// Divides `room` among `parts`, with gaps between them that the user can drag.
template <typename Part>
void share_out(std::vector<Part>& parts, Box room, Axis axis, const auto& draw_part) {
    const auto cut = [&](float length) { return axis == Axis::across ? room.cut_left(length) : room.cut_top(length); };
    const float gap = em(0.3F);
    double total = 0;
    for (const Part& part : parts) total += part.size;
    const double per_pixel = total / ((axis == Axis::across ? room.width : room.height) + gap);

    for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
        double& size = parts[index].size;
        double& next = parts[index + 1].size;
        ImGui::PushID(static_cast<int>(index));
        draw_part(parts[index], cut(static_cast<float>(size / per_pixel) - gap));
        const double pull = draw_gap(cut(gap), axis) * per_pixel;
        ImGui::PopID();
        const double least = em(5) * per_pixel;
        if (pull == 0 || size + next < 2 * least) continue;
        const double change = std::clamp(pull, least - size, next - least);
        size += change;
        next -= change;
    }
    draw_part(parts.back(), room);
}

}  // namespace

void Tiles::show(PanelId panel) {
    arrangement.pane_of(panel).shown = panel;
    picked_ = panel;
}

bool Tiles::shows(PanelId panel) {
    const Arrangement::Pane& pane = arrangement.pane_of(panel);
    return pane.shown == panel && (!enlarged_ || &arrangement.pane_of(picked_) == &pane);
}

void Tiles::draw(Box room, const DrawPanel& draw_panel) {
    if (enlarged_) {
        draw_pane(arrangement.pane_of(picked_), room, draw_panel);
    } else {
        share_out(arrangement.columns, room, Axis::across, [&](Arrangement::Column& column, Box strip) {
            ImGui::PushID("column");
            share_out(column.panes, strip, Axis::down,
                      [&](const Arrangement::Pane& pane, Box box) { draw_pane(pane, box, draw_panel); });
            ImGui::PopID();
        });
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) dragged_.reset();
    if (const std::optional<Move> move = std::exchange(move_, std::nullopt))
        arrangement.move(move->panel, move->side, move->neighbour);
}

void Tiles::draw_pane(const Arrangement::Pane& pane, Box box, const DrawPanel& draw_panel) {
    if (dragged_) offer_drop(pane, box);
    draw_tabs(pane, box.cut_top(em(1.6F)));
    if (box.width < em(2) || box.height < em(2)) return;

    // With an identifier of its own, a panel keeps its place in its lists wherever it is moved to.
    const PanelId panel = pane.shown;
    ImGui::SetCursorScreenPos(box.corner());
    if (ImGui::BeginChild(static_cast<ImGuiID>(panel) + 1, box.size(), false,
                          ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        draw_panel(panel, box.inset(em(0.3F)));
    }
    ImGui::EndChild();
}

void Tiles::draw_tabs(const Arrangement::Pane& pane, Box strip) {
    const Box corner = strip.cut_right(strip.height);
    for (const PanelId tab : pane.tabs) {
        const std::string_view name = name_of(tab);
        Box box = strip.cut_left(columns(static_cast<double>(name.size()) + 2.5));
        const bool lit = touch_area(name, box).lit;
        if (ImGui::IsItemActivated()) show(tab);
        if (lit && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) toggle_enlarged();
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && !enlarged_) dragged_ = tab;
        if (tab == pane.shown) fill_box(box, colour::well);
        write(box, tab == pane.shown || lit ? colour::text : tint::dim, name, Align::centre);
        if (tab == pane.shown) fill_box(box.cut_top(em(0.15F)), colour::accent);
    }
    outline_box(corner.inset(em(enlarged_ ? 0.55F : 0.4F)), pointer_in(corner) ? colour::text : tint::faint, 1);
    explain(corner, enlarged_ ? "Show all the panels (Alt+Z)" : "Fill the window (Alt+Z)");
    if (!clicked_in(corner)) return;
    show(pane.shown);
    toggle_enlarged();
}

// The pane's foot and right edge split it.
void Tiles::offer_drop(const Arrangement::Pane& pane, Box box) {
    if (!ImGui::IsMouseHoveringRect(box.corner(), box.end())) return;
    const ImVec2 pointer = ImGui::GetMousePos();
    Arrangement::Side side = Arrangement::Side::within;
    if (pointer.y > box.y + 0.75F * box.height) {
        side = Arrangement::Side::below;
        box.cut_top(box.height / 2);
    } else if (pointer.x > box.x + 0.75F * box.width) {
        side = Arrangement::Side::right;
        box.cut_left(box.width / 2);
    }
    constexpr ImU32 veil = IM_COL32(118, 176, 250, 72);
    ImGui::GetForegroundDrawList()->AddRectFilled(box.corner(), box.end(), veil);
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) move_ = {*dragged_, side, pane.shown};
}

}  // namespace alto::ui::panels
