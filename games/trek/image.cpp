#include "games/trek/image.hpp"

#include "support/embedded.hpp"

namespace alto {

EmbeddedFiles embedded_trek();

std::string_view trek::boot_file() { return embedded_trek()[0].bytes; }
std::string_view trek::debug_file() { return embedded_trek()[1].bytes; }

}  // namespace alto
