#pragma once

#include <array>
#include <cstdint>

#include "emulator/machine/picture.hpp"
#include "emulator/machine/task.hpp"
#include "support/cycles.hpp"

namespace alto {

// 24 pixels take 7 cycles and a line is 768 pixels. A frame is two interlaced fields, of 437 and 438 lines.
inline constexpr Cycles line_time{224};
inline constexpr int lines_per_frame = 875;
inline constexpr Cycles frame_time = lines_per_frame * line_time;

// The display controller. Its line clock also wakes the memory refresh task.
//
// A line starts with horizontal blanking. Putting the field's edges and all the wakeups at that moment is a choice:
// the sync PROMs fix the counts but not this phase.
class Display {
public:
    Display() { raise_line_wakeups(); }

    Cycle next_line() const { return line_start_ + line_time; }
    void start_next_line(Picture& picture);

    // Lets the beam take the words that are due from the FIFO. `now` must be within the present line.
    void catch_up(Cycle now, Picture& picture) {
        if (!visible_) return;
        const unsigned due = words_due[mode_.low_resolution ? 1 : 0][(now - line_start_).count()];
        if (taken_ == 0 && due > 0) picture.beam_cursor = cursor_;
        for (; taken_ < due; ++taken_) {
            picture.beam_words[taken_] = fifo_count() == 0 ? 0 : fifo_[fifo_read_++ % fifo_words];
        }
    }

    // The word task's wakeup is a level, so it needs catch_up first.
    TaskSet wakeups() const {
        TaskSet awake = requests_;
        if (visible_ && !word_blocked_ && fifo_count() < fifo_nearly_full) awake.add(Task::display_word);
        return awake;
    }

    // These three tasks need no BLOCK: getting the processor drops their requests.
    void task_starts(Task task) {
        if (task == Task::cursor || task == Task::display_horizontal || task == Task::display_vertical) {
            requests_.remove(task);
        }
    }
    void block(Task task);

    // These need catch_up first too.
    void load_ddr(Word bus) { fifo_[fifo_write_++ % fifo_words] = bus; }
    void load_xpreg(Word bus) { cursor_.x = word(bits<6, 15>(word(~bus))); }
    void load_csr(Word bus) { cursor_.pixels = bus; }

    void set_mode(Word bus) { next_mode_ = {bit<0>(bus), bit<1>(bus)}; }
    bool even_field() const { return line_ < odd_field_start; }
    int line() const { return line_; }

    bool operator==(const Display&) const = default;
    void visit_state(auto& visit) {
        visit("line_start", line_start_);
        visit("line", line_);
        visit.require(line_ >= 0 && line_ < lines_per_frame);
        if (visit.loading) visible_ = row() >= 0;
        visit("requests", requests_);
        visit("word_blocked", word_blocked_);
        visit("horizontal_blocked", horizontal_blocked_);
        visit("cursor_blocked", cursor_blocked_);
        visit("mode", mode_);
        visit("next_mode", next_mode_);
        visit("cursor", cursor_);
        visit("fifo", fifo_);
        visit("fifo_read", fifo_read_);
        visit("fifo_write", fifo_write_);
        visit("taken", taken_);
    }

private:
    static constexpr int odd_field_start = 437;
    static constexpr unsigned fifo_words = 16;
    static constexpr unsigned fifo_nearly_full = 12;

    // By resolution and by cycle within the line: how many words the beam has taken. The first goes at pixel 160.
    static const std::array<std::array<std::uint8_t, line_time.count()>, 2> words_due;

    // The row of the picture that this line shows; negative in vertical blanking.
    int row() const { return even_field() ? 2 * (line_ - 33) : 2 * (line_ - 471) + 1; }

    // The counters have four bits, so a sixteenth word makes the FIFO look empty.
    unsigned fifo_count() const { return (fifo_write_ - fifo_read_) % fifo_words; }

    void raise_line_wakeups();

    Cycle line_start_;
    int line_ = 0;
    bool visible_ = false;
    TaskSet requests_;
    bool word_blocked_ = false;        // For the rest of the line.
    bool horizontal_blocked_ = false;  // For the rest of the field.
    bool cursor_blocked_ = false;      // For the rest of the field.
    VideoMode mode_;
    VideoMode next_mode_;
    CursorRow cursor_;
    std::array<Word, fifo_words> fifo_{};
    std::uint32_t fifo_read_ = 0;
    std::uint32_t fifo_write_ = 0;
    std::uint32_t taken_ = 0;
};

}  // namespace alto
