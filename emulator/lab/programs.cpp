#include "emulator/lab/programs.hpp"

#include <optional>

#include "games/dregs/images.hpp"
#include "games/trek/image.hpp"
#include "support/text.hpp"
#include "toolchain/image/image.hpp"

namespace alto::lab {
namespace {

constexpr std::size_t largest_program_file = 16 * mebibyte;

struct Program {
    std::string_view boot;
    std::string_view debug;
};

std::optional<Program> built_in_program(const Path& image) {
    if (equal_ignoring_case(image.string(), "trek")) return Program{trek::boot_file(), trek::debug_file()};
    const EmbeddedFiles files = dregs::game_images();
    for (std::size_t boot = 0; boot < files.size(); boot += 2) {
        if (equal_ignoring_case(image.string() + ".boot", files[boot].name))
            return Program{files[boot].bytes, files[boot + 1].bytes};
    }
    return std::nullopt;
}

}  // namespace

bool is_built_in(const Path& image) { return built_in_program(image).has_value(); }

bool is_program(const Path& image) {
    return is_built_in(image) || equal_ignoring_case(image.extension().string(), ".boot");
}

media::Pack pack_with_program(const Path& image) {
    if (const std::optional<Program> game = built_in_program(image))
        return toolchain::bootable_pack(game->boot, image.string(), game->debug);
    const Path debug = toolchain::debug_path(image);
    std::error_code absent;
    return toolchain::bootable_pack(
        read_file(image, largest_program_file), image.string(),
        std::filesystem::exists(debug, absent) ? read_file(debug, largest_program_file) : "");
}

}  // namespace alto::lab
