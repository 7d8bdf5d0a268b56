#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "emulator/ui/console.hpp"
#include "emulator/ui/gui.hpp"

namespace alto::debugger {
class Debugger;
}

namespace alto::ui {

// The debugger's panels, which take over the host's window for a while. The machines can still be typed at.
class DebuggerWindow {
public:
    enum class Leave : std::uint8_t { back, quit };

    // The console and the debugger are on the same session.
    DebuggerWindow(Gui& gui, Console& console, const Settings& settings, Notices& notices,
                   debugger::Debugger& debugger);
    ~DebuggerWindow();
    DebuggerWindow(const DebuggerWindow&) = delete;
    DebuggerWindow& operator=(const DebuggerWindow&) = delete;

    // Until the user leaves, the session finishes or `interrupted` is set. The window is then as large as it was.
    Leave run(const std::atomic<bool>& interrupted);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace alto::ui
