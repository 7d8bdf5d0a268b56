#pragma once

#include "emulator/ui/console.hpp"
#include "emulator/ui/scene.hpp"

namespace alto::debugger {
class Debugger;
}

namespace alto::ui {

// The debugger's panels, which take over the host's window until they leave `back` or `quit`. The window is then as
// large as it was. The console and the debugger are on the same session.
std::unique_ptr<Scene> make_debugger_window(Gui& gui, Console& console, const Settings& settings, Notices& notices,
                                            debugger::Debugger& debugger);

}  // namespace alto::ui
