#pragma once

#include <atomic>

namespace alto::cli {

// From the first call on, Ctrl-C, SIGTERM and SIGHUP set this flag so that a run can end tidily. A second one kills.
const std::atomic<bool>& interrupt_flag();

}  // namespace alto::cli
