#pragma once

#include <optional>
#include <string>

#include "support/cycles.hpp"
#include "support/files.hpp"

namespace alto::kiosk {

inline constexpr std::size_t shortest_pin = 6;
inline constexpr std::size_t longest_pin = 12;

Path usual_pin_file();

// Stores its hash, for this user's eyes only. Throws Error if it is not a PIN.
void write_pin(const Path& file, std::string_view pin);

// Lets in whoever knows the PIN. Each wrong try doubles the time before another is looked at.
class StaffLock {
public:
    // With no such file there is no way in. Throws Error if the file is damaged.
    explicit StaffLock(const Path& file);

    bool has_pin() const { return !hash_.empty(); }
    Cycles wait() const { return wait_; }
    void pass(Cycles elapsed) { wait_ = std::max(wait_ - elapsed, Cycles{}); }

    bool opens_to(std::string_view pin);

    // Since the last right one.
    unsigned wrong_tries() const { return wrong_tries_; }

    // After a restart. A wait that it cut short begins again.
    void resume(unsigned wrong_tries, bool waiting);

private:
    std::string hash_;
    unsigned wrong_tries_ = 0;
    Cycles wait_{};
};

}  // namespace alto::kiosk
