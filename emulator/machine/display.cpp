#include "emulator/machine/display.hpp"

namespace alto {
namespace {

constexpr auto words_due_by_cycle(int pixels_per_word) {
    constexpr int first_pixel = 160;
    std::array<std::uint8_t, line_time.count()> due{};
    for (int pixel = first_pixel; pixel < first_pixel + 16 * words_per_line; pixel += pixels_per_word) {
        for (std::size_t cycle = (7 * pixel + 23) / 24; cycle < due.size(); ++cycle) ++due[cycle];
    }
    return due;
}

}  // namespace

constinit const decltype(Display::words_due) Display::words_due{words_due_by_cycle(16), words_due_by_cycle(32)};

void Display::start_next_line(Picture& picture) {
    catch_up(next_line() - Cycles{1}, picture);
    if (visible_) picture.finish_line(row(), mode_);

    line_start_ = next_line();
    line_ = line_ + 1 == lines_per_frame ? 0 : line_ + 1;
    visible_ = row() >= 0;
    fifo_read_ = fifo_write_ = taken_ = 0;
    mode_ = next_mode_;
    raise_line_wakeups();
}

void Display::raise_line_wakeups() {
    if (line_ == 0 || line_ == odd_field_start) {
        horizontal_blocked_ = cursor_blocked_ = false;
        requests_.add(Task::display_vertical);
        requests_.add(Task::display_horizontal);
    }
    if (!horizontal_blocked_) word_blocked_ = false;
    if (!cursor_blocked_) requests_.add(Task::cursor);
    requests_.add(Task::refresh);
}

void Display::block(Task task) {
    requests_.remove(task);
    if (task == Task::cursor) cursor_blocked_ = true;
    if (task == Task::display_horizontal) horizontal_blocked_ = word_blocked_ = true;
    if (task == Task::display_word) {
        word_blocked_ = true;
        if (!horizontal_blocked_) requests_.add(Task::display_horizontal);
    }
}

}  // namespace alto
