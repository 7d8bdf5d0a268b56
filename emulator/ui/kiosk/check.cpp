#include "emulator/ui/kiosk/check.hpp"

#include <fmt/format.h>

#include "emulator/ui/kiosk/staff_lock.hpp"
#include "emulator/ui/kiosk/stage.hpp"
#include "emulator/ui/kiosk/visit_log.hpp"
#include "ethernet/bridges/interfaces.hpp"
#include "support/error.hpp"

namespace alto::kiosk {
namespace {

constexpr int rehearsal_seconds = 10;

void refuse_if_any(std::vector<Mistake> mistakes) {
    if (mistakes.empty()) return;
    std::ranges::stable_sort(mistakes, {}, &Mistake::line);
    std::vector<std::string> lines;
    std::ranges::transform(mistakes, std::back_inserter(lines), &Mistake::text);
    if (lines.size() > most_mistakes) {
        lines.resize(most_mistakes);
        lines.insert(lines.begin(), fmt::format("there are over {0} mistakes; here are {0}", most_mistakes));
    } else if (lines.size() > 1) {
        lines.insert(lines.begin(), fmt::format("there are {} mistakes", lines.size()));
    }
    throw Error("{}", fmt::join(lines, "\n"));
}

void try_out(const Exhibit& exhibit, const Timers& timers) {
    Stage stage(exhibit, {});
    stage.begin_demo();
    for (int second = 0; second < rehearsal_seconds; ++second) {
        if (!stage.run(std::chrono::seconds{1}, timers)) throw Error("this exhibit hangs soon after its start");
    }
}

}  // namespace

Config load_config(const std::optional<Path>& file, const CanShow& can_show) {
    std::vector<Mistake> mistakes;
    Config config = read_config(file, can_show, mistakes);
    refuse_if_any(std::move(mistakes));
    return config;
}

Config rehearse(const std::optional<Path>& file, const CanShow& can_show, const Path& pin_file) {
    std::vector<Mistake> mistakes;
    Config config = read_config(file, can_show, mistakes);
    const auto attempt = [&](std::size_t line, const std::function<void()>& job) {
        try {
            job();
        } catch (const Error& error) {
            mistakes.push_back(mistake_at(config.file, line, error.what()));
        }
    };
    for (const Exhibit& exhibit : config.exhibits) attempt(exhibit.line, [&] { try_out(exhibit, config.timers); });
    for (const bridges::Route& route : config.bridges.routes) {
        if (route.on_lan()) attempt(config.bridges_line, [&] { bridges::find_interface(route.place); });
    }
    attempt(config.log_line, [&] { check_log_file(config.log_file); });
    attempt(0, [&] { const StaffLock lock(pin_file); });
    refuse_if_any(std::move(mistakes));
    return config;
}

}  // namespace alto::kiosk
