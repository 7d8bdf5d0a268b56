#pragma once

#include <deque>
#include <optional>

#include "emulator/debugger/cable_log.hpp"
#include "emulator/debugger/camera.hpp"
#include "emulator/debugger/input_log.hpp"
#include "emulator/lab/session.hpp"

namespace alto::debugger {

struct HistoryLimits {
    Cycles span = std::chrono::minutes{10};
    std::size_t bytes = 184 * mebibyte;  // Besides the cable's log.

    // Between two stills, in cycles of all machines together: at first, and at the most once some have made room.
    Cycles usual_gap = 20 * frame_time;
    Cycles widest_gap = 1600 * frame_time;
};

// A session's past: stills of the lab, and the input from which any cycle between them is run again. It moves the
// session's own lab. A replay reaches nothing outside, so files and bridges stay at the present.
class History : private lab::Chronicle {
public:
    explicit History(lab::Session& session, HistoryLimits limits = {});
    ~History() override;
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    lab::Lab& lab() { return lab_; }
    Camera& camera() { return camera_; }
    lab::Runner& runner() { return session_.runner(); }

    std::size_t machine_count() const { return lab_.seats().size(); }
    Cycle now() const { return lab_.now(); }
    Cycle earliest() const { return marks_.front().still.time; }
    Cycle latest() const { return present_ ? present_->still.time : now(); }
    bool in_past() const { return present_.has_value(); }

    // The latest moment before this one that is reached with no running.
    Cycle landmark_before(Cycle moment) const;

    // False only if the machine stored into none of those words from the landmark before `moment` up to it.
    bool may_have_written(std::size_t machine, Location first, Location last, Cycle moment) const;

    // To any moment from the earliest to the latest.
    void go_to(Cycle moment);

    // Runs a little way towards `target`: a replay in the past, and the session at the present. A key pressed in the
    // past starts a new course.
    void advance_towards(Cycle target, lab::Runner& runner);

    // Goes to `from`, replays up to `until` or as far as the runner will, and comes back.
    void look_back(Cycle from, Cycle until, lab::Runner& runner);

    // Replays as far as the runner will, but not past the present.
    void replay(Cycle until, lab::Runner& runner);

    // Draws the pictures that were not watched when the lab last came this way.
    void redraw();

    // How often the lab has been changed other than by running, and how often replaced whole.
    std::uint64_t edits() const { return edits_; }
    std::uint64_t replacements() const { return replacements_; }

    const CableLog& cable() const { return cable_; }
    std::size_t bytes() const { return still_bytes_ + inputs_.bytes() + cable_.bytes(); }

private:
    struct Mark {
        Still still;
        InputLog::Position position;
        std::size_t bytes = 0;  // Beyond the mark before.
        WrittenPages written;   // Since the mark before.
    };

    void intervened(lab::Intervention intervention) override;
    void pack_swapped(lab::PackSwap swap) override;
    void cable_used(const lab::CableEvent& event) override { cable_.add(event); }
    void ran() override;
    void lab_replaced() override;
    void make_present() override;

    Mark mark_here() { return {camera_.take(), inputs_.position()}; }
    void return_to(const Mark& mark);
    void leave_present();
    void return_to_present();
    std::deque<Mark>::const_iterator first_mark_from(Cycle moment) const;
    const Mark& mark_for(Cycle moment) const;
    void run_again(Cycle moment);
    std::uint64_t presses() const;
    Cycles for_each_machine(Cycles work) const { return work / std::ssize(lab_.seats()); }

    void weigh(std::size_t index);
    void drop(std::size_t index);
    void make_room();

    lab::Session& session_;
    HistoryLimits limits_;
    lab::Lab& lab_;
    Camera camera_;
    InputLog inputs_;
    CableLog cable_;
    std::deque<Mark> marks_;
    std::size_t still_bytes_ = 0;
    WrittenPages unmarked_;        // From the marks that a new course has dropped, for the next one.
    std::deque<Mark> bookmarks_;   // Near where it has lately been, so that small steps are quick.
    std::optional<Mark> present_;  // While the lab is in the past.
    std::uint64_t presses_at_present_ = 0;
    std::uint64_t edits_ = 0;
    std::uint64_t replacements_ = 0;
};

}  // namespace alto::debugger
