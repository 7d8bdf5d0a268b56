#include "emulator/lab/live_input.hpp"

#include "emulator/lab/script.hpp"
#include "emulator/machine/reserved_words.hpp"

namespace alto::lab {
namespace {

constexpr Cycles time_to_be_seen = frame_time + line_time;

MouseAction steer_to(const MouseAction& place, const Machine& machine) {
    return {false, word(place.x - machine.peek(location(reserved::mouse_x)) - machine.mouse.dx),
            word(place.y - machine.peek(location(reserved::mouse_y)) - machine.mouse.dy)};
}

}  // namespace

void LiveInput::add(Waiting waiting) {
    const auto* motion = std::get_if<MouseAction>(&waiting.action);
    const auto* edge = std::get_if<KeyEdge>(&waiting.action);
    if (motion == nullptr && (edge == nullptr || edge->down)) ++presses_;
    auto* earlier = waiting_.empty() ? nullptr : std::get_if<MouseAction>(&waiting_.back().action);
    if (motion == nullptr || earlier == nullptr) {
        waiting_.push_back(std::move(waiting));
    } else if (motion->absolute) {
        *earlier = *motion;
    } else {
        earlier->x += motion->x;
        earlier->y += motion->y;
    }
}

void LiveInput::press(Key key, bool down) { add({KeyEdge{key, down}}); }

void LiveInput::move_mouse(int dx, int dy) { add({MouseAction{false, word(dx), word(dy)}}); }

void LiveInput::point_at(int x, int y) { add({MouseAction{true, word(x), word(y)}}); }

std::size_t LiveInput::type(std::string_view text) {
    std::size_t left_out = 0;
    for (const char character : text) {
        const std::vector<KeyEdge> edges =
            waiting_.size() < capacity ? edges_to_type(character) : std::vector<KeyEdge>{};
        if (edges.empty()) ++left_out;
        for (const KeyEdge edge : edges) add({edge, true});
    }
    return left_out;
}

void LiveInput::lift_all() {
    std::erase_if(waiting_, [](const Waiting& waiting) { return !std::holds_alternative<Boot>(waiting.action); });
    for (unsigned code = 0; code < key_limit; ++code) {
        if (down_[code]) press(static_cast<Key>(code), false);
    }
}

void LiveInput::boot(Boot keys, Cycle at) {
    if (std::ranges::any_of(waiting_, &Waiting::typed)) lift_all();
    boot_at_ = at;
    add({keys});
}

void LiveInput::go_back(const Machine& machine, bool lift_keys) {
    key_seen_ = {};
    changes_seen_ = button_seen_ = motion_seen_ = {};
    for (unsigned code = 0; lift_keys && code < key_limit; ++code) {
        const auto key = static_cast<Key>(code);
        if (machine.switches.down(key) && !down_[code]) waiting_.push_front({KeyEdge{key, false}});
    }
}

Cycle LiveInput::due() const {
    if (waiting_.empty()) return never;
    const Action& action = waiting_.front().action;
    if (std::holds_alternative<Boot>(action)) return boot_at_;
    const auto* edge = std::get_if<KeyEdge>(&action);
    if (edge == nullptr) return button_seen_;
    const Cycle seen = std::max(changes_seen_, key_seen_[static_cast<unsigned>(edge->key)]);
    return is_mouse_button(edge->key) ? std::max(seen, motion_seen_) : seen;
}

Action LiveInput::take(const Machine& machine, Cycle now) {
    Waiting next = std::move(waiting_.front());
    waiting_.pop_front();
    if (const auto* edge = std::get_if<KeyEdge>(&next.action)) {
        const auto code = static_cast<unsigned>(edge->key);
        down_[code] = edge->down;
        key_seen_[code] = now + (next.typed ? typing_pause : time_to_be_seen);
        // Xerox's operating system takes one change a field.
        changes_seen_ = edge->down || next.typed ? key_seen_[code] : now + frame_time / 2 + line_time;
        if (is_mouse_button(edge->key)) button_seen_ = key_seen_[code];
    }
    if (auto* motion = std::get_if<MouseAction>(&next.action)) {
        if (motion->absolute) *motion = steer_to(*motion, machine);
        Mouse after = machine.mouse;
        after.move(motion->x, motion->y);
        const int steps = std::min(std::abs(after.dx) + std::abs(after.dy), screen_width + screen_height);
        motion_seen_ = now + steps * line_time + frame_time / 2;
    }
    return next.action;
}

}  // namespace alto::lab
