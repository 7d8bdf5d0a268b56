#include "toolchain/image/image.hpp"

#include <algorithm>

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/file_system.hpp"
#include "support/big_endian.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/object/nova.hpp"

namespace alto {
EmbeddedFiles embedded_disk_loader();
}

namespace alto::toolchain {
namespace {

constexpr std::string_view boot_name = "Program.boot";
constexpr std::string_view debug_name = "Program.debug";
constexpr std::size_t page_words = nova::page_size;
constexpr std::size_t parameter_page = 3;

// As games/runtime/alto/parameters.h lays it out.
constexpr Word parameter_mark = 0x416C;
enum ParameterWord : std::uint8_t { mark, version, autopilot = 5, skill, seed, name };

std::vector<Word> disk_loader(std::size_t pages) {
    const EmbeddedFile source = embedded_disk_loader().front();
    const std::vector<Object> objects{assemble(source.bytes, source.name)};
    Program loader = link(objects, {});
    loader.memory[loader.debug.label("pages")->address] = word(pages);
    loader.memory.erase(loader.memory.begin(), loader.memory.begin() + loader.debug.label("__start")->address);
    loader.memory.resize(page_words);
    return std::move(loader.memory);
}

}  // namespace

std::string boot_file(const Program& program) {
    std::vector<Word> memory = program.memory;
    memory.erase(memory.begin() + page_words, memory.begin() + memory_map::parameter_block);
    memory.resize((memory.size() + page_words - 1) / page_words * page_words);
    return bytes_of(disk_loader(memory.size() / page_words)) + bytes_of(memory);
}

media::Pack bootable_pack(std::string_view boot, std::string_view name, std::string_view debug) {
    if (!media::is_boot_file(boot)) throw Error("{}: this is not an Alto boot file", name);
    auto files = media::FileSystem::format(media::DriveKind::diablo31, std::string(name));
    files.write(boot_name, boot);
    files.install_boot(boot_name);
    if (!debug.empty()) files.write(debug_name, debug);
    return files.pack();
}

Path debug_path(const Path& boot) { return Path(boot).replace_extension(".debug"); }

std::optional<debug::Info> debug_info_of(const media::Pack& pack, std::string_view name) {
    const media::FileSystem files(pack, std::string(name));
    const auto entries = files.directory().entries;
    const auto found = std::ranges::find(entries, debug_name, &media::DirectoryEntry::name);
    if (found == entries.end()) return std::nullopt;
    return debug::decode(files.read(*found), name);
}

bool set_parameters(std::span<Word> block, const Parameters& parameters) {
    if (block.size() <= name + Parameters::longest_name || block[mark] != parameter_mark || block[version] != 1)
        return false;
    if (const auto& text = parameters.name) {
        if (text->size() > Parameters::longest_name ||
            !std::ranges::all_of(*text, [](char c) { return c >= ' ' && c <= '~'; }))
            throw Error("the name '{}' must be at most {} plain ASCII characters", media::printable(*text),
                        Parameters::longest_name);
        std::ranges::fill(block.subspan(name, Parameters::longest_name + 1), 0);
        std::ranges::copy(*text, &block[name]);
    }
    block[autopilot] = parameters.autopilot.value_or(block[autopilot] != 0);
    block[skill] = parameters.skill.value_or(block[skill]);
    block[seed] = parameters.seed.value_or(block[seed]);
    return true;
}

bool set_parameters(std::string& boot, const Parameters& parameters) {
    const std::size_t start = std::min(2 * page_words * (parameter_page - 1), boot.size());
    std::vector<Word> block = words_of(boot.substr(start, page_words * 2));
    if (!set_parameters(block, parameters)) return false;
    boot.replace(start, page_words * 2, bytes_of(block));
    return true;
}

bool set_parameters(media::Pack& pack, const Parameters& parameters) {
    const media::FileSystem files(pack, "");
    for (const media::DirectoryEntry& file : files.directory().entries) {
        if (!files.boots(file)) continue;
        const std::vector<media::SectorIndex> pages = files.chain(file).pages;
        if (pages.size() <= parameter_page) return false;
        media::Sector sector = pack.sector(pages[parameter_page]);
        if (!set_parameters(sector.data, parameters)) return false;
        pack.write(pages[parameter_page], sector);
        return true;
    }
    return false;
}

}  // namespace alto::toolchain
