#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "emulator/ui/layout.hpp"
#include "support/files.hpp"

namespace alto::ui::panels {

enum class PanelId : std::uint8_t {
    microcode,
    datapath,
    tasks,
    nova,
    source,
    memory,
    bitmap,
    devices,
    screen,
    raster,
    cable,
    profile,
    breakpoints,
    console,
};

// On tabs, and in the layout's file.
inline constexpr std::array<std::string_view, 14> panel_names{
    "Microcode", "Datapath", "Tasks",  "Nova",  "C source", "Memory",      "Bitmap",
    "Devices",   "Screen",   "Raster", "Cable", "Profile",  "Breakpoints", "Console"};

constexpr std::string_view name_of(PanelId panel) { return panel_names[static_cast<std::size_t>(panel)]; }

// Where the panels are: columns of panes, each of which shows one of its tabs. Every panel is in exactly one pane, and
// no pane or column is empty. A size is relative to its neighbours'.
struct Arrangement {
    struct Pane {
        double size = 1;
        std::vector<PanelId> tabs;
        PanelId shown{};

        bool operator==(const Pane&) const = default;
    };
    struct Column {
        double size = 1;
        std::vector<Pane> panes;

        bool operator==(const Column&) const = default;
    };

    // Relative to the pane of another panel.
    enum class Side : std::uint8_t { within, below, right };

    static Arrangement usual();

    Pane& pane_of(PanelId panel);
    void move(PanelId panel, Side side, PanelId neighbour);

    std::vector<Column> columns;
    std::optional<Size> window;  // Once the user has changed it.

    bool operator==(const Arrangement&) const = default;
};

Path arrangement_file();

// The usual one if there is no such file. Panels that the file leaves out join its first pane.
Arrangement read_arrangement(const Path& path);
void write_arrangement(const Path& path, const Arrangement& arrangement);

}  // namespace alto::ui::panels
