#pragma once

#include <gmock/gmock.h>

#include "emulator/debugger/debugger.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

// Two of them are often waiting when the third ends a frame.
inline std::vector<BootSector> colliding_guests() {
    return {talker_guest(10, 90), talker_guest(20, 80), talker_guest(30, 70)};
}

// A debugger over a session of small guests, driven as a front end drives it.
class Debugging : public testing::Test {
protected:
    static constexpr Cycles booted = std::chrono::milliseconds{150};

    // Each guest is on a pack file of its own. The debugger is stopped at power-on.
    void start(const std::vector<BootSector>& guests, lab::SessionOptions options = {.discard_writes = true});
    void start(const lab::LabPlan& plan, lab::SessionOptions options = {.discard_writes = true});
    lab::LabPlan plan_of(const std::vector<BootSector>& guests) const;

    // Runs the lines one after another until the machines stop, and returns what the last one said.
    std::string say(std::string_view lines);

    std::int64_t value(std::string_view expression);
    std::int64_t now() const { return cycle_number(debugger->now()); }
    std::vector<std::uint64_t> hashes() const { return hashes_of(*session); }
    static std::vector<std::uint64_t> hashes_of(const lab::Session& of);

    Scratch scratch;
    std::vector<std::string> notices;
    std::unique_ptr<lab::Session> session;
    std::unique_ptr<debugger::Debugger> debugger;

private:
    std::string said_;
};

}  // namespace alto::test
