#pragma once

#include <chrono>
#include <string>

namespace alto::pup {

struct WallTime {
    std::chrono::sys_seconds utc;
    std::chrono::minutes east_of_greenwich{};  // Summer time included.
};

WallTime host_wall_time();

// Seconds since 1901 in Greenwich, with the year changed to one that the Executive can show.
std::uint32_t alto_seconds(const WallTime& time);

// The data of the time server's two replies.
std::string time_as_words(const WallTime& time);
std::string time_as_text(const WallTime& time);

}  // namespace alto::pup
