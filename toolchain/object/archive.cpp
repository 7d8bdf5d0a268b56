#include "toolchain/object/archive.hpp"

#include <zstd.h>

#include <memory>
#include <utility>

#include "support/files.hpp"

namespace alto::toolchain::archive {
namespace {

constexpr std::size_t largest_body = 256 * mebibyte;

std::string heading(Format format) { return fmt::format("{} {}\n", format.name, format.version); }

[[noreturn]] void damaged(std::string_view file) { throw Error("{}: the file is damaged; build it again", file); }

}  // namespace

std::string seal(Format format, std::string_view body) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(body.size()), '\0');
    frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), body.data(), body.size()));
    return heading(format) + frame;
}

std::string unseal(Format format, std::string_view bytes, std::string_view file) {
    if (!bytes.starts_with(format.name)) throw Error("{}: this is not an {} file", file, format.name);
    if (!bytes.starts_with(heading(format)))
        throw Error("{}: another release wrote this {} file; build it again", file, format.name);
    bytes.remove_prefix(heading(format).size());
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > largest_body) damaged(file);
    std::string body(size, '\0');
    if (ZSTD_decompress(body.data(), body.size(), bytes.data(), bytes.size()) != size) damaged(file);
    return body;
}

std::string_view Reader::text() {
    const std::size_t length = number();
    if (length > rest_.size()) damaged(file_);
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
}

// An element takes many times more room in memory than in the body.
std::uint32_t Reader::length_of_list(std::size_t element_size) {
    const std::uint32_t length = number();
    if (length > rest_.size()) damaged(file_);
    in_lists_ += length * element_size;
    if (in_lists_ > largest_body) throw Error("{}: expands past the limit of {} MiB", file_, largest_body / mebibyte);
    return length;
}

std::uint32_t Reader::number() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32 && !rest_.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return value;
    }
    damaged(file_);
}

}  // namespace alto::toolchain::archive
