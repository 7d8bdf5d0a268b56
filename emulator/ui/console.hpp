#pragma once

#include "emulator/ui/gamepads.hpp"
#include "emulator/ui/held_keys.hpp"
#include "emulator/ui/notices.hpp"
#include "emulator/ui/runner.hpp"

namespace alto::ui {

// A person's place at a session: the machine that they have chosen, and all that they can do to it. It draws nothing.
// No job here throws: a failure becomes a notice, and the run goes on.
class Console {
public:
    Console(lab::Session& session, lab::Speed speed, Notices& notices);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    const lab::Session& session() const { return session_; }
    const std::vector<lab::Seat>& seats() const { return session_.lab().seats(); }
    Runner& runner() { return runner_; }
    const Runner& runner() const { return runner_; }

    // As Runner::run. A failure, such as a script's missing pack, pauses the machines.
    void run(HostClock::time_point deadline);

    // Sleeps, but for bridged machines, which run on so that a packet does not wait a whole frame at each end.
    void wait_until(HostClock::time_point due);

    void set_paused(bool paused);
    bool stopped() const { return runner_.paused() || session_.trouble(); }

    // Only the screens that are watched are drawn: at first, all.
    enum class Watched : std::uint8_t { none, chosen, all };
    void watch(Watched watched);

    // Input and the jobs below go to the chosen machine.
    std::size_t chosen() const { return chosen_; }
    const lab::Seat& chosen_seat() const { return seats()[chosen_]; }
    void choose(std::size_t machine);

    // While the machines are stopped, presses and motion are dropped and not saved up.
    HeldKeys& keys() { return keys_; }
    void point_at(int x, int y);
    void move_mouse(Motion motion);

    void paste(std::string_view text);
    bool typing() const { return !session_.input(chosen_).idle(); }
    void stop_typing();

    // A pack opened in drive 0 is booted.
    void open_pack(unsigned unit, const Path& path);
    void new_pack(unsigned unit, const Path& path);
    void eject_pack(unsigned unit);

    // Loads a saved state, or boots a pack.
    void open_file(const Path& path);

    void reset(lab::Boot keys);
    void reset_all();

    void save_screenshot(const Path& path);
    void save_state(const Path& path);
    void load_state(const Path& path);

    // Told of each pack that is booted, and each state that is saved or loaded.
    std::function<void(const Path&)> file_used = [](const Path& /*file*/) {};

    // Told after each run which controls suit the chosen machine.
    std::function<void(Controls)> use_controls = [](Controls /*controls*/) {};

    // Returns false if the job failed.
    bool attempt(const std::function<void()>& job) { return notices_.attempt(job); }

private:
    void complete_pictures();
    void change_pack(lab::ChangePack::Kind kind, unsigned unit, const Path& path);

    lab::Session& session_;
    Notices& notices_;
    Runner runner_;
    HeldKeys keys_;
    std::size_t chosen_ = 0;
    bool any_unwatched_ = false;  // Since the pictures were last completed.
};

// In octal, as Alto programs show it.
std::string host_number(const lab::Seat& seat);

}  // namespace alto::ui
