#pragma once

#include <atomic>
#include <optional>

#include "emulator/ui/gui.hpp"
#include "emulator/ui/runner.hpp"

namespace alto::ui {

inline constexpr std::chrono::microseconds frame_interval{16'667};

// Why a scene has ended. `back` is to the main window.
enum class Leave : std::uint8_t { quit, back, to_debugger, to_launcher };

// What fills the window for a while, and the loop that gives it events and time, sixty times a second.
class Scene {
public:
    virtual ~Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    // Until the scene leaves, or `interrupted` is set, which quits. It may be run again.
    Leave run(const std::atomic<bool>& interrupted);

protected:
    explicit Scene(Gui& gui) : gui_(gui) {}

    Gui& gui() const { return gui_; }
    void leave(Leave why) { leaving_ = why; }

    // At the start of each run.
    virtual void enter() {}

    // Returns true if ImGui needs frames before the next event. The name of a dropped file is freed afterwards.
    virtual bool handle(const SDL_Event& event) = 0;

    // Runs the machines until they have caught up, or soon after `deadline`. It goes on while the window is minimised.
    virtual void advance(HostClock::time_point deadline) = 0;

    // Sleeps.
    virtual void wait_for_frame(HostClock::time_point due);

    // Updates textures, before the frame that is presented.
    virtual void refresh() {}

    // From Gui::begin_frame to Gui::end_frame.
    virtual void build_frame() = 0;

private:
    void take_events();

    Gui& gui_;
    std::optional<Leave> leaving_;
};

}  // namespace alto::ui
