#pragma once

#include "emulator/ui/kiosk/kiosk.hpp"
#include "emulator/ui/kiosk/view/painter.hpp"

// The parts of the kiosk's screen. Each fills the box that it is given.
namespace alto::kiosk {

// Where they go, side by side or one above another.
struct Layout {
    Layout(Box page, bool has_tabs);

    Box wall;
    Box story_paper;
    Box story;
    Box controls_paper;
    Box controls;
    int control_columns = 1;
    Box monitor;
    Box tube;
    Box chin;
    Box inside;
    Box tabs;
    Box staff_door;
};

// What the keys that are drawn need of the real ones.
struct Caps {
    std::function<bool(const std::string& cap)> is_down;
    std::function<void(const std::string& cap, bool down)> press;
};

// placard.cpp
void draw_story(const Painter& painter, const Kiosk& kiosk, Box box);
void draw_controls(const Painter& painter, const Kiosk& kiosk, const Caps& caps, Box box, int columns);

// inside.cpp
void draw_inside(const Painter& painter, const Kiosk& kiosk, Box box);

// furniture.cpp
void draw_casing(const Painter& painter, const Layout& layout);
void draw_chin(const Painter& painter, Kiosk& kiosk, Box box);
void draw_tabs(const Painter& painter, Kiosk& kiosk, Box box);

// overlays.cpp. These lie over the tube, when they are there at all.
void draw_panel(const Painter& painter, Kiosk& kiosk, Box tube);
void draw_countdown(const Painter& painter, const Kiosk& kiosk, Box tube);

}  // namespace alto::kiosk
