#pragma once

#include "emulator/lab/lab.hpp"
#include "emulator/lab/pack_shelf.hpp"
#include "emulator/lab/plan.hpp"
#include "emulator/lab/saved_state.hpp"

namespace alto::lab {

// Ours, or Xerox's from the folder of `dumps`. Throws Error if the model cannot have it.
Firmware firmware_for(Model model, const std::optional<Path>& dumps);

// Reads the plan's PROMs and scripts, and opens its packs on the shelf. Nothing has run yet.
Lab assemble_lab(const LabPlan& plan, PackShelf& shelf);

// Has the shelf take over the packs that are in the seats' drives.
void shelve_packs(const std::vector<Seat>& seats, const LabSources& sources, PackShelf& shelf);

// Puts a saved state's packs on the shelf. A `script` starts now on each machine, unless it is already playing there.
Lab resume_lab(SavedState state, const std::optional<Path>& script, PackShelf& shelf);

}  // namespace alto::lab
