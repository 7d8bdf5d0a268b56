#include "emulator/debugger/decoders/beam.hpp"

namespace alto::debugger {
namespace {

constexpr int pixels_per_line = 768;
constexpr int blanked_pixels = 160;

constexpr int lines_in_field(bool even) { return (lines_per_frame + (even ? 0 : 1)) / 2; }

}  // namespace

int Beam::x() const { return cycle * pixels_per_line / static_cast<int>(line_time.count()) - blanked_pixels; }

int Beam::y() const { return screen_height - 2 * (lines_in_field(even_field) - line) + (even_field ? 0 : 1); }

std::optional<Cycles> Beam::time_since(int past_line, int past_cycle) const {
    const Cycles within_field = (line - past_line) * line_time + Cycles{cycle - past_cycle};
    if (within_field >= Cycles{}) return within_field;
    if (past_line >= lines_in_field(!even_field)) return std::nullopt;
    return within_field + lines_in_field(!even_field) * line_time;
}

Beam beam_of(const Machine& machine) {
    const Display& display = machine.display;
    return {display.even_field(), display.line() - (display.even_field() ? 0 : lines_in_field(true)),
            static_cast<int>((machine.now + line_time - display.next_line()).count())};
}

}  // namespace alto::debugger
