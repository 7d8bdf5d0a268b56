#pragma once

#include <atomic>

#include "emulator/lab/pacer.hpp"
#include "emulator/lab/session.hpp"

namespace alto::cli {

// One line on standard error, in place of any progress line.
void print_notice(const std::string& line);

// Runs with no window until the session finishes or is interrupted. A terminal is shown progress.
void run_headless(lab::Session& session, lab::Speed speed, const std::atomic<bool>& interrupted);

}  // namespace alto::cli
