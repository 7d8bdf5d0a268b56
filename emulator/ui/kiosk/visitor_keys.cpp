#include "emulator/ui/kiosk/visitor_keys.hpp"

#include <algorithm>
#include <utility>

namespace alto::kiosk {
namespace {

// The Alto takes about thirty keys a second. Beyond a second's worth, a child's hammering is dropped, not saved up.
constexpr int longest_backlog = 32;
constexpr std::size_t most_edges_to_type = 200;

constexpr char escape = '\033';

constexpr std::array<Dialect, 3> dialects{{
    {},
    {.game = "trek", .digits = "012345", .commands = "abcdkmrt", .before_name = "\033n", .before_message = "\n"},
    {.game = "pline", .steers = false, .before_message = ""},
}};

std::optional<Key> silent_key_for(Key key, const Dialect& dialect) {
    if (key >= Key::keyset_1 || key == Key::blank_top) return key;
    if (!dialect.steers) return std::nullopt;
    switch (key) {
        case Key::a: return Key::keyset_1;
        case Key::d: return Key::keyset_2;
        case Key::w: return Key::keyset_3;
        case Key::s: return Key::keyset_4;
        case Key::space: return Key::keyset_5;
        case Key::slash: return Key::blank_top;
        case Key::tab: return key;
        default: return std::nullopt;
    }
}

std::string character_among(std::string_view characters, Key key) {
    const auto* found = std::ranges::find_if(characters, [&](char one) { return keystroke_for(one)->key == key; });
    return found == characters.end() ? "" : std::string(1, *found);
}

}  // namespace

const Dialect& dialect_of(std::string_view game) {
    const auto* found = std::ranges::find(dialects, game, &Dialect::game);
    return found == dialects.end() ? dialects.front() : *found;
}

bool VisitorKeys::has_room(const lab::LiveInput& input) {
    if (input.idle()) backlog_ = 0;
    return backlog_ < longest_backlog;
}

void VisitorKeys::pass(lab::KeyEdge edge, lab::LiveInput& input) {
    const auto code = static_cast<unsigned>(edge.key);
    if (down_[code] == edge.down || (!has_room(input) && edge.down)) return;
    down_[code] = edge.down;
    ++backlog_;
    input.press(edge.key, edge.down);
}

std::optional<List> VisitorKeys::press(lab::KeyEdge edge, lab::LiveInput& input) {
    const bool filtered = !exhibit_->free_typing && dialect_->before_message;
    const std::optional<Key> key = filtered ? silent_key_for(edge.key, *dialect_) : edge.key;
    if (edge.down && (!key || (after_escape_ && key != edge.key))) return interpret(edge.key);
    if (edge.down) after_escape_ = false;
    if (key) pass({*key, edge.down}, input);
    return std::nullopt;
}

std::optional<List> VisitorKeys::interpret(Key key) {
    if (std::exchange(after_escape_, false)) {
        const std::string command = character_among(dialect_->commands, key);
        type(command.empty() ? "" : escape + command);
        return key == Key::n ? std::optional(List::names) : std::nullopt;
    }
    if (key == Key::esc && !dialect_->commands.empty()) {
        after_escape_ = true;
        type({&escape, 1});  // For the game's prompt.
    }
    if (const std::string digit = character_among(dialect_->digits, key); !digit.empty()) type(digit);
    return key == Key::carriage_return || !dialect_->steers ? std::optional(List::messages) : std::nullopt;
}

void VisitorKeys::point_at(int x, int y, lab::LiveInput& input) {
    if (has_room(input)) input.point_at(x, y);
}

void VisitorKeys::move_mouse(int dx, int dy, lab::LiveInput& input) {
    if (has_room(input)) input.move_mouse(dx, dy);
}

void VisitorKeys::lift_all(lab::LiveInput& input) {
    for (unsigned code = 0; code < key_limit; ++code) pass({static_cast<Key>(code), false}, input);
}

void VisitorKeys::take_over(lab::LiveInput& input) {
    if (exhibit_->has_computer_players()) {
        for (const bool down : {true, false}) input.press(Key::right_shift, down);
    }
    if (!exhibit_->free_typing && !exhibit_->names.empty()) enter(List::names, exhibit_->names.front());
}

void VisitorKeys::enter(List list, std::string_view text) {
    const auto& before = list == List::names ? dialect_->before_name : dialect_->before_message;
    if (before) type(std::string(*before).append(text) + '\n');
}

// DEL comes first, and ends whatever the game was in the middle of. So no stray key can become part of a message.
void VisitorKeys::type(std::string_view text) {
    if (to_type_.size() > most_edges_to_type) return;
    const auto tap = [&](Key key) { to_type_.insert(to_type_.end(), {{key, true}, {key, false}}); };
    tap(Key::del);
    for (const char character : text) {
        if (character == escape) tap(Key::esc);
        std::ranges::copy(lab::edges_to_type(character), std::back_inserter(to_type_));
    }
}

void VisitorKeys::feed(lab::LiveInput& input) {
    if (to_type_.empty() || !input.idle()) return;
    input.press(to_type_.front().key, to_type_.front().down);
    to_type_.pop_front();
}

}  // namespace alto::kiosk
