#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace alto::bridges {

using HostClock = std::chrono::steady_clock;
using HostTime = HostClock::time_point;

// No frame waits longer than this in a queue of ours, and no queue holds more than this many.
inline constexpr std::chrono::seconds longest_wait{1};
inline constexpr std::size_t queue_capacity = 8192;

enum class Drop : std::uint8_t { malformed, oversized, repeated, overflow, stale, link_down };

std::string_view name_of(Drop reason);

struct BridgeStatus {
    std::string name;
    std::string trouble;  // Empty while it works.
    std::uint64_t frames_in = 0;
    std::uint64_t frames_out = 0;
    std::map<Drop, std::uint64_t> dropped;
};

// Like "3 malformed, 1 stale", or "none".
std::string describe_drops(const BridgeStatus& status);

// A bridge's status, for any thread.
class Meter {
public:
    explicit Meter(std::string name) : status_{std::move(name)} {}

    void count_in();
    void count_out();
    void count_drop(Drop reason, std::uint64_t count = 1);
    void set_trouble(std::string_view trouble);
    BridgeStatus read() const;

private:
    mutable std::mutex mutex_;
    BridgeStatus status_;
};

}  // namespace alto::bridges
