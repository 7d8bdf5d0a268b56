#include "games/dregs/images.hpp"

namespace alto {

EmbeddedFiles embedded_dregs_games();

EmbeddedFiles dregs::game_images() { return embedded_dregs_games(); }

}  // namespace alto
