#pragma once

#include "emulator/media/pack.hpp"
#include "support/files.hpp"

// Images that are not packs: .boot files, and the games inside the binary. Each is put on a pack in memory, which
// lasts as long as the run.
namespace alto::lab {

// A game's bare name, such as `trek`. A file of that name is reached as `./trek`.
bool is_built_in(const Path& image);

bool is_program(const Path& image);
media::Pack pack_with_program(const Path& image);

}  // namespace alto::lab
