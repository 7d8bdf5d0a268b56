#pragma once

#include <bitset>
#include <deque>
#include <optional>

#include "emulator/lab/live_input.hpp"
#include "emulator/ui/kiosk/config.hpp"

namespace alto::kiosk {

// What must be typed to one of the built-in games.
struct Dialect {
    std::string_view game;
    bool steers = true;         // W, A, S, D and Space stand for the keyset.
    std::string_view digits;    // Those that are controls.
    std::string_view commands;  // The letters that may follow ESC.
    std::optional<std::string_view> before_name;
    std::optional<std::string_view> before_message;
};

// A game that takes no text has an empty one.
const Dialect& dialect_of(std::string_view game);

enum class List : std::uint8_t { names, messages };

// Stands between a visitor and the machine. Unless typing is free, no key of theirs that prints ever reaches it: text
// gets there only from the exhibit's lists, typed from here.
class VisitorKeys {
public:
    explicit VisitorKeys(const Exhibit& exhibit) : exhibit_(&exhibit), dialect_(&dialect_of(exhibit.game)) {}

    // Returns the list that the key asks for, if any.
    std::optional<List> press(lab::KeyEdge edge, lab::LiveInput& input);
    void point_at(int x, int y, lab::LiveInput& input);
    void move_mouse(int dx, int dy, lab::LiveInput& input);
    void lift_all(lab::LiveInput& input);

    // Has the computer player give up its seat.
    void take_over(lab::LiveInput& input);
    void enter(List list, std::string_view text);

    // Types on, a key at a time, so that the visitor can fly meanwhile. Call it every few milliseconds.
    void feed(lab::LiveInput& input);

private:
    bool has_room(const lab::LiveInput& input);
    void pass(lab::KeyEdge edge, lab::LiveInput& input);
    std::optional<List> interpret(Key key);
    void type(std::string_view text);

    const Exhibit* exhibit_;
    const Dialect* dialect_;
    std::bitset<key_limit> down_;
    int backlog_ = 0;
    bool after_escape_ = false;
    std::deque<lab::KeyEdge> to_type_;
};

}  // namespace alto::kiosk
