#include "emulator/lab/saved_state.hpp"

#include <zstd.h>

#include <fstream>

#include "ethernet/addresses.hpp"
#include "support/numbers.hpp"
#include "support/state_stream.hpp"

// The file is a line of text with the format's version, then zstd frames with checksums: one for the cable and one for
// each seat. Changing what any visit_state lists needs a new version, and code that still reads the old ones.
namespace alto::lab {
namespace {

constexpr std::string_view signature = "Altissimo saved state, format ";
constexpr int saved_state_version = 1;
constexpr std::size_t largest_state_file = 2048 * mebibyte;
constexpr std::size_t largest_part = 256 * mebibyte;

template <typename... Values>
void append_part(std::string& file, const Values&... values) {
    StateWriter writer;
    (writer.write(values), ...);
    const std::string& stream = writer.stream();

    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    std::string frame(ZSTD_compressBound(stream.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), stream.data(), stream.size());
    if (ZSTD_isError(size) != 0) throw Error("cannot compress the state: {}", ZSTD_getErrorName(size));
    file.append(frame, 0, size);
}

void read_part(std::string_view& file, const Path& path, const auto& read) {
    const std::size_t frame_size = ZSTD_findFrameCompressedSize(file.data(), file.size());
    const std::size_t size = ZSTD_getFrameContentSize(file.data(), file.size());
    std::string stream(size <= largest_part ? size : 0, '\0');
    if (ZSTD_isError(frame_size) != 0 ||
        ZSTD_decompress(stream.data(), stream.size(), file.data(), frame_size) != stream.size()) {
        throw Error("{}: the saved state is damaged or cut short", path.string());
    }
    file.remove_prefix(frame_size);

    StateReader reader(stream, path.string());
    read(reader);
    reader.require(reader.at_end());
}

void read_signature(std::string_view& file, const Path& path) {
    const std::size_t line_end = file.find('\n');
    const auto version = file.starts_with(signature) && line_end != std::string_view::npos
                             ? parse_integer(file.substr(signature.size(), line_end - signature.size()), 1, 1'000'000)
                             : std::nullopt;
    if (!version) throw Error("{}: not a saved state; --save-state writes those", path.string());
    if (*version > saved_state_version) {
        throw Error("{}: saved in format {}, which needs a later Altissimo", path.string(), *version);
    }
    file.remove_prefix(line_end + 1);
}

}  // namespace

bool fit_together(const std::vector<Seat>& seats, const ethernet::Cable& cable) {
    if (seats.empty() || seats.size() != cable.station_count()) return false;
    const Cycle now = seats.front().now();
    return now >= Cycle{} && now < Cycle{never.time_since_epoch() / 2} &&
           std::ranges::all_of(seats, [&](const Seat& seat) { return seat.now() == now; });
}

void write_saved_state(const Path& path, const Lab& lab, const PackShelf& shelf) {
    std::string file = fmt::format("{}{}\n", signature, saved_state_version);
    append_part(file, lab.cable());
    for (std::size_t number = 0; number < lab.seats().size(); ++number) {
        append_part(file, lab.seats()[number], shelf.sources(number));
    }
    write_file(path, file);
}

bool is_saved_state(const Path& path) {
    std::string start(signature.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

SavedState read_saved_state(const Path& path) {
    const std::string bytes = read_file(path, largest_state_file);
    std::string_view file = bytes;
    read_signature(file, path);

    SavedState state;
    read_part(file, path, [&](StateReader& visit) {
        visit("cable", state.cable);
        visit.require(state.cable.station_count() >= 1 && state.cable.station_count() <= ethernet::most_machines);
    });
    while (state.seats.size() < state.cable.station_count()) {
        read_part(file, path, [&](StateReader& visit) {
            visit("seat", state.seats.emplace_back());
            visit.require(state.seats.back().now() == state.seats.front().now() && state.seats.back().now() >= Cycle{});
            visit("sources", state.sources.emplace_back());
        });
    }
    return state;
}

}  // namespace alto::lab
