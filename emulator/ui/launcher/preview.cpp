#include "emulator/ui/launcher/preview.hpp"

#include "emulator/ui/launcher/library.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::ui {
namespace {

// A game is then under way, and Xerox's Executive at its prompt.
constexpr Cycle game_under_way = Cycle{} + std::chrono::seconds{3};
constexpr Cycle pack_booted = Cycle{} + std::chrono::seconds{20};

// After the last sign of a person, so that a launcher left open costs next to nothing.
constexpr Cycles time_to_play = std::chrono::seconds{10};

// As it is during a boot, with at most a cursor.
bool is_blank(const Picture& picture) {
    constexpr int cursor_rows = 16;
    return std::ranges::count(picture.rows, picture.rows.back()) >= screen_height - cursor_rows;
}

}  // namespace

bool goes_in_a_drive(const Path& file) {
    return !equal_ignoring_case(file.extension().string(), ".toml") && !lab::is_saved_state(file);
}

Preview Preview::of_game(std::string_view name, std::size_t players) {
    return {lab::plan_alike({.images = {name}, .parameters = {.autopilot = true}}, players), true};
}

Preview Preview::of_file(const Path& file, Model model, const std::optional<Path>& roms) {
    return {{.machines = {{.images = {file}, .model = model}}, .roms = roms}, false};
}

void Preview::advance(HostClock::time_point deadline) {
    try {
        if (stage_ == Stage::unopened) open();
        if (stage_ == Stage::warming_up) warm_up(deadline);
        if (runner_) playing() ? runner_->run(deadline) : runner_->restart();
    } catch (const Error&) {  // Pressing the card will say why.
        failed_ = true;
        stage_ = Stage::done;
    }
}

void Preview::wake() {
    if (runner_) plays_until_ = session_->lab().now() + time_to_play;
}

void Preview::open() {
    stage_ = Stage::done;
    const Path& image = plan_.machines.front().images.front();
    if (const std::optional<Picture> kept = live_ ? std::nullopt : kept_picture(image))
        still_ = std::make_unique<Picture>(*kept);
    if (live_ || ((!still_ || is_blank(*still_)) && goes_in_a_drive(image))) {
        session_ = std::make_unique<lab::Session>(plan_, lab::SessionOptions{.threads = 1, .discard_writes = true});
        for (std::size_t machine = 0; machine < plan_.machines.size(); ++machine) session_->set_watched(machine, false);
        stage_ = Stage::warming_up;
    }
}

void Preview::warm_up(HostClock::time_point deadline) {
    const Cycle ready = live_ ? game_under_way : pack_booted;
    while (session_->lab().now() < ready && !session_->finished()) {
        session_->set_watched(0, session_->lab().now() + 4 * frame_time > ready);
        session_->advance_towards(ready);
        if (HostClock::now() > deadline) return;
    }
    stage_ = live_ ? Stage::live : Stage::done;
    if (live_) {
        runner_.emplace(*session_, 1);
        wake();
    } else {
        still_ = std::make_unique<Picture>(session_->lab().seats().front().picture());
        session_.reset();
    }
}

const Picture* Preview::picture() const {
    return stage_ == Stage::live ? &session_->lab().seats().front().picture() : still_.get();
}

void Preview::refresh(Gui& gui, Size size) {
    if (picture() == nullptr) return;
    texture_.update(gui, *picture(), size);
    size_ = size;
}

void Preview::put_away() {
    texture_ = {};
    size_ = {};
    if (runner_) runner_->restart();
    if (stage_ != Stage::warming_up) return;

    // Or scrolling through a large folder would leave a machine behind for each pack.
    session_.reset();
    stage_ = Stage::unopened;
}

}  // namespace alto::ui
