#pragma once

#include <deque>
#include <optional>

#include "ethernet/bridges/status.hpp"

namespace alto::bridges {

// Payloads that wait for a slow reader. It is bounded in length and in age.
class Outbox {
public:
    bool add(std::string_view payload) {
        if (waiting_.size() >= queue_capacity) return false;
        waiting_.push_back({HostClock::now(), std::string(payload)});
        return true;
    }

    std::optional<std::string> take(Meter& meter) {
        for (; !waiting_.empty() && HostClock::now() - waiting_.front().added > longest_wait; waiting_.pop_front()) {
            meter.count_drop(Drop::stale);
        }
        if (waiting_.empty()) return std::nullopt;
        std::string payload = std::move(waiting_.front().payload);
        waiting_.pop_front();
        return payload;
    }

    std::size_t size() const { return waiting_.size(); }

private:
    struct Waiting {
        HostTime added;
        std::string payload;
    };

    std::deque<Waiting> waiting_;
};

}  // namespace alto::bridges
