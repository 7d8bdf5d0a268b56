#include "ethernet/bridges/status.hpp"

#include <fmt/core.h>

#include <array>

namespace alto::bridges {

std::string_view name_of(Drop reason) {
    constexpr std::array names{"malformed", "oversized", "repeated", "overflow", "stale", "link down"};
    return names.at(static_cast<std::size_t>(reason));
}

std::string describe_drops(const BridgeStatus& status) {
    std::string text;
    for (const auto& [reason, count] : status.dropped) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(reason));
    }
    return text.empty() ? "none" : text;
}

void Meter::count_in() {
    const std::scoped_lock lock(mutex_);
    ++status_.frames_in;
}

void Meter::count_out() {
    const std::scoped_lock lock(mutex_);
    ++status_.frames_out;
}

void Meter::count_drop(Drop reason, std::uint64_t count) {
    const std::scoped_lock lock(mutex_);
    if (count != 0) status_.dropped[reason] += count;
}

void Meter::set_trouble(std::string_view trouble) {
    const std::scoped_lock lock(mutex_);
    status_.trouble = trouble;
}

BridgeStatus Meter::read() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

}  // namespace alto::bridges
