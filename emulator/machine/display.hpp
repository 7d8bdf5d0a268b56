#pragma once

#include <array>
#include <cstdint>

#include "emulator/machine/circuit.hpp"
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
    Display() { start_line(); }

    Cycle next_line() const { return line_start_ + line_time; }
    void start_next_line(Picture& picture);

    // Below, `now` must be within the present line.
    //
    // Software cannot read the FIFO back, so its words go straight to the places where the beam will show them. All
    // that is kept is how many of the line's places are filled; the FIFO holds those that the beam has yet to reach.
    template <typename Circuit, typename Value = typename Circuit::Value>
    void load_ddr(Circuit& circuit, Value now, Value bus, Picture& picture) {
        const Value taken = words_taken(circuit, now);
        const Value place = maximum(circuit.get(filled_), taken);  // An empty FIFO has given zeros meanwhile.
        if (circuit.rarely(is_less(taken + (fifo_words - 2), place))) {
            circuit.call(
                [](const auto& port, Number value) {
                    port.machine.display.load_ddr_with_care(port.now, word(value), port.outputs.picture);
                },
                bus);
            return;
        }
        circuit.set(picture.beam.words, place, bus);
        circuit.set(filled_, place + 1);
    }

    // The word task's wakeup is a level, on while the FIFO has room.
    template <typename Circuit, typename Value = typename Circuit::Value>
    Value wakeups(Circuit& circuit, Value now) const {
        const Value has_room = is_less(circuit.get(filled_), words_taken(circuit, now) + circuit.get(wake_below_));
        return circuit.get(requests_.members()) | has_room << number_of(Task::display_word);
    }

    // When wakeups() next has a member, if no task runs meanwhile; at the latest, the next line.
    Cycle next_wakeup() const {
        if (requests_ != TaskSet{}) return line_start_;
        return wake_below_ == asleep ? next_line() : line_start_ + Cycles{wake_times[schedule()][filled_]};
    }

    // These three tasks need no BLOCK: getting the processor drops their requests.
    void task_starts(Task task) {
        if (task == Task::cursor || task == Task::display_horizontal || task == Task::display_vertical) {
            requests_.remove(task);
        }
    }
    void block(Task task);

    void load_ddr_with_care(Cycle now, Word bus, Picture& picture);

    // The cursor is sampled as the line's first word is taken.
    template <typename Circuit, typename Value = typename Circuit::Value>
    void load_cursor(Circuit& circuit, Word CursorRow::*part, Value now, Value value, Picture& picture) {
        const Value in_time = is_less(now, circuit.get(line_start_) + cycle_of_word(0, 0));
        circuit.set(cursor_.*part, value);
        circuit.set(picture.beam.cursor.*part, choose(in_time, value, circuit.get(picture.beam.cursor.*part)));
    }

    template <typename Circuit, typename Value = typename Circuit::Value>
    void set_mode(Circuit& circuit, Value bus) {
        circuit.set(next_mode_.low_resolution, field<0>(bus));
        circuit.set(next_mode_.inverse, field<1>(bus));
    }

    bool even_field() const { return line_ < odd_field_start; }
    int line() const { return line_; }

    bool operator==(const Display&) const = default;
    void visit_state(auto& visit) {
        visit("line_start", line_start_);
        visit("line", line_);
        visit.require(line_ >= 0 && line_ < lines_per_frame);
        visit("requests", requests_);
        visit("word_blocked", word_blocked_);
        visit("horizontal_blocked", horizontal_blocked_);
        visit("cursor_blocked", cursor_blocked_);
        visit("mode", mode_);
        visit("next_mode", next_mode_);
        visit("cursor", cursor_);
        visit("filled", filled_);
        visit.require(filled_ < most_filled);
        if (visit.loading) derive();
    }

private:
    static constexpr int odd_field_start = 437;
    static constexpr int fifo_words = 16;
    static constexpr std::uint8_t fifo_nearly_full = 12;
    static constexpr std::uint8_t most_filled = words_per_line + fifo_words;
    static constexpr std::int64_t asleep = -most_filled;

    // By cycle within the line, how many words the beam has taken: at high resolution, at low, and in blanking.
    using Schedules = std::array<std::uint8_t, 3 * line_time.count()>;
    static const Schedules schedules;

    // By resolution and places filled: the first cycle in which the FIFO has room.
    static const std::array<std::array<std::uint8_t, most_filled>, 2> wake_times;

    // The first word is taken at pixel 160, and then one every 16 pixels, or 32 at low resolution.
    static constexpr int cycle_of_word(int number, int schedule) {
        return (7 * (160 + (16 << schedule) * number) + 23) / 24;
    }

    int schedule() const { return mode_.low_resolution ? 1 : 0; }

    template <typename Circuit, typename Value = typename Circuit::Value>
    Value words_taken(Circuit& circuit, Value now) const {
        return circuit.look_up(schedules, now - circuit.get(schedule_origin_));
    }

    // The row of the picture that this line shows; negative in vertical blanking.
    int row() const { return even_field() ? 2 * (line_ - 33) : 2 * (line_ - 471) + 1; }

    void start_line();
    void derive();

    Cycle line_start_;
    int line_ = 0;
    TaskSet requests_;
    bool word_blocked_ = false;        // For the rest of the line.
    bool horizontal_blocked_ = false;  // For the rest of the field.
    bool cursor_blocked_ = false;      // For the rest of the field.
    VideoMode mode_;
    VideoMode next_mode_;
    CursorRow cursor_;
    std::uint32_t filled_ = 0;

    // These follow from the rest.
    Cycle schedule_origin_;
    std::int64_t wake_below_ = asleep;  // The word task is awake with fewer words than this in the FIFO.
};

}  // namespace alto
