#include "emulator/ui/kiosk/bookmark.hpp"

#include <climits>
#include <sstream>
#include <utility>

#include "emulator/media/durable_io.hpp"
#include "support/toml_table.hpp"

namespace alto::kiosk {
namespace {

constexpr std::int64_t bookmark_version = 1;

}  // namespace

BookmarkFile::BookmarkFile(const Path& log_file, media::Notify notify)
    : file_(log_file.string() + ".bookmark"), notify_(std::move(notify)) {}

Bookmark BookmarkFile::read() const {
    std::error_code absent;
    if (!std::filesystem::exists(file_, absent)) return {};
    try {
        const toml::table table = read_toml(file_);
        require_toml_version(table, bookmark_version);
        return {.exhibit = toml_number(table, "exhibit", 1U, UINT_MAX).value_or(1) - 1,
                .title = table["title"].value_or(""),
                .wrong_pins = toml_number(table, "wrong_pins", 0U, UINT_MAX).value_or(0),
                .pad_locked = table["pad_locked"].value_or(false)};
    } catch (const Error& error) {
        notify_(fmt::format("{}; starting at the first exhibit", error.what()));
        return {};
    }
}

void BookmarkFile::write(const Bookmark& bookmark) {
    std::ostringstream text;
    text << toml::table{{"version", bookmark_version},
                        {"exhibit", static_cast<std::int64_t>(bookmark.exhibit + 1)},
                        {"title", bookmark.title},
                        {"wrong_pins", bookmark.wrong_pins},
                        {"pad_locked", bookmark.pad_locked}}
         << '\n';
    try {
        media::make_folder(std::filesystem::absolute(file_).parent_path());
        write_file(file_, text.str());
        failing_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(failing_, true)) notify_(error.what());
    }
}

}  // namespace alto::kiosk
