#include "tests/emulator/debugger/rig.hpp"

#include <fmt/core.h>

#include "emulator/media/pack_image.hpp"
#include "support/text.hpp"

namespace alto::test {

lab::LabPlan Debugging::plan_of(const std::vector<BootSector>& guests) const {
    lab::LabPlan plan = lab::plan_alike({}, guests.size());
    for (std::size_t number = 0; number < guests.size(); ++number)
        plan.machines[number].images = {
            scratch.file(fmt::format("{}.dsk", number), media::encode_pack(guests[number].pack()))};
    return plan;
}

void Debugging::start(const std::vector<BootSector>& guests, lab::SessionOptions options) {
    start(plan_of(guests), std::move(options));
}

void Debugging::start(const lab::LabPlan& plan, lab::SessionOptions options) {
    options.threads = 1;
    options.notify = [this](const std::string& line) { notices.push_back(line); };
    if (!options.duration) options.duration = std::chrono::seconds{5};  // A step that misses must still end.
    debugger.reset();
    session.reset();
    session = std::make_unique<lab::Session>(plan, std::move(options));
    debugger = std::make_unique<debugger::Debugger>(*session);
    debugger->stop();
    debugger->on_console_line([this](const debugger::ConsoleLine& line) {
        if (line.kind == debugger::ConsoleLine::Kind::error) said_ += "error: ";
        if (line.kind != debugger::ConsoleLine::Kind::command) said_ += line.text + '\n';
    });
}

std::string Debugging::say(std::string_view lines) {
    for (const std::string_view line : split(lines, '\n')) {
        EXPECT_THAT(said_, testing::Not(testing::HasSubstr("error: ")));
        said_.clear();
        debugger->execute(line);
        while (debugger->state() != debugger::Debugger::State::stopped) debugger->advance_towards(never);
    }
    return std::exchange(said_, {});
}

std::int64_t Debugging::value(std::string_view expression) {
    const std::string shown = say(fmt::format("print ({}) + 0", expression));
    EXPECT_THAT(shown, testing::Not(testing::HasSubstr("error: ")));
    return std::strtoll(shown.c_str(), nullptr, 8);
}

std::vector<std::uint64_t> Debugging::hashes_of(const lab::Session& of) {
    std::vector<std::uint64_t> hashes;
    for (const lab::Seat& seat : of.lab().seats()) hashes.push_back(state_hash(seat.machine()));
    return hashes;
}

}  // namespace alto::test
