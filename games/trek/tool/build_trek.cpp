// Run by the build: build_trek FOLDER OUTPUT_STEM SOURCE...

#include <span>

#include "games/trek/tool/art.hpp"
#include "microcode/assembler.hpp"
#include "microcode/packed_image.hpp"
#include "support/error.hpp"
#include "toolchain/build.hpp"

namespace alto::trek {
namespace {

// Once it is loaded, the image's memory goes to the Ethernet's buffers, and so has their size.
std::string microcode_source(const Path& file) {
    const mu::Assembly assembly = mu::assemble({mu::read_source(file)});
    if (!assembly.diagnostics.empty()) throw Error("{}the game was not built", to_text(assembly.diagnostics));
    const std::string bytes = mu::encode_packed_image(assembly.program);
    std::string source = "#include \"station.h\"\nunsigned microcode_then_packets[STATION_WORDS] = {\n";
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        source += fmt::format("{:#x},\n",
                              static_cast<std::uint8_t>(bytes[at]) << 8 | static_cast<std::uint8_t>(bytes[at + 1]));
    }
    return source + "};\n";
}

void build(const Path& folder, const std::string& stem, std::span<char*> sources) {
    const toolchain::BuildOptions options{.include_folders = {folder}};
    std::vector objects{toolchain::compile_c(art_source(), "art.c", options)};
    for (const Path source : sources) {
        if (source.extension() == ".mu") {
            objects.push_back(toolchain::compile_c(microcode_source(source), "microcode.c", options));
        } else {
            std::ranges::move(toolchain::translate(source, options), std::back_inserter(objects));
        }
    }
    for (const char* extension : {".lst", ".dsk", ".boot"}) toolchain::write_output(stem + extension, objects);
}

}  // namespace
}  // namespace alto::trek

int main(int count, char** arguments) try {
    if (count < 4) throw alto::Error("usage: build_trek FOLDER OUTPUT_STEM SOURCE...");
    alto::trek::build(arguments[1], arguments[2], std::span(arguments, count).subspan(3));
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
