#pragma once

#include "emulator/lab/plan.hpp"

namespace alto::lab {

// Reads a lab's TOML file. Its machines are like `defaults` in whatever it leaves out, and its paths are relative to
// its own folder. Throws Error with the line of the first mistake.
LabPlan read_lab_file(const Path& path, const MachinePlan& defaults = {});

}  // namespace alto::lab
