#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "toolchain/c/lexer.hpp"

// The outline of a GDL file. The C in it stays as tokens, for the C parser.
namespace alto::toolchain::gdl {

using c::Position;
using c::Token;

// Part of a file's tokens. The one after its last can always be read, if only to name it in a message.
using Tokens = std::span<const Token>;

inline const Token& token_after(Tokens tokens) { return *std::to_address(tokens.end()); }

enum class Event : std::uint8_t {
    startup,
    initialize,
    terminate,
    update,
    contact,
    display,
    autopilot,
    input,
    replicated,
    timer
};

inline constexpr std::array<std::string_view, 10> event_words{
    "STARTUP", "INITIALIZE", "TERMINATE", "UPDATE", "CONTACT", "DISPLAY", "AUTOPILOT", "INPUT", "REPLICATED", "TIMER"};

constexpr std::string_view word_for(Event event) { return event_words.at(static_cast<std::size_t>(event)); }

struct Block {
    Position begin;
    Tokens code;
    Position end;
};

struct Section {
    Event event = Event::startup;
    Position position;
    Token name;      // Of a replicated procedure.
    Tokens details;  // An input's list, a timer's period and unit, or a procedure's parameters.
    Block body;
};

// An OBJECT, or the game itself, which has no name.
struct Object {
    Token name;
    Tokens most;
    std::optional<Block> state;
    std::vector<Section> sections;

    bool is_game() const { return name.text.empty(); }
    const Section* section_for(Event event) const {
        const auto found = std::ranges::find(sections, event, &Section::event);
        return found == sections.end() ? nullptr : &*found;
    }
};

// What makes declarations, which C needs in their order.
struct PlainC {
    Tokens code;
};
struct StateOf {
    std::size_t object;
};
struct ProcedureOf {
    std::size_t object;
    std::size_t section;
};
using Declaration = std::variant<PlainC, StateOf, ProcedureOf>;

struct Outline {
    Tokens name;
    Tokens rate;
    Tokens players;
    std::vector<Object> objects;  // The game is the first.
    std::vector<Declaration> declarations;
};

// `start` stands for the file as a whole. Throws Error at the first fault.
Outline read_outline(Tokens tokens, const c::Source& source, Position start);

}  // namespace alto::toolchain::gdl
