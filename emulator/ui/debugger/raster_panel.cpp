#include <fmt/core.h>

#include "emulator/debugger/decoders/beam.hpp"
#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {
namespace {

using debugger::FieldRecord;

// The emulator is kept dark, so that what is taken from it stands out.
ImU32 raster_colour(Task task, bool stalled) {
    return blend(colour_of(task), (task == Task::emulator ? 0.42F : 1) * (stalled ? 0.62F : 1));
}

class RasterPanel : public Panel {
public:
    RasterPanel() {
        for (unsigned number = 0; number < task_count; ++number) {
            for (const bool stalled : {false, true})
                palette_[number][stalled ? 1 : 0] = raster_colour(static_cast<Task>(number), stalled);
        }
    }

    void draw(Desk& desk, Box room) override {
        const FieldRecord& field = desk.debugger().last_field();
        draw_legend(field.profile, room);
        Box above = room.cut_top(row_height());
        Box beside = room.cut_left(columns(4.6));
        const float by_width = room.width / FieldRecord::cycles_per_line;
        const float by_height = room.height / FieldRecord::lines;
        const Box map{room.x, room.y,
                      std::floor((by_width < 1 ? by_width : std::floor(by_width)) * FieldRecord::cycles_per_line),
                      room.height};
        const auto place = [&](int line, int cycle) {
            return ImVec2{map.x + std::floor(map.width * static_cast<float>(cycle) / FieldRecord::cycles_per_line),
                          map.y + std::floor(by_height * static_cast<float>(line))};
        };

        std::vector<ImU32> colours(field.owners.size());
        std::ranges::transform(field.owners, colours.begin(),
                               [&](FieldRecord::Owner owner) { return colour_for(owner); });
        canvas_.draw(desk.gui, map, {FieldRecord::cycles_per_line, FieldRecord::lines}, std::move(colours));

        write(above.cut_left(columns(4)), tint::dim, "line");
        for (int cycle = 0; cycle < FieldRecord::cycles_per_line; cycle += 32) {
            fill_box({place(0, cycle).x, above.y + 2, 1, above.height - 2}, tint::faint);
            write({place(0, cycle).x + 3, above.y, columns(7), above.height}, tint::dim,
                  cycle == 0 ? "cycle 0" : std::to_string(cycle));
        }
        for (int line = 50; line < FieldRecord::lines; line += 50)
            write({beside.x, place(line, 0).y, columns(4), 1}, tint::dim, std::to_string(line), Align::right);

        const debugger::Beam beam = debugger::beam_of(desk.machine());
        if (desk.stopped()) {
            const ImVec2 spot = place(beam.line, beam.cycle);
            fill_box({map.x, spot.y, map.width, 1}, colour::text);
            fill_box(Box{spot.x, spot.y, 1, 1}.inset(-em(0.3F)), colour::ink);
            fill_box(Box{spot.x, spot.y, 1, 1}.inset(-em(0.2F)), colour::text);
        }
        if (pointer_in(map)) point(desk, field, beam, map);
    }

private:
    ImU32 colour_for(FieldRecord::Owner owner) const {
        return owner.known ? palette_[number_of(owner.task)][owner.stalled ? 1 : 0] : colour::backdrop;
    }

    // At the foot, in as many rows as the panel's width needs for all the tasks, so that the map keeps its size.
    static void draw_legend(const debugger::Profile& profile, Box& room) {
        constexpr int entries = 10;
        const int across = std::clamp(columns_in(room.width) / 23, 1, entries);
        const int rows = (entries - 2) / across + 1;
        Box legend = room.cut_bottom(static_cast<float>(rows) * row_height());
        room.cut_bottom(em(0.3F));
        Box line;
        int count = 0;
        for (unsigned number = 0; number < task_count; ++number) {
            const auto task = static_cast<Task>(number);
            if (profile.task_cycles[number] == 0) continue;
            if (count++ % across == 0) line = legend.cut_top(row_height());
            Box entry = line.cut_left(room.width / static_cast<float>(across));
            fill_box(entry.cut_left(columns(2)).centred(em(0.7F), em(0.7F)), raster_colour(task, false));
            write_next(entry, colour::quiet, debugger::name_of(task));
            const double percent = 100 * profile.share_of(profile.task_cycles[number]);
            write(entry, colour::text, percent < 0.5 ? "<1%" : fmt::format("{:.0f}%", percent));
        }
    }

    void point(Desk& desk, const FieldRecord& field, debugger::Beam beam, Box map) const {
        const auto owner_at = [&](int cycle, int line) {
            const bool inside =
                cycle >= 0 && cycle < FieldRecord::cycles_per_line && line >= 0 && line < FieldRecord::lines;
            return inside ? field.owners[line * FieldRecord::cycles_per_line + cycle] : FieldRecord::Owner{};
        };
        const ImVec2 pointer = ImGui::GetMousePos();
        const auto cycle = static_cast<int>((pointer.x - map.x) * FieldRecord::cycles_per_line / map.width);
        const auto line = static_cast<int>((pointer.y - map.y) * FieldRecord::lines / map.height);
        const FieldRecord::Owner owner = owner_at(cycle, line);
        const std::optional<Cycles> ago = desk.stopped() && owner.known ? beam.time_since(line, cycle) : std::nullopt;
        if (ago && clicked_in(map)) desk.issue(fmt::format("back {}", ago->count()));

        ImGui::BeginTooltip();
        draw_magnifier(cycle, line, [&](int across, int down) { return colour_for(owner_at(across, down)); });
        show_text(fmt::format("line {}, cycle {}", line, cycle));
        if (owner.known) {
            ImGui::TextColored(ImColor(colour_of(owner.task)), "%s%s",
                               std::string(debugger::name_of(owner.task)).c_str(),
                               owner.stalled ? ", waiting for memory" : "");
        }
        if (ago) ImGui::TextDisabled("Click to go back to this cycle.");
        ImGui::EndTooltip();
    }

    std::array<std::array<ImU32, 2>, task_count> palette_{};
    Canvas canvas_;
};

}  // namespace

std::unique_ptr<Panel> raster_panel() { return std::make_unique<RasterPanel>(); }

}  // namespace alto::ui::panels
