#pragma once

#include <mutex>
#include <utility>
#include <vector>

namespace alto::bridges {

// Things on their way from one thread to another.
template <typename T>
class Tray {
public:
    explicit Tray(std::size_t capacity) : capacity_(capacity) {}

    // Returns how many it holds, or 0 if it was full.
    std::size_t add(T item) {
        const std::scoped_lock lock(mutex_);
        if (items_.size() >= capacity_) return 0;
        items_.push_back(std::move(item));
        return items_.size();
    }

    std::vector<T> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(items_, {});
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::vector<T> items_;
};

}  // namespace alto::bridges
