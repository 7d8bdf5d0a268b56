#pragma once

#include "support/embedded.hpp"

namespace alto::dregs {

// The games, as the build compiled them for the Alto: each NAME.boot, and then its NAME.debug.
EmbeddedFiles game_images();

}  // namespace alto::dregs
