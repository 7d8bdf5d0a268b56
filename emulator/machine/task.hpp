#pragma once

#include <bit>
#include <cstdint>

#include "microcode/microinstruction.hpp"

namespace alto {

// The higher number wins the processor. The gaps belong to options that are not fitted, and never wake.
enum class Task : std::uint8_t {
    emulator = 0,
    disk_sector = 04,
    ethernet = 07,
    refresh = 010,
    display_word = 011,
    cursor = 012,
    display_horizontal = 013,
    display_vertical = 014,
    parity = 015,
    disk_word = 016,
};

constexpr unsigned number_of(Task task) { return static_cast<unsigned>(task); }

// Wakeup requests.
class TaskSet {
public:
    constexpr void add(Task task) { members_ |= 1U << number_of(task); }
    constexpr void remove(Task task) { members_ &= ~(1U << number_of(task)); }
    constexpr bool has(Task task) const { return (members_ >> number_of(task) & 1) != 0; }

    // A bit for each task, for circuits.
    constexpr const std::uint32_t& members() const { return members_; }
    static constexpr TaskSet of(std::int64_t members) {
        TaskSet set;
        set.members_ = static_cast<std::uint32_t>(members);
        return set;
    }

    // The emulator is always awake.
    constexpr Task highest() const { return static_cast<Task>(std::bit_width(members_ >> 1)); }

    constexpr TaskSet operator|(TaskSet other) const {
        other.members_ |= members_;
        return other;
    }

    bool operator==(const TaskSet&) const = default;
    void visit_state(auto& visit) {
        visit("wakeups", members_);
        visit.require(members_ >> task_count == 0);
    }

private:
    std::uint32_t members_ = 0;
};

}  // namespace alto
