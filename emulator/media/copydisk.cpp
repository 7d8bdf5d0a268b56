#include "emulator/media/copydisk.hpp"

#include <algorithm>

#include "emulator/media/page_label.hpp"
#include "support/big_endian.hpp"
#include "support/error.hpp"

namespace alto::media {
namespace {

constexpr Word parameters_block = 3;
constexpr Word sector_block = 6;
constexpr Word end_block = 7;
constexpr Word diablo_parameters = 10;
constexpr std::size_t parameters_length = 7;

DriveKind drive_of_stream(std::span<const Word> parameters, std::string_view name) {
    if (parameters[2] != diablo_parameters) {
        throw Error("{}: is a CopyDisk image of a Trident or other large disk; expected one of a Diablo pack", name);
    }
    if (parameters[6] > 1) {
        throw Error("{}: is a CopyDisk image of {} packs together; expected one of a single pack", name, parameters[6]);
    }
    for (const DriveKind kind : {DriveKind::diablo31, DriveKind::diablo44}) {
        if (parameters[3] == cylinder_count(kind) && parameters[4] == heads && parameters[5] == sectors_per_track) {
            return kind;
        }
    }
    throw Error("{}: is a CopyDisk image of {} cylinders, {} heads and {} sectors; expected 203 or 406, 2 and 12", name,
                parameters[3], parameters[4], parameters[5]);
}

}  // namespace

bool is_copydisk_stream(std::string_view bytes) {
    if (bytes.size() < 2 * parameters_length) return false;
    const std::vector<Word> start = words_of(bytes.substr(0, 4));
    return start[0] >= parameters_length && start[0] < 32 && start[1] == parameters_block;
}

Pack decode_copydisk_stream(std::string_view bytes, std::string_view name) {
    const std::vector<Word> stream = words_of(bytes);
    Pack pack(drive_of_stream(stream, name));
    for (const SectorIndex index : pack.indexes()) release_page(pack, index);

    for (std::size_t place = 0; place + 2 <= stream.size() && place + stream[place] <= stream.size();) {
        const std::span<const Word> block(&stream[place], stream[place]);
        const auto damaged = [&] { return Error("{}: the CopyDisk block at byte {} is damaged", name, 2 * place); };
        if (block.size() < 2) throw damaged();
        if (block[1] == end_block) return pack;
        if (block[1] == sector_block) {
            Sector sector;
            if (block.size() < 12 || block.size() > 12 + sector.data.size()) throw damaged();
            std::ranges::copy(block.subspan(2, 2), sector.header.begin());
            std::ranges::copy(block.subspan(4, 8), sector.label.begin());
            std::ranges::copy(block.subspan(12), sector.data.begin());
            const std::optional<SectorIndex> index = sector_at(sector.header[1]);
            if (!index || !pack.holds(*index)) throw damaged();
            pack.write(*index, sector);
        }
        place += block.size();
    }
    throw Error("{}: is a CopyDisk image cut short after {} bytes; get a whole copy", name, bytes.size());
}

}  // namespace alto::media
