#include "emulator/lab/saved_state.hpp"

#include <zstd.h>

#include <fstream>

#include "ethernet/addresses.hpp"
#include "support/numbers.hpp"
#include "support/state_stream.hpp"

// The file is a line of text with the format's version, then zstd frames with checksums: one for the cable and one for
// each seat. Each frame may refer to the contents of the one before, so machines with the same packs and script add
// little; in format 1 none does. Changing what any visit_state lists needs a new version, and code that still reads
// the old ones.
namespace alto::lab {
namespace {

constexpr std::string_view signature = "Altissimo saved state, format ";
constexpr int saved_state_version = 2;
constexpr std::size_t largest_state_file = 2048 * mebibyte;
constexpr std::size_t largest_part = 256 * mebibyte;

// The memory that a state's scripts and waiting frames may take. A few bytes of file can ask for any amount.
constexpr std::size_t most_in_lists = 1024 * mebibyte;

class PartWriter {
public:
    PartWriter(std::string& file, const Path& path) : file_(file), path_(path) {
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_enableLongDistanceMatching, 1);
    }

    void append(const auto&... values) {
        StateWriter writer;
        (writer.write(values), ...);
        const std::string& stream = writer.stream();
        frame_.resize(ZSTD_compressBound(stream.size()));
        ZSTD_CCtx_refPrefix(context_.get(), previous_.data(), previous_.size());
        const std::size_t size =
            ZSTD_compress2(context_.get(), frame_.data(), frame_.size(), stream.data(), stream.size());
        if (ZSTD_isError(size) != 0) throw Error("cannot compress the state: {}", ZSTD_getErrorName(size));
        if (stream.size() > largest_part || file_.size() + size > largest_state_file)
            throw Error("{}: not written, since this lab is past the limits of a saved state", path_.string());
        file_.append(frame_, 0, size);
        previous_ = stream;
    }

private:
    std::string& file_;
    const Path& path_;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string previous_;
    std::string frame_;
};

class PartReader {
public:
    PartReader(std::string_view file, const Path& path) : file_(file), path_(path) {}

    // `read` returns how many bytes of its lists it shares with an earlier part.
    void take(const auto& read) {
        const std::size_t frame_size = ZSTD_findFrameCompressedSize(file_.data(), file_.size());
        const std::size_t size = ZSTD_getFrameContentSize(file_.data(), file_.size());
        std::swap(previous_, stream_);
        stream_.resize(size <= largest_part ? size : 0);
        ZSTD_DCtx_refPrefix(context_.get(), previous_.data(), previous_.size());
        if (ZSTD_isError(frame_size) != 0 || ZSTD_decompressDCtx(context_.get(), stream_.data(), stream_.size(),
                                                                 file_.data(), frame_size) != stream_.size()) {
            throw Error("{}: the saved state is damaged or cut short", path_.string());
        }
        file_.remove_prefix(frame_size);

        StateReader reader(stream_, path_.string(), room_);
        const std::size_t shared = read(reader);
        reader.require(reader.at_end());
        room_ = reader.room() + shared;
    }

private:
    std::string_view file_;
    const Path& path_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::string previous_;
    std::string stream_;
    std::size_t room_ = most_in_lists;
};

Error not_a_saved_state(const Path& path) {
    return Error("{}: not a saved state; --save-state writes those", path.string());
}

void read_signature(std::string_view& file, const Path& path) {
    const std::size_t line_end = file.find('\n');
    const auto version = file.starts_with(signature) && line_end != std::string_view::npos
                             ? parse_integer(file.substr(signature.size(), line_end - signature.size()), 1, 1'000'000)
                             : std::nullopt;
    if (!version) throw not_a_saved_state(path);
    if (*version > saved_state_version) {
        throw Error("{}: saved in format {}, which needs a later Altissimo", path.string(), *version);
    }
    file.remove_prefix(line_end + 1);
}

}  // namespace

bool fit_together(const std::vector<Seat>& seats, const ethernet::Cable& cable) {
    if (seats.empty() || seats.size() != cable.station_count()) return false;
    const Cycle now = seats.front().now();
    const auto in_step = [&](const Seat& seat) { return seat.now() == now && seat.lag() >= Cycles{}; };
    return now >= Cycle{} && now < Cycle{never.time_since_epoch() / 2} && std::ranges::all_of(seats, in_step);
}

void write_saved_state(const Path& path, const Lab& lab, const PackShelf& shelf) {
    std::string file = fmt::format("{}{}\n", signature, saved_state_version);
    PartWriter parts(file, path);
    parts.append(lab.cable());
    for (std::size_t number = 0; number < lab.seats().size(); ++number) {
        parts.append(lab.seats()[number], shelf.sources(number));
    }
    write_file(path, file);
}

bool is_saved_state(const Path& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) return false;
    std::string start(signature.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

SavedState read_saved_state(const Path& path) {
    std::error_code absent;
    if (std::filesystem::is_character_file(path, absent)) throw not_a_saved_state(path);
    const std::string bytes = read_file(path, largest_state_file);
    std::string_view file = bytes;
    read_signature(file, path);

    SavedState state;
    PartReader parts(file, path);
    parts.take([&](StateReader& visit) {
        visit("cable", state.cable);
        visit.require(state.cable.station_count() >= 1 && state.cable.station_count() <= ethernet::most_machines);
        return 0;
    });
    state.seats.reserve(state.cable.station_count());
    while (state.seats.size() < state.cable.station_count()) {
        parts.take([&](StateReader& visit) {
            // Read over a copy of its neighbour, a seat goes on sharing the packs, microcode and script that they have
            // in common.
            Seat& seat =
                state.seats.empty() ? state.seats.emplace_back() : state.seats.emplace_back(state.seats.back());
            const ScriptPlayer neighbours = seat.player();
            visit("seat", seat);
            visit("sources", state.sources.emplace_back());
            visit.require(state.seats.size() < state.cable.station_count() || fit_together(state.seats, state.cable));
            return &seat.player().script() == &neighbours.script() ? neighbours.script().size() * sizeof(Step) : 0;
        });
    }
    return state;
}

}  // namespace alto::lab
