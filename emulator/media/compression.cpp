#include "emulator/media/compression.hpp"

#define ZLIB_CONST
#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "emulator/media/alto_bytes.hpp"
#include "support/error.hpp"

namespace alto::media {
namespace {

constexpr std::size_t archive_member_limit = 10'000;

using ExpansionBlock = std::array<char, 1 << 16>;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }
bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

Error cannot_expand(std::string_view name, const char* cause) {
    return Error("{}: cannot be decompressed ({}); get a whole copy, or unpack it with another program", name,
                 printable(cause == nullptr ? "it is damaged or cut short" : cause));
}

void spend(std::size_t& allowance, std::size_t count, std::string_view name) {
    if (count > allowance) {
        throw Error("{}: expands past the limit of {} MiB, and no Diablo pack is larger than 5 MiB", name,
                    image_size_limit / mebibyte);
    }
    allowance -= count;
}

// libarchive reads gzip too, but does not verify its checksum.
std::string expand_gzip(std::string_view bytes, std::string_view name, std::size_t& allowance) {
    constexpr int gzip_wrapper = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    std::string expanded;
    ExpansionBlock block;
    while (true) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) throw cannot_expand(name, stream.msg);
        spend(allowance, block.size() - stream.avail_out, name);
        expanded.append(block.data(), block.size() - stream.avail_out);
        if (status != Z_STREAM_END) continue;
        if (!is_gzip(bytes.substr(bytes.size() - stream.avail_in))) return expanded;
        inflateReset(&stream);
    }
}

std::string expand_member(archive* reader, std::string_view name, std::size_t& allowance) {
    std::string expanded;
    ExpansionBlock block;
    while (const la_ssize_t count = archive_read_data(reader, block.data(), block.size())) {
        if (count < 0) throw cannot_expand(name, archive_error_string(reader));
        spend(allowance, count, name);
        expanded.append(block.data(), count);
    }
    return expanded;
}

}  // namespace

bool is_compressed(std::string_view bytes) { return is_gzip(bytes) || is_zip(bytes) || bytes.starts_with("\x1F\x9D"); }

std::vector<ExpandedFile> expand(std::string_view bytes, std::string_view name, std::size_t& allowance) {
    if (is_gzip(bytes)) return {{"", expand_gzip(bytes, name, allowance)}};

    const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(), archive_read_free);
    archive* reader = owner.get();
    if (is_zip(bytes)) {
        archive_read_support_format_zip(reader);
    } else {
        archive_read_support_filter_compress(reader);
        archive_read_support_format_raw(reader);
    }
    if (archive_read_open_memory(reader, bytes.data(), bytes.size()) != ARCHIVE_OK) {
        throw cannot_expand(name, archive_error_string(reader));
    }

    std::vector<ExpandedFile> files;
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN) throw cannot_expand(name, archive_error_string(reader));
        if (archive_entry_filetype(entry) != AE_IFREG) continue;
        if (files.size() == archive_member_limit) {
            throw Error("{}: holds more than the limit of {} files; unzip the pack", name, archive_member_limit);
        }
        const char* member = archive_entry_pathname(entry);  // Null if the locale cannot spell it.
        const std::string shown = member == nullptr ? fmt::format("file {}", files.size() + 1) : printable(member);
        files.push_back({is_zip(bytes) ? shown : "", expand_member(reader, name, allowance)});
    }
    return files;
}

}  // namespace alto::media
