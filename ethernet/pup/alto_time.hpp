#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace alto::pup {

struct WallTime {
    std::chrono::sys_seconds utc;
    std::chrono::minutes east_of_greenwich{};  // Summer time included.
    bool keeps_year = false;
};

WallTime host_wall_time();

// The same time of day, some days on, in just the year that this gives.
WallTime days_later(WallTime time, std::chrono::days days);
std::chrono::days days_until(const WallTime& time, std::chrono::sys_days date);

// Reads YYYY-MM-DD. Nothing, if it is no date that an Alto's clock can hold.
std::optional<std::chrono::sys_days> parse_date(const std::string& text);

// Seconds since 1901 in Greenwich. Unless the year is kept, it is changed to one that the Executive can show.
std::uint32_t alto_seconds(const WallTime& time);

// The data of the time server's two replies.
std::string time_as_words(const WallTime& time);
std::string time_as_text(const WallTime& time);

}  // namespace alto::pup
