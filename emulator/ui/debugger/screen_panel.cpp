#include <fmt/core.h>

#include "emulator/debugger/decoders/beam.hpp"
#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/ui/debugger/desk.hpp"
#include "emulator/ui/host_mouse.hpp"

namespace alto::ui::panels {
namespace {

class ScreenPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        Box bar = cut_bar(room);
        if (chip(bar, "type", desk.typing, "Give the keyboard and mouse to the Alto, or take them back (Alt+I)"))
            desk.typing = !desk.typing;
        const debugger::Beam beam = debugger::beam_of(desk.machine());
        if (desk.typing) {
            write(bar, tint::changed, "Alt+I ends typing", Align::right);
        } else if (desk.stopped()) {
            write(bar, tint::dim, beam.y() < 0 ? "beam in vertical blanking" : fmt::format("beam on row {}", beam.y()),
                  Align::right);
        }

        const Size size = fit_picture({static_cast<int>(room.width), static_cast<int>(room.height)}, false);
        const Box box = room.centred(static_cast<float>(size.width), static_cast<float>(size.height));
        texture_.update(desk.gui, desk.debugger().seat().picture(), size);
        texture_.draw(box.corner(), size);
        if (desk.typing) {
            outline_box(box.inset(-em(0.15F)), tint::changed, em(0.15F));
            return desk.mouse.follow(box.corner(), size, pointer_in(box));
        }
        if (const auto area = debugger::area_showing(desk.machine(), desk.chosen_word))
            outline_box(within(box, *area).inset(-3), tint::trouble, 2);
        if (desk.stopped()) draw_beam(box, beam);
        if (pointer_in(box)) point(desk, box);
    }

private:
    static Box within(Box screen, debugger::ScreenArea area) {
        const auto scaled = [&](int length) {
            return std::round(static_cast<float>(length) * screen.height / screen_height);
        };
        return {screen.x + scaled(area.x), screen.y + scaled(area.y), scaled(area.width),
                std::max(scaled(area.height), 1.0F)};
    }

    // The stretch of its line that it has swept, and a spot. In blanking it waits at the edge.
    static void draw_beam(Box screen, debugger::Beam beam) {
        const int y = std::max(beam.y(), 0);
        const Box swept = within(screen, {0, y, std::clamp(beam.x(), 0, screen_width), 1});
        fill_box(within(screen, {0, y, screen_width, 1}), tint::link);
        fill_box(swept.inset(-1), colour_of(Task::display_word));
        const Box spot{swept.end().x, swept.y, 1, 1};
        fill_box(spot.inset(-em(0.3F)), colour::ink);
        fill_box(spot.inset(-em(0.2F)), colour_of(Task::display_word));
    }

    static void point(Desk& desk, Box screen) {
        const ImVec2 pointer = ImGui::GetMousePos();
        const auto x = static_cast<int>((pointer.x - screen.x + 0.5F) * screen_width / screen.width);
        const auto y = static_cast<int>((pointer.y - screen.y + 0.5F) * screen_height / screen.height);
        const Picture& picture = desk.debugger().seat().picture();
        const std::optional<debugger::PixelSource> source = debugger::pixel_at(desk.machine(), x, y);

        if (source && source->word && (clicked_in(screen) || clicked_in(screen, ImGuiMouseButton_Right)))
            desk.offer_word_menu(*source->word);

        ImGui::BeginTooltip();
        draw_magnifier(x, y, [&](int across, int down) {
            if (across < 0 || across >= screen_width || down < 0 || down >= screen_height) return colour::panel;
            return picture.black(across, down) ? IM_COL32_BLACK : colour::text;
        });
        const std::string band =
            source ? fmt::format("in block {:o}", address_of(source->band.block)) : "below the last block";
        show_text(fmt::format("x {}, y {}, {}", x, y, band));
        if (source && source->word) {
            show_text(fmt::format("bit {} of word {} = {:06o}", source->bit, place_text(*source->word),
                                  desk.machine().peek(*source->word)));
            ImGui::TextDisabled("Click to watch the word.");
        } else {
            ImGui::TextDisabled("Background, which takes no memory");
        }
        ImGui::EndTooltip();
    }

    ScreenTexture texture_;
};

}  // namespace

std::unique_ptr<Panel> screen_panel() { return std::make_unique<ScreenPanel>(); }

}  // namespace alto::ui::panels
