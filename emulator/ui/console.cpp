#include "emulator/ui/console.hpp"

#include <thread>
#include <utility>

#include "emulator/lab/screenshot.hpp"
#include "emulator/ui/guest_signs.hpp"
#include "emulator/ui/typeable.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::ui {
namespace {

// Reading a pipe or a device could hang the window.
void require_plain_file(const Path& path) {
    std::error_code absent;
    if (std::filesystem::exists(path, absent) && !std::filesystem::is_regular_file(path, absent)) {
        throw Error("{}: is not a file", path.string());
    }
}

}  // namespace

Console::Console(lab::Session& session, lab::Speed speed, Notices& notices)
    : session_(session), notices_(notices), runner_(session, speed), keys_([this](lab::KeyEdge edge) {
          if (!edge.down || !stopped()) session_.input(chosen_).press(edge.key, edge.down);
      }) {}

void Console::run(HostClock::time_point deadline) {
    if (!attempt([&] { runner_.run(deadline); })) runner_.set_paused(true);
    use_controls(controls_for(chosen_seat().machine()));
}

void Console::wait_until(HostClock::time_point due) {
    while (session_.network().bridged() && !stopped() && HostClock::now() + session_.longest_nap() < due) {
        run(due);
        std::this_thread::sleep_for(session_.longest_nap());
    }
    std::this_thread::sleep_until(due);
}

void Console::set_paused(bool paused) {
    if (paused) complete_pictures();
    runner_.set_paused(paused);
}

void Console::watch(Watched watched) {
    for (std::size_t machine = 0; machine < seats().size(); ++machine) {
        const bool drawn = watched == Watched::all || (watched == Watched::chosen && machine == chosen_);
        if (drawn && !seats()[machine].picture().watched) runner_.redraw(machine);
        if (drawn || !stopped()) session_.set_watched(machine, drawn);
        any_unwatched_ = any_unwatched_ || !drawn;
    }
}

// Any screen may be looked at during a pause, or in a saved state, and one that was not being drawn needs a frame.
void Console::complete_pictures() {
    watch(Watched::all);
    if (std::exchange(any_unwatched_, false)) attempt([&] { runner_.run_for(frame_time); });
}

void Console::choose(std::size_t machine) {
    keys_.release_all();
    chosen_ = machine % seats().size();
}

void Console::point_at(int x, int y) {
    if (!stopped()) session_.input(chosen_).point_at(x, y);
}

void Console::move_mouse(Motion motion) {
    if (!stopped() && motion != Motion{}) session_.input(chosen_).move_mouse(motion.dx, motion.dy);
}

void Console::paste(std::string_view text) {
    keys_.release_all();
    attempt([&] {
        const Typeable wanted = typeable(plain_text(text, "the clipboard"));
        const std::size_t cut_off = session_.input(chosen_).type(wanted.text);
        if (text.empty()) notices_.tell("the clipboard holds no text");
        if (wanted.left_out != 0)
            notices_.tell(
                fmt::format("left out {} of the text's characters, for which the Alto has no key", wanted.left_out));
        if (cut_off != 0) notices_.tell(fmt::format("the text is too long; left out its last {} characters", cut_off));
    });
}

void Console::stop_typing() {
    keys_.release_all();
    session_.input(chosen_).lift_all();
}

void Console::change_pack(lab::ChangePack::Kind kind, unsigned unit, const Path& path) {
    notices_.clear();
    require_plain_file(path);
    session_.change_pack(chosen_, {kind, static_cast<std::uint8_t>(unit), path.string()});
}

void Console::open_pack(unsigned unit, const Path& path) {
    attempt([&] {
        change_pack(lab::ChangePack::Kind::load, unit, path);
        notices_.tell(fmt::format("{} is in drive {}", path.filename().string(), unit));
        if (unit != 0) return;
        reset({});
        file_used(path);
    });
}

void Console::new_pack(unsigned unit, const Path& path) {
    attempt([&] {
        change_pack(lab::ChangePack::Kind::create, unit, path);
        std::error_code absent;
        notices_.tell(
            fmt::format("{}, a blank pack, is in drive {}{}", path.filename().string(), unit,
                        std::filesystem::exists(path, absent) ? "" : "; writes are discarded, so it has no file"));
    });
}

void Console::eject_pack(unsigned unit) {
    attempt([&] {
        change_pack(lab::ChangePack::Kind::unload, unit, {});
        notices_.tell(fmt::format("drive {} is empty", unit));
    });
}

void Console::open_file(const Path& path) {
    attempt([&] {
        require_plain_file(path);
        lab::is_saved_state(path) ? load_state(path) : open_pack(0, path);
    });
}

void Console::reset(lab::Boot keys) {
    session_.boot(chosen_, keys);
    runner_.set_paused(false);
}

void Console::reset_all() {
    session_.boot_all();
    runner_.set_paused(false);
}

void Console::save_screenshot(const Path& path) {
    attempt([&] {
        lab::write_screenshot(path, chosen_seat().picture());
        notices_.tell(fmt::format("saved the screen as {}", path.string()));
    });
}

void Console::save_state(const Path& path) {
    attempt([&] {
        complete_pictures();
        session_.save_state(path);
        file_used(path);
        notices_.tell(fmt::format("saved the state as {}", path.string()));
    });
}

void Console::load_state(const Path& path) {
    keys_.release_all();
    notices_.clear();
    attempt([&] {
        require_plain_file(path);
        session_.load_state(path);
        if (chosen_ >= seats().size()) chosen_ = 0;
        runner_.restart();
        file_used(path);
        notices_.tell(fmt::format("loaded {}", path.string()));
    });
}

std::string host_number(const lab::Seat& seat) {
    return fmt::format("{:o}", static_cast<unsigned>(seat.machine().ethernet.host()));
}

}  // namespace alto::ui
