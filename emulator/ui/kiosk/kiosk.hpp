#pragma once

#include "emulator/ui/kiosk/bookmark.hpp"
#include "emulator/ui/kiosk/staff_lock.hpp"
#include "emulator/ui/kiosk/stage.hpp"

namespace alto::kiosk {

// What may lie over the Alto's screen, and takes the keys meanwhile.
enum class Panel : std::uint8_t { none, names, messages, pin, staff };

struct KioskOptions {
    lab::SessionOptions session;
    std::function<void(const std::string& event)> log;
    Bookmark bookmark;  // Where to begin.
    std::function<void(const Bookmark&)> keep_bookmark = [](const Bookmark& /*changed*/) {};
};

// The rules of the exhibit: attract mode, visits, resets and the staff's way in. Time passes only through `pass`, and
// nothing that a visitor can call leads out.
class Kiosk {
public:
    // Starts every exhibit. Throws Error, with its line, if one cannot.
    Kiosk(const Config& config, StaffLock lock, KioskOptions options);

    void pass(Cycles elapsed);

    // Any sign of a person. It restarts the idle timer, and ends attract mode. All that follow are such signs.
    void touch();
    void press(lab::KeyEdge edge);
    void point_at(int x, int y);
    void move_mouse(int dx, int dy);
    void show(std::size_t exhibit);
    void open(List list);
    void choose(std::size_t choice);
    void close_panel();

    // Held for three seconds, it asks for the PIN, if there is one.
    void hold_staff_door(bool held);

    // Ends any visit, for the log's sake. If the staff have quit, the next start is at the first exhibit.
    void stop();

    const Config& config() const { return config_; }
    const Stage& stage() const { return *stages_[shown_]; }
    const std::vector<std::unique_ptr<Stage>>& stages() const { return stages_; }
    std::size_t shown() const { return shown_; }
    bool visiting() const { return visiting_; }

    // From 0 to 1, through this exhibit's turn in attract mode.
    double progress() const;

    // Until the reset, once that is to be shown.
    std::optional<Cycles> countdown() const;

    Panel panel() const { return panel_; }
    std::vector<std::string> choices() const;
    std::size_t columns() const;
    std::size_t cursor() const { return cursor_; }
    std::size_t digits_entered() const { return digits_.size(); }
    const StaffLock& lock() const { return lock_; }

    unsigned visits() const { return visits_; }
    unsigned hangs() const { return hangs_; }
    bool staff_have_quit() const { return staff_have_quit_; }

private:
    // kiosk.cpp
    Stage& on_stage() { return *stages_[shown_]; }
    std::unique_ptr<Stage> open_shared(std::size_t exhibit);
    void step(Cycles elapsed);
    void run_exhibit(Cycles elapsed);
    void begin_attract(std::size_t exhibit);
    void begin_play(std::size_t exhibit);
    void end_play();
    void end_visit(std::string_view why);
    void move_bookmark(std::size_t exhibit);
    void log(std::string_view event, std::string_view detail) const;

    // panels.cpp
    void open_panel(Panel panel);
    void press_in_panel(Key key);
    void press_pin_pad(std::size_t choice);

    const Config& config_;
    StaffLock lock_;
    KioskOptions options_;
    std::vector<std::unique_ptr<Stage>> stages_;
    Cycles until_next_try_{};  // Of a bridge that would not open.
    Bookmark bookmark_ = options_.bookmark;
    Cycles until_next_bookmark_{};
    std::size_t shown_ = 0;
    Cycles shown_for_{};
    bool visiting_ = false;
    Cycles idle_for_{};
    Cycles visit_length_{};
    std::optional<Cycles> door_held_for_;
    Panel panel_ = Panel::none;
    std::size_t cursor_ = 0;
    std::string digits_;
    unsigned visits_ = 0;
    unsigned hangs_ = 0;
    bool staff_have_quit_ = false;
};

}  // namespace alto::kiosk
