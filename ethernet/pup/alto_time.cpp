#include "ethernet/pup/alto_time.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "support/big_endian.hpp"

namespace alto::pup {
namespace {

using std::chrono::January;
using std::chrono::sys_days;
using std::chrono::sys_seconds;
using std::chrono::weekday;
using std::chrono::year;

constexpr sys_days alto_epoch = year{1901} / January / 1;
constexpr Word no_summer_time = 366;

// Version 12 of the Executive says "Date and Time Unknown" in any other year. Version 11 stops where this starts.
constexpr year first_year{1983};
constexpr year last_year{1990};
constexpr year leap_year{1984};

// The same month, day and time in one of those years: with the same day of the week, if any has it.
sys_seconds showable(const WallTime& time) {
    const sys_seconds local = time.utc + time.east_of_greenwich;
    const sys_days midnight = std::chrono::floor<std::chrono::days>(local);
    const std::chrono::year_month_day date(midnight);
    if (time.keeps_year || (date.year() >= first_year && date.year() <= last_year)) return local;
    for (year tried = first_year; tried <= last_year; ++tried) {
        const std::chrono::year_month_day then = tried / date.month() / date.day();
        if (then.ok() && weekday(then) == weekday(midnight)) return sys_days{then} + (local - midnight);
    }
    return sys_days{leap_year / date.month() / date.day()} + (local - midnight);
}

}  // namespace

WallTime host_wall_time() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return {sys_seconds(std::chrono::seconds{now}), std::chrono::minutes{local.tm_gmtoff / 60}};
}

WallTime days_later(WallTime time, std::chrono::days days) { return {time.utc + days, time.east_of_greenwich, true}; }

std::chrono::days days_until(const WallTime& time, sys_days date) {
    return date - std::chrono::floor<std::chrono::days>(time.utc + time.east_of_greenwich);
}

std::optional<sys_days> parse_date(const std::string& text) {
    std::tm parts{};
    const char* rest = strptime(text.c_str(), "%Y-%m-%d", &parts);
    const auto date = year{parts.tm_year + 1900} / (parts.tm_mon + 1) / parts.tm_mday;
    const bool fits = date.year() >= year{1902} && date.year() <= year{2036};
    return rest != nullptr && *rest == '\0' && date.ok() && fits ? std::optional(sys_days{date}) : std::nullopt;
}

std::uint32_t alto_seconds(const WallTime& time) {
    const sys_seconds utc = showable(time) - time.east_of_greenwich;
    return static_cast<std::uint32_t>((utc - alto_epoch).count());
}

std::string time_as_words(const WallTime& time) {
    const std::int64_t east = time.east_of_greenwich.count();
    const Word zone = word((east > 0 ? 0100000 : 0) | std::abs(east) / 60 << 8 | std::abs(east) % 60);
    std::string bytes;
    put_number(bytes, alto_seconds(time), 4);
    bytes += bytes_of(std::array{zone, no_summer_time, no_summer_time});
    return bytes;
}

std::string time_as_text(const WallTime& time) {
    const sys_seconds local = showable(time);
    std::string text = fmt::format("{:%d-%b-%y %H:%M:%S}", fmt::gmtime(local.time_since_epoch().count()));
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

}  // namespace alto::pup
