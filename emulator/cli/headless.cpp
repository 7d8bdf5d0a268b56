#include "emulator/cli/headless.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "emulator/lab/plan.hpp"

namespace alto::cli {
namespace {

using HostClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds progress_interval{500};

// Unlike fmt::print, it does not throw when the terminal or the pipe has gone: the run still has its files to write.
void try_to_print(const std::string& text) { std::fputs(text.c_str(), stderr); }

void replace_progress_line(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) try_to_print("\r\033[K" + text);
}

class Progress {
public:
    explicit Progress(Cycle start) : start_(start), shown_(start) {}

    void update(const lab::Session& session, HostClock::time_point host_now) {
        if (host_now < shown_at_ + progress_interval) return;
        const Cycle now = session.lab().now();
        const Seconds done = now - start_;
        const bool bounded = session.time_left() <= lab::longest_time;
        replace_progress_line(
            fmt::format("{:.0f}{} emulated seconds, {:.1f} times real time; Ctrl-C stops", done.count(),
                        bounded ? fmt::format(" of {:.0f}", Seconds(done + session.time_left()).count()) : "",
                        Seconds(now - shown_) / Seconds(host_now - shown_at_)));
        shown_ = now;
        shown_at_ = host_now;
    }

    void erase() const {
        if (shown_ != start_) replace_progress_line("");
    }

private:
    Cycle start_;
    Cycle shown_;
    HostClock::time_point shown_at_ = HostClock::now();
};

}  // namespace

void print_notice(const std::string& line) {
    replace_progress_line("");
    try_to_print("alto: " + line + '\n');
}

void run_headless(lab::Session& session, lab::Speed speed, const std::atomic<bool>& interrupted) {
    lab::Pacer pacer(speed, session.lab().now(), HostClock::now());
    Progress progress(session.lab().now());
    while (!session.finished() && !interrupted) {
        const HostClock::time_point host_now = HostClock::now();
        const Cycle target = pacer.target(session.lab().now(), host_now);
        session.advance_towards(target);
        progress.update(session, host_now);
        if (session.trouble() || session.lab().now() >= target) std::this_thread::sleep_for(session.longest_nap());
    }
    progress.erase();
}

}  // namespace alto::cli
