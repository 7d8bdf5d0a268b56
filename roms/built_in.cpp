#include "roms/built_in.hpp"

#include "microcode/constants.hpp"
#include "microcode/packed_image.hpp"

namespace alto {

EmbeddedFiles embedded_rom_image();
EmbeddedFiles embedded_rom_sources();

namespace roms {

const Firmware& built_in_firmware() {
    const EmbeddedFile& image = embedded_rom_image().front();
    static const Firmware firmware{.rom0 = mu::decode_packed_image(image.bytes, image.name).bank(),
                                   .constants = standard_constants()};
    return firmware;
}

const mu::Assembly& built_in_assembly() {
    static const mu::Assembly assembly = [] {
        const mu::IncludeLoader include = mu::include_from(embedded_rom_sources());
        return mu::assemble({include("rom.mu", "").value()}, include);
    }();
    return assembly;
}

}  // namespace roms
}  // namespace alto
