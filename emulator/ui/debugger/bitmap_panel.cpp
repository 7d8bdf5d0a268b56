#include <fmt/core.h>

#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/ui/debugger/address_field.hpp"

namespace alto::ui::panels {
namespace {

constexpr int widest_bitmap = 255;
constexpr int greatest_zoom = 8;

class BitmapPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        if (!std::exchange(started_, true)) take_from_display(desk);
        if (const std::optional<Location> wanted = std::exchange(desk.wanted_bitmap, std::nullopt))
            go_to(desk, *wanted);
        draw_bar(desk, cut_bar(room));

        const int dot = zoom_ * static_cast<int>(std::ceil(desk.gui.scale()));
        const Size size{std::min(16 * width_, static_cast<int>(room.width) / dot), static_cast<int>(room.height) / dot};
        const ImGuiIO& io = ImGui::GetIO();
        if (pointer_in(room)) {
            first_ = word(first_ - static_cast<int>(io.MouseWheel) * (16 / zoom_) * width_);
            left_ -= static_cast<int>(io.MouseWheelH);
        }
        touch_area("pixels", room);
        if (ImGui::IsItemActive()) pan(static_cast<float>(dot));
        left_ = std::clamp(left_, 0, std::max(width_ - size.width / 16, 0));

        std::vector<ImU32> colours(static_cast<std::size_t>(size.width) * size.height);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; x += 16) {
                const Location place = word_at(x, y);
                const Word value = desk.machine().peek(place);
                const ImU32 paper = place == desk.chosen_word ? tint::changed : colour::text;
                for (int step = 0; step < std::min(16, size.width - x); ++step)
                    colours[y * size.width + x + step] = bit<0>(word(value << step)) ? IM_COL32_BLACK : paper;
            }
        }
        const Box box{room.x, room.y, static_cast<float>(size.width * dot), static_cast<float>(size.height * dot)};
        canvas_.draw(desk.gui, box, size, std::move(colours));

        if (!pointer_in(box)) return;
        const int x = static_cast<int>(io.MousePos.x - box.x) / dot;
        const Location place = word_at(x, static_cast<int>(io.MousePos.y - box.y) / dot);
        explain(box, fmt::format("Bit {} of {} {}", x % 16, place_text(place), desk.label(place)));
        if (clicked_in(box) || clicked_in(box, ImGuiMouseButton_Right)) desk.offer_word_menu(place);
    }

private:
    Location word_at(int x, int y) const { return location(word(first_ + y * width_ + left_ + x / 16), bank_); }

    // By whole words and lines, keeping what is left over.
    void pan(float dot) {
        pull_.x += ImGui::GetIO().MouseDelta.x / (16 * dot);
        pull_.y += ImGui::GetIO().MouseDelta.y / dot;
        left_ -= static_cast<int>(pull_.x);
        first_ = word(first_ - static_cast<int>(pull_.y) * width_);
        pull_ = {std::fmod(pull_.x, 1.0F), std::fmod(pull_.y, 1.0F)};
    }

    // The largest bitmap on the screen.
    void take_from_display(const Desk& desk) {
        int most = 0;
        for (const DisplayBand& band : debugger::display_list(desk.machine())) {
            if (band.line_words * band.height <= most) continue;
            most = band.line_words * band.height;
            bank_ = bank_of(band.bitmap);
            first_ = address_of(band.bitmap);
            width_ = band.line_words;
            left_ = 0;
        }
    }

    // A word that is on the screen is shown among its neighbours there.
    void go_to(const Desk& desk, Location place) {
        bank_ = bank_of(place);
        first_ = address_of(place);
        left_ = 0;
        const auto area = debugger::area_showing(desk.machine(), place);
        if (!area) return;
        const DisplayBand band = debugger::pixel_at(desk.machine(), area->x, area->y).value().band;
        const int offset = word(first_ - address_of(band.bitmap));
        width_ = band.line_words;
        left_ = offset % width_ - 2;
        first_ = word(address_of(band.bitmap) + std::max(offset / width_ - 8, 0) * width_);
    }

    void draw_bar(Desk& desk, Box bar) {
        draw_bank_chips(desk, bar, bank_);
        if (const std::optional<Location> typed = address_.draw(desk, bar, bank_))
            go_to(desk, desk.chosen_word = *typed);
        if (chip(bar, "-", false, "Fewer words in a line")) width_ = std::max(width_ - 1, 1);
        write(bar.cut_left(columns(3.5)), colour::text, fmt::format("{}", width_), Align::centre);
        if (chip(bar, "+", false, "More words in a line")) width_ = std::min(width_ + 1, widest_bitmap);
        if (chip(bar, fmt::format("{}×", zoom_), false, "Zoom")) zoom_ = zoom_ == greatest_zoom ? 1 : 2 * zoom_;
        if (chip(bar, "screen", false, "Show the display's largest bitmap")) take_from_display(desk);
        write(bar, tint::dim, fmt::format("{:o}", first_), Align::right);
    }

    unsigned bank_ = 0;
    Word first_ = 0;
    int width_ = words_per_line;
    int left_ = 0;  // Words of each line that are scrolled out of view.
    int zoom_ = 1;
    ImVec2 pull_;
    bool started_ = false;
    AddressField address_;
    Canvas canvas_;
};

}  // namespace

std::unique_ptr<Panel> bitmap_panel() { return std::make_unique<BitmapPanel>(); }

}  // namespace alto::ui::panels
