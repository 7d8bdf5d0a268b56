#include "emulator/machine/display.hpp"

#include <algorithm>

namespace alto {
namespace {

constexpr int words_in(int schedule) { return words_per_line >> schedule; }

}  // namespace

constinit const Display::Schedules Display::schedules = [] {
    Schedules taken{};
    for (const int schedule : {0, 1}) {
        for (int number = 0; number < words_in(schedule); ++number) {
            for (int cycle = cycle_of_word(number, schedule); cycle < line_time.count(); ++cycle) {
                ++taken[schedule * line_time.count() + cycle];
            }
        }
    }
    return taken;
}();

constinit const decltype(Display::wake_times) Display::wake_times = [] {
    std::remove_const_t<decltype(wake_times)> times{};
    for (const int schedule : {0, 1}) {
        for (int filled = fifo_nearly_full; filled < most_filled; ++filled) {
            const int awaited = filled - fifo_nearly_full;
            times[schedule][filled] = static_cast<std::uint8_t>(
                awaited < words_in(schedule) ? cycle_of_word(awaited, schedule) : line_time.count());
        }
    }
    return times;
}();

void Display::start_next_line(Picture& picture) {
    if (picture.watched && row() >= 0) picture.finish_line(row(), mode_);
    picture.beam.words = {};
    picture.beam.cursor = cursor_;

    line_start_ = next_line();
    line_ = line_ + 1 == lines_per_frame ? 0 : line_ + 1;
    start_line();
}

void Display::start_line() {
    filled_ = 0;
    mode_ = next_mode_;
    if (line_ == 0 || line_ == odd_field_start) {
        horizontal_blocked_ = cursor_blocked_ = false;
        requests_.add(Task::display_vertical);
        requests_.add(Task::display_horizontal);
    }
    if (!horizontal_blocked_) word_blocked_ = false;
    if (!cursor_blocked_) requests_.add(Task::cursor);
    requests_.add(Task::refresh);
    derive();
}

void Display::derive() {
    const bool visible = row() >= 0;
    schedule_origin_ = line_start_ - (visible ? schedule() : 2) * line_time;
    wake_below_ = visible && !word_blocked_ ? fifo_nearly_full : asleep;
}

// The FIFO's counters have four bits, so a sixteenth word makes it look empty.
void Display::load_ddr_with_care(Cycle now, Word bus, Picture& picture) {
    const std::uint32_t taken = schedules[(now - schedule_origin_).count()];
    filled_ = std::max(filled_, taken);
    picture.beam.words[filled_++] = bus;
    if (filled_ - taken < fifo_words) return;
    std::fill(&picture.beam.words[taken], &picture.beam.words[filled_], 0);
    filled_ = taken;
}

void Display::block(Task task) {
    requests_.remove(task);
    if (task == Task::cursor) cursor_blocked_ = true;
    if (task == Task::display_horizontal) horizontal_blocked_ = true;
    if (task == Task::display_word && !horizontal_blocked_) requests_.add(Task::display_horizontal);
    if (task == Task::display_word || task == Task::display_horizontal) {
        word_blocked_ = true;
        wake_below_ = asleep;
    }
}

}  // namespace alto
