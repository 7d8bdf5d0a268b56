#include "emulator/ui/kiosk/visit_log.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <utility>

#include "emulator/media/durable_io.hpp"
#include "support/error.hpp"

namespace alto::kiosk {
namespace {

constexpr std::string_view log_heading = "# Altissimo kiosk log, version 1";

Path older_half(const Path& file) { return file.string() + ".1"; }

std::uintmax_t size_or_zero(const Path& file) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(file, absent);
    return absent ? 0 : size;
}

}  // namespace

void check_log_file(const Path& file) {
    std::error_code absent;
    for (const Path& half : {file, older_half(file)}) {
        if (!std::filesystem::exists(half, absent)) continue;
        const bool regular = std::filesystem::is_regular_file(half, absent);
        std::string start(log_heading.size(), '\0');
        if (regular) std::ifstream(half).read(start.data(), static_cast<std::streamsize>(start.size()));
        if (!regular || (size_or_zero(half) != 0 && start != log_heading))
            throw Error("{}: is not a kiosk's log; name another file", half.string());
    }
    Path folder = std::filesystem::absolute(file).parent_path();
    while (!std::filesystem::exists(folder, absent) && folder.has_relative_path()) folder = folder.parent_path();
    if (access((folder / ".").c_str(), W_OK) != 0 || (access(file.c_str(), W_OK) != 0 && errno != ENOENT))
        throw Error("{}: cannot write: {}", file.string(), std::strerror(errno));
}

VisitLog::VisitLog(Path file, std::size_t most_bytes, media::Notify notify)
    : file_(std::move(file)), most_bytes_(most_bytes), notify_(std::move(notify)) {}

void VisitLog::add(std::time_t date, std::string_view event) {
    try {
        append(fmt::format("{:%Y-%m-%dT%H:%M:%S%z} {}\n", fmt::localtime(date), event));
        failing_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(failing_, true)) notify_(error.what());
    }
}

void VisitLog::append(const std::string& line) const {
    check_log_file(file_);
    media::make_folder(std::filesystem::absolute(file_).parent_path());
    if (size_or_zero(file_) + line.size() > most_bytes_ / 2) std::filesystem::rename(file_, older_half(file_));
    const bool is_new = size_or_zero(file_) == 0;
    std::ofstream stream(file_, std::ios::app);
    if (is_new) stream << log_heading << '\n';
    if (!(stream << line << std::flush)) throw Error("{}: cannot write: {}", file_.string(), std::strerror(errno));
}

}  // namespace alto::kiosk
