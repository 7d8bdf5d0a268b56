#pragma once

#include <functional>

#include "emulator/cli/run_options.hpp"

namespace alto::cli {

// However `run` ends, the packs are closed and the files asked for are written.
void run_and_close(lab::Session& session, const RunOptions& options, const std::function<void()>& run);

// The main window, and from there the launcher and whatever that starts.
void run_in_window(const RunOptions& options);

}  // namespace alto::cli
