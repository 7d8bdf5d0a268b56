#include "emulator/ui/debugger/arrangement.hpp"

#include <bitset>

#include "support/toml_table.hpp"

namespace alto::ui::panels {
namespace {

using Pane = Arrangement::Pane;
using Column = Arrangement::Column;
using PanelSet = std::bitset<panel_names.size()>;

constexpr int arrangement_version = 1;
constexpr double least_size = 1e-6;
constexpr double greatest_size = 1e6;
constexpr int widest_window = 16'384;

bool holds(const Pane& pane, PanelId panel) { return std::ranges::count(pane.tabs, panel) != 0; }

Pane pane_with(double size, std::vector<PanelId> tabs) {
    const PanelId first = tabs.front();
    return {size, std::move(tabs), first};
}

PanelId read_panel(const toml::node& node) {
    const auto* const found = std::ranges::find_if(
        panel_names, [&](std::string_view name) { return equal_ignoring_case(name, node.value_or(std::string{})); });
    if (found == panel_names.end()) throw toml_fault(node, fmt::format("expected {}", fmt::join(panel_names, ", ")));
    return static_cast<PanelId>(found - panel_names.begin());
}

const toml::array& read_list(const toml::table& table, std::string_view key) {
    const toml::array* list = table.get_as<toml::array>(key);
    if (list == nullptr || list->empty()) throw toml_fault(table, fmt::format("'{}' must be a list, not empty", key));
    return *list;
}

const toml::table& read_table(const toml::node& node, std::initializer_list<std::string_view> keys) {
    if (!node.is_table()) throw toml_fault(node, "expected a table");
    allow_only(*node.as_table(), keys);
    return *node.as_table();
}

double read_size(const toml::table& table) { return toml_number(table, "size", least_size, greatest_size).value_or(1); }

Pane read_pane(const toml::table& table, PanelSet& placed) {
    Pane pane{.size = read_size(table)};
    for (const toml::node& tab : read_list(table, "tabs")) {
        pane.tabs.push_back(read_panel(tab));
        const auto number = static_cast<std::size_t>(pane.tabs.back());
        if (placed[number]) throw toml_fault(tab, fmt::format("{} is placed twice", panel_names[number]));
        placed.set(number);
    }
    const toml::node* shown = table.get("shown");
    pane.shown = shown != nullptr ? read_panel(*shown) : pane.tabs.front();
    if (!holds(pane, pane.shown)) throw toml_fault(table, "'shown' must be one of the tabs");
    return pane;
}

}  // namespace

Arrangement Arrangement::usual() {
    using enum PanelId;
    return {{{562, {pane_with(440, {microcode, source, cable, profile}), pane_with(206, {console, breakpoints})}},
             {518, {pane_with(458, {datapath, raster}), pane_with(188, {nova, memory, bitmap, devices})}},
             {286, {pane_with(354, {screen}), pane_with(292, {tasks})}}}};
}

Pane& Arrangement::pane_of(PanelId panel) {
    for (Column& column : columns) {
        for (Pane& pane : column.panes) {
            if (holds(pane, panel)) return pane;
        }
    }
    return columns.front().panes.front();
}

void Arrangement::move(PanelId panel, Side side, PanelId neighbour) {
    Pane& to = pane_of(neighbour);
    Pane& from = pane_of(panel);
    if (&to == &from && (side == Side::within || from.tabs.size() == 1)) return;
    const auto column = std::ranges::find_if(columns, [&](const Column& candidate) {
        return std::ranges::any_of(candidate.panes, [&](const Pane& pane) { return &pane == &to; });
    });
    std::erase(from.tabs, panel);
    if (from.shown == panel && !from.tabs.empty()) from.shown = from.tabs.front();

    if (side == Side::within) {
        to.tabs.push_back(panel);
        to.shown = panel;
    } else if (side == Side::below) {
        column->panes.insert(column->panes.begin() + (&to - column->panes.data()) + 1, pane_with(to.size, {panel}));
    } else {
        columns.insert(column + 1, {column->size, {pane_with(1, {panel})}});
    }
    for (Column& each : columns) std::erase_if(each.panes, [](const Pane& pane) { return pane.tabs.empty(); });
    std::erase_if(columns, [](const Column& each) { return each.panes.empty(); });
}

Path arrangement_file() { return state_folder() / "debugger.toml"; }

Arrangement read_arrangement(const Path& path) {
    if (std::error_code absent; !std::filesystem::exists(path, absent)) return Arrangement::usual();
    const toml::table file = read_toml(path);
    require_toml_version(file, arrangement_version);
    allow_only(file, {"version", "width", "height", "column"});

    Arrangement arrangement;
    const std::optional<int> width = toml_number(file, "width", 1, widest_window);
    const std::optional<int> height = toml_number(file, "height", 1, widest_window);
    if (width && height) arrangement.window = {*width, *height};
    PanelSet placed;
    for (const toml::node& node : read_list(file, "column")) {
        const toml::table& table = read_table(node, {"size", "pane"});
        Column column{.size = read_size(table)};
        for (const toml::node& pane : read_list(table, "pane"))
            column.panes.push_back(read_pane(read_table(pane, {"size", "tabs", "shown"}), placed));
        arrangement.columns.push_back(std::move(column));
    }
    for (std::size_t number = 0; number < placed.size(); ++number) {
        if (!placed[number]) arrangement.columns.front().panes.front().tabs.push_back(static_cast<PanelId>(number));
    }
    return arrangement;
}

void write_arrangement(const Path& path, const Arrangement& arrangement) {
    std::string text = fmt::format("version = {}\n", arrangement_version);
    if (arrangement.window)
        text += fmt::format("width = {}\nheight = {}\n", arrangement.window->width, arrangement.window->height);
    for (const Column& column : arrangement.columns) {
        text += fmt::format("\n[[column]]\nsize = {}\n", column.size);
        for (const Pane& pane : column.panes) {
            std::vector<std::string_view> names;
            names.reserve(pane.tabs.size());
            for (const PanelId tab : pane.tabs) names.push_back(name_of(tab));
            text += fmt::format("[[column.pane]]\nsize = {}\ntabs = [\"{}\"]\nshown = \"{}\"\n", pane.size,
                                fmt::join(names, "\", \""), name_of(pane.shown));
        }
    }
    std::error_code reported_by_write;
    std::filesystem::create_directories(path.parent_path(), reported_by_write);
    write_file(path, text);
}

}  // namespace alto::ui::panels
