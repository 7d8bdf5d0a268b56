#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "emulator/machine/task.hpp"
#include "emulator/ui/widgets.hpp"
#include "support/cycles.hpp"

// What the panels are drawn with. Their font is monospaced, and all of it goes into the current ImGui window.
namespace alto::ui::panels {

namespace tint {
inline constexpr ImU32 faint = IM_COL32(84, 89, 100, 255);
inline constexpr ImU32 dim = IM_COL32(138, 144, 156, 255);
inline constexpr ImU32 link = IM_COL32(118, 176, 250, 255);
inline constexpr ImU32 changed = colour::highlight;
inline constexpr ImU32 trouble = IM_COL32(255, 104, 96, 255);
inline constexpr ImU32 comment = IM_COL32(140, 158, 142, 255);
inline constexpr ImU32 current_row = IM_COL32(84, 70, 36, 255);
}  // namespace tint

ImU32 colour_of(Task task);

// From `ground` at 0 to `colour` at 1. It is opaque, which the software renderer draws faster.
ImU32 blend(ImU32 colour, float strength, ImU32 ground = colour::well);

float columns(double count);
int columns_in(float width);
float row_height();

// Inside the box's edge.
void outline_box(Box box, ImU32 colour, float thickness);

// One line, half way down the box and cut off at its edge.
void write(Box box, ImU32 colour, std::string_view text, Align align = Align::left);

// Takes the text's place, and a space, off the left of `line`. Returns where it went.
Box write_next(Box& line, ImU32 colour, std::string_view text);

void write_code(Box line, ImU32 colour, std::string_view code, std::string_view comment);
void write_paragraph(Box box, std::string_view text);

// Takes its row off the top of `room`.
void draw_heading(Box& room, std::string_view text);

// A bar behind a percentage.
void draw_share(Box box, ImU32 colour, double share);

bool pointer_in(Box box);
bool clicked_in(Box box, ImGuiMouseButton button = ImGuiMouseButton_Left);
void explain(Box box, std::string_view text);

// A small button off the left of `line`. Returns true when it is pressed.
bool chip(Box& line, std::string_view label, bool chosen = false, std::string_view explanation = {});

// The head of a panel, for chips.
Box cut_bar(Box& room);

// A scrolling list, of which only the rows in view are drawn. It scrolls to `reveal` if that is not well in view.
void draw_rows(const char* name, Box box, std::size_t count, std::optional<std::size_t> reveal,
               const std::function<void(std::size_t, Box)>& draw_row);

// Pixels of any colour, drawn without smoothing.
class Canvas {
public:
    // `colours` holds `size`, row after row.
    void draw(Gui& gui, Box box, Size size, std::vector<ImU32> colours);

private:
    Size size_;
    std::vector<ImU32> colours_;
    Owned<SDL_Texture> texture_;
};

// Within a tooltip: the cells around one, enlarged, with that one marked.
void draw_magnifier(int x, int y, const std::function<ImU32(int, int)>& colour_at);

// As in "12.5 ms".
std::string time_text(Seconds span);

// As in "1,234,567".
std::string grouped(std::int64_t number);

}  // namespace alto::ui::panels
