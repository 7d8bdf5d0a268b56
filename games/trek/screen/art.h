// The game's pictures. The build computes them, in tool/art.cpp.
#pragma once

#include "screen/sprites.h"

enum { HULL_DIRECTIONS = 32, SHIELD_DIRECTIONS = 16, GATE_FRAMES = 3, FIREBALL_FRAMES = 4 };
enum { BASE_BLIP = 3, STAR_BLIP, PLANET_BLIP, ASTEROIDS_BLIP, GATE_BLIP };

extern const Sprite hull_art[];    // By race, then direction.
extern const Sprite shield_art[];  // By level less 1, then direction.
extern const Sprite flame_art[];   // By direction, as for shields.
extern const Sprite body_art[];    // By kind less FIRST_STAR, and then the stargate's other frames.
extern const Sprite base_art[];    // By race.
extern const Sprite fireball_art[];
extern const Sprite torpedo_art[];  // Two frames, and two of the Romulan's plasma.
extern const Sprite dot_art[];      // Radius 1 to 4.
extern const Sprite blip_art[];     // The races' letters, and then the rest.
extern const Sprite title_art[];
