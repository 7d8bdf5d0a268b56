#include "emulator/ui/look.hpp"

#include "support/embedded.hpp"

namespace alto {
EmbeddedFiles interface_fonts();
}

namespace alto::ui {

std::string_view font_file(Face face) { return interface_fonts()[static_cast<std::size_t>(face)].bytes; }

}  // namespace alto::ui
