#pragma once

#include <array>
#include <optional>
#include <string>

#include "emulator/machine/model.hpp"
#include "ethernet/bridges/options.hpp"

namespace alto::ui {

struct Game {
    std::string_view name;  // As `alto run` takes it.
    std::string_view title;
    std::string_view caption;
    std::size_t players;  // When the computer plays the others.
};

inline constexpr std::array<Game, 5> games{{
    {"trek", "Trek", "Hunt five other ships through fifteen star systems.", 6},
    {"tank", "Tank", "Tanks and missiles, in four directions.", 4},
    {"spacewar", "SpaceWar", "Saucers that fly and fire at any angle.", 4},
    {"ball", "Ball", "Steer your ball to the stars, and keep clear of faster ones.", 3},
    {"pline", "PLine", "A party line, where everyone talks to everyone.", 3},
}};

// What the user has picked in the launcher.
struct Launch {
    Path image;                       // A game's name, a pack, a program, a lab file or a saved state.
    std::size_t players = 1;          // The computer plays on all machines but the first.
    std::optional<std::string> name;  // Of the player.
    std::optional<Path> roms;
    std::optional<Model> model;
    bridges::BridgeOptions bridges;
};

}  // namespace alto::ui
