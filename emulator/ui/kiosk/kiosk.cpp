#include "emulator/ui/kiosk/kiosk.hpp"

#include <span>

#include "support/error.hpp"

namespace alto::kiosk {
namespace {

constexpr Cycles longest_step = std::chrono::milliseconds{100};
constexpr Cycles time_between_tries = std::chrono::minutes{2};
constexpr Cycles time_between_bookmarks = std::chrono::seconds{1};  // However fast a child leafs through.
constexpr Cycles time_to_hold_door = std::chrono::seconds{3};

// Any less on an exhibit is leafing through, and would let a child flood the log.
constexpr Cycles least_play_worth_logging = std::chrono::seconds{5};

std::string whole_seconds(Cycles time) {
    return fmt::format("{}s", std::chrono::round<std::chrono::seconds>(time).count());
}

}  // namespace

Kiosk::Kiosk(const Config& config, StaffLock lock, KioskOptions options)
    : config_(config), lock_(std::move(lock)), options_(std::move(options)) {
    for (const Exhibit& exhibit : config.exhibits) {
        try {
            std::unique_ptr<Stage> shared = open_shared(stages_.size());
            stages_.push_back(shared ? std::move(shared) : std::make_unique<Stage>(exhibit, options_.session));
        } catch (const Error& error) {
            throw Error("{}", mistake_at(config.file, exhibit.line, error.what()).text);
        }
    }
    options_.log("start");
    lock_.resume(bookmark_.wrong_pins, bookmark_.pad_locked);
    const bool still_there =
        bookmark_.exhibit < stages_.size() && config.exhibits[bookmark_.exhibit].placard.title == bookmark_.title;
    begin_attract(still_there ? bookmark_.exhibit : 0);
}

// Null if the exhibit is not to be shared, or a bridge will not open: better a game alone than a dark screen.
std::unique_ptr<Stage> Kiosk::open_shared(std::size_t exhibit) {
    if (!config_.exhibits[exhibit].shared || config_.bridges.routes.empty()) return nullptr;
    std::optional<Host> host = config_.host;
    for (const Exhibit& earlier : std::span(config_.exhibits).first(exhibit)) {
        for (std::size_t machine = 0; host && earlier.shared && machine < earlier.machines; ++machine)
            host = ethernet::next_host(*host);
    }
    lab::SessionOptions session = options_.session;
    session.network.bridges = config_.bridges;
    try {
        return std::make_unique<Stage>(config_.exhibits[exhibit], session, host);
    } catch (const Error& error) {
        session.notify(fmt::format("{}; going on alone, and trying again later", error.what()));
        until_next_try_ = time_between_tries;
        return nullptr;
    }
}

void Kiosk::pass(Cycles elapsed) {
    for (; elapsed > Cycles{}; elapsed -= longest_step) step(std::min(elapsed, longest_step));
    if (until_next_bookmark_ <= Cycles{}) move_bookmark(shown_);
}

void Kiosk::step(Cycles elapsed) {
    const Timers& timers = config_.timers;
    lock_.pass(elapsed);
    until_next_try_ -= elapsed;
    until_next_bookmark_ -= elapsed;
    if (visiting_ || shown_for_ >= timers.still) run_exhibit(elapsed);
    shown_for_ += elapsed;
    if (!visiting_) {
        if (shown_for_ >= timers.still + timers.attract) begin_attract((shown_ + 1) % stages_.size());
        return;
    }

    visit_length_ += elapsed;
    idle_for_ += elapsed;
    if (door_held_for_ && (*door_held_for_ += elapsed) >= time_to_hold_door) {
        door_held_for_.reset();
        if (lock_.has_pin() && panel_ != Panel::staff) open_panel(Panel::pin);
    }
    if (idle_for_ >= timers.idle + timers.countdown) end_visit("idle");
}

void Kiosk::run_exhibit(Cycles elapsed) {
    try {
        if (on_stage().run(elapsed, config_.timers)) return;
    } catch (const Error& error) {
        options_.session.notify(error.what());
    }
    ++hangs_;
    log("reset", "hung");
    if (visiting_) return on_stage().begin_visit();
    begin_attract((shown_ + 1) % stages_.size());
}

void Kiosk::begin_attract(std::size_t exhibit) {
    shown_ = exhibit;
    shown_for_ = {};
    if (until_next_try_ <= Cycles{} && !stage().session().network().bridged()) {
        if (std::unique_ptr<Stage> shared = open_shared(exhibit)) stages_[exhibit] = std::move(shared);
    }
    on_stage().begin_demo();
}

void Kiosk::begin_play(std::size_t exhibit) {
    shown_ = exhibit;
    shown_for_ = {};
    open_panel(Panel::none);
    on_stage().begin_visit();
}

void Kiosk::end_play() {
    const Cycles played = shown_for_ - idle_for_;
    if (played >= least_play_worth_logging) log("play", whole_seconds(played));
}

void Kiosk::end_visit(std::string_view why) {
    end_play();
    options_.log(fmt::format("visit {}", whole_seconds(visit_length_ - idle_for_)));
    log("reset", why);
    visiting_ = false;
    door_held_for_.reset();
    open_panel(Panel::none);
    begin_attract(0);
}

void Kiosk::stop() {
    move_bookmark(staff_have_quit_ ? 0 : shown_);
    if (visiting_) end_visit("stop");
    options_.log(staff_have_quit_ ? "stop staff" : "stop signal");
}

void Kiosk::move_bookmark(std::size_t exhibit) {
    const Bookmark now{exhibit, config_.exhibits[exhibit].placard.title, lock_.wrong_tries(), lock_.wait() > Cycles{}};
    if (std::exchange(bookmark_, now) == now) return;
    until_next_bookmark_ = time_between_bookmarks;
    options_.keep_bookmark(now);
}

// Exhibits go by number and by game: both come from the file, and neither can hold a line feed or a space.
void Kiosk::log(std::string_view event, std::string_view detail) const {
    const std::string& game = stage().exhibit().game;
    options_.log(fmt::format("{} {} {} {}", event, shown_ + 1, game.empty() ? "pack" : game, detail));
}

// The visitor gets a fresh game, and not the computer's, in which the ship may just have been destroyed.
void Kiosk::touch() {
    idle_for_ = {};
    if (std::exchange(visiting_, true)) return;
    ++visits_;
    visit_length_ = {};
    begin_play(shown_);
}

// Lifting a key is no sign of anyone: it may have been lifted for them.
void Kiosk::press(lab::KeyEdge edge) {
    if (edge.down) touch();
    if (!visiting_) return;
    if (panel_ != Panel::none) {
        if (edge.down) press_in_panel(edge.key);
    } else if (const std::optional<List> list = on_stage().press(edge)) {
        open(*list);
    }
}

void Kiosk::point_at(int x, int y) {
    touch();
    if (panel_ == Panel::none) on_stage().point_at(x, y);
}

void Kiosk::move_mouse(int dx, int dy) {
    touch();
    if (panel_ == Panel::none) on_stage().move_mouse(dx, dy);
}

void Kiosk::show(std::size_t exhibit) {
    touch();
    end_play();
    begin_play(exhibit % stages_.size());
}

void Kiosk::hold_staff_door(bool held) {
    if (held) touch();
    door_held_for_ = held ? std::optional(Cycles{}) : std::nullopt;
}

double Kiosk::progress() const { return Seconds(shown_for_) / Seconds(config_.timers.still + config_.timers.attract); }

std::optional<Cycles> Kiosk::countdown() const {
    const Timers& timers = config_.timers;
    if (!visiting_ || idle_for_ < timers.idle) return std::nullopt;
    return timers.idle + timers.countdown - idle_for_;
}

}  // namespace alto::kiosk
