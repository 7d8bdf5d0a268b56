#include "emulator/media/file_system_check.hpp"
#include "emulator/media/host_files.hpp"
#include "emulator/media/image_format.hpp"
#include "emulator/media/journal.hpp"
#include "emulator/media/pack_image.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/fuzz/targets.hpp"
#include "toolchain/image/image.hpp"

namespace alto::fuzz {
namespace {

const media::Pack& free_pack() {
    static const media::Pack pack = [] {
        media::Pack made(media::DriveKind::diablo31);
        for (const media::SectorIndex index : made.indexes()) release_page(made, index);
        return made;
    }();
    return pack;
}

media::FileSystem sample_files(bool bootable) {
    auto files = media::FileSystem::format(media::DriveKind::diablo31, "pack");
    files.write("Notes.txt", "One\rTwo\r");
    if (!bootable) return files;
    files.write("Program.boot", media::boot_file(1600));
    files.install_boot("Program.boot");
    return files;
}

void run_image(std::string_view input) {
    if (const auto journal = media::Journal::decode(input, "journal")) journal->undo(free_pack());
    media::decode_pack(input, "image");
}

Seeds image_seeds() {
    media::Pack pack = free_pack();
    pack.write(media::SectorIndex{30}, media::marked_sector(media::SectorIndex{30}, 1));
    const std::string stream = copydisk_stream(pack);
    return {stream,
            media::gzipped(stream),
            media::compressed(stream),
            media::zipped({{"notes/", ""}, {"notes/read me", "Text"}, {"pack.bfs.gz", media::gzipped(stream)}}),
            media::encode_pack(pack).substr(0, 4 * media::record_bytes),
            media::Journal{content_id(free_pack()), {}, changes_between(free_pack(), pack)}.encode(0)};
}

// The input is the sectors that are not free, each with its place in its spare word.
media::Pack pack_of(std::string_view input) {
    media::Pack pack = free_pack();
    for (; input.size() >= media::record_bytes; input.remove_prefix(media::record_bytes)) {
        std::array<char, media::record_bytes> record{};
        input.copy(record.data(), record.size());
        const auto sector = std::bit_cast<media::Sector>(record);
        pack.write(media::SectorIndex{word(sector.spare % pack.sector_count())}, sector);
    }
    return pack;
}

Seeds file_system_seeds() {
    Seeds seeds;
    for (const media::Pack& pack : {sample_files(false).pack(), sample_files(true).pack()}) {
        std::string& seed = seeds.emplace_back();
        for (const media::SectorIndex index : pack.indexes()) {
            media::Sector sector = pack.sector(index);
            if (sector == free_pack().sector(index)) continue;
            sector.spare = static_cast<Word>(index);
            seed += encode_record(sector, media::ImageFormat::plain);
        }
    }
    return seeds;
}

void run_file_system(std::string_view input) {
    media::Pack pack = pack_of(input);
    media::FileSystem files(pack, "pack");
    const bool sound = check(files).damage.empty();
    const std::vector<media::DirectoryEntry> entries = files.directory().entries;
    for (const media::DirectoryEntry& file : entries) {
        const std::string name = media::host_name(file.name);
        expect(!name.starts_with('.') && name.find('/') == std::string::npos, "an exported file stays in its folder");
        files.written(file);
        if (!files.chain(file).damage) host_bytes(files, file, media::LineEnds::convert);
    }
    toolchain::set_parameters(pack, {.autopilot = true});

    const std::string bytes = media::boot_file(700);
    files.write("Notes.txt", bytes);
    expect(files.read("Notes.txt") == bytes, "a file reads as it was written");
    files.write("New.boot", bytes);
    files.install_boot("New.boot");
    if (!entries.empty()) files.remove(entries.back().name);
    expect(!sound || check(files).damage.empty(), "a sound file system stays sound");
}

}  // namespace

std::vector<Target> media_targets() {
    return {{"image", run_image, image_seeds}, {"file_system", run_file_system, file_system_seeds}};
}

}  // namespace alto::fuzz
