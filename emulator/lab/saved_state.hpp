#pragma once

#include "emulator/lab/lab.hpp"
#include "emulator/lab/pack_shelf.hpp"

namespace alto::lab {

struct SavedState {
    std::vector<Seat> seats;
    std::vector<PackSources> sources;  // For each seat.
    ethernet::Cable cable;
};

// Whether seats and a cable that were read one by one make a lab that is safe to run.
bool fit_together(const std::vector<Seat>& seats, const ethernet::Cable& cable);

void write_saved_state(const Path& path, const Lab& lab, const PackShelf& shelf);

// Judges by the first bytes only.
bool is_saved_state(const Path& path);

// Throws Error if the file is no saved state, is damaged, or comes from a later release.
SavedState read_saved_state(const Path& path);

}  // namespace alto::lab
