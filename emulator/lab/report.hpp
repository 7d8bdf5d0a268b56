#pragma once

#include "emulator/lab/lab.hpp"

namespace alto::lab {

// The processor time that this process has used, in all its threads.
Seconds cpu_time();

// The lab's clock, and each machine's hash and traffic, as JSON.
void write_report(const Path& path, const Lab& lab);

}  // namespace alto::lab
