#pragma once

#include <functional>

#include "emulator/cli/run_options.hpp"

namespace alto::debugger {
class Debugger;
}

namespace alto::cli {

// However `run` ends, the packs are closed and the files asked for are written.
void run_and_close(lab::Session& session, const RunOptions& options, const std::function<void()>& run);

// The main window, and from there the debugger, the launcher and whatever that starts. Given `prepare`, it calls that
// before the first frame, and starts in the debugger.
void run_in_window(const RunOptions& options, std::function<void(debugger::Debugger&)> prepare = nullptr);

}  // namespace alto::cli
