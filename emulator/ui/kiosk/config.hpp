#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "emulator/lab/plan.hpp"
#include "emulator/lab/script.hpp"
#include "ethernet/bridges/options.hpp"

namespace alto::kiosk {

// What may be drawn on a placard, besides the key of any one character.
inline constexpr std::array<std::string_view, 13> named_caps{
    "left", "right", "up", "down", "space", "tab", "return", "esc", "backspace", "ctrl", "shift", "f1", "mouse"};

struct Control {
    std::vector<std::string> caps;  // In lower case.
    std::string text;
};

struct Placard {
    std::string title;
    std::string dateline;
    std::string story;
    std::vector<Control> controls;
};

struct Exhibit {
    std::size_t line = 0;  // Of the file.
    std::string game;      // Empty unless it is built in.
    std::size_t machines = 1;
    lab::MachinePlan machine;
    std::optional<Path> roms;
    std::optional<Path> state;
    std::optional<Cycles> wait;
    lab::Script demo;
    bool shared = false;
    bool free_typing = true;
    std::vector<std::string> names;
    std::vector<std::string> messages;
    Placard placard;

    bool has_computer_players() const { return machine.parameters.autopilot.value_or(false); }
};

struct Timers {
    Cycles idle{};
    Cycles countdown{};
    Cycles attract{};
    Cycles still{};
    Cycles hang{};
    Cycles unresponsive{};
};

// What kiosk.toml describes, and explains.
struct Config {
    std::string file;
    std::vector<Exhibit> exhibits;
    Timers timers;
    bridges::BridgeOptions bridges;
    std::size_t bridges_line = 0;
    std::optional<Host> host;
    Path log_file;
    std::size_t log_bytes = 0;
    std::size_t log_line = 0;
    std::map<std::string, std::string, std::less<>> words;

    const std::string& word(const std::string& name) const { return words.at(name); }
};

struct Mistake {
    std::size_t line = 0;
    std::string text;  // "FILE:LINE: cause"
};

// No more are listed, and little effort goes into finding more.
inline constexpr std::size_t most_mistakes = 50;

Mistake mistake_at(const std::string& file, std::size_t line, std::string_view cause);

// Whether the kiosk's typefaces have every letter of this text.
using CanShow = std::function<bool(std::string_view)>;

// The commented file that gives the defaults.
std::string_view usual_file();

// Lays a file over the defaults. What is wrong in it is added to `mistakes` and left out, as is an exhibit that could
// not start because of it.
Config read_config(const std::optional<Path>& file, const CanShow& can_show, std::vector<Mistake>& mistakes);

}  // namespace alto::kiosk
