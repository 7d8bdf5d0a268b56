#include <fmt/core.h>

#include "emulator/ui/main_window.hpp"

namespace alto::ui {
namespace {

// The boot file that the keys BS and ' ask for.
constexpr Word net_exec = 010;

}  // namespace

Menu MainWindow::menus() {
    return {
        {.label = "File", .items = [this] { return file_menu(); }},
        {.label = "Machine", .items = [this] { return machine_menu(); }},
        {.label = "Input", .items = [this] { return input_menu(); }},
        {.label = "View", .items = [this] { return view_menu(); }},
        {.label = "Help",
         .items =
             [this] {
                 return Menu{{"Using this window…", [this] { help_open_ = true; }, SDLK_h}};
             }},
        {has_launcher_key() ? "Launcher (F10)" : "Launcher", [this] { go_to(Leave::to_launcher); },
         has_launcher_key() ? SDL_SCANCODE_TO_KEYCODE(launcher_key) : SDLK_UNKNOWN},
    };
}

std::function<void()> MainWindow::ask(FileRequest request) {
    return [this, request = std::move(request)] { chooser_.ask(request); };
}

std::function<void()> MainWindow::ask_for_pack(unsigned unit) {
    return ask({FileRequest::Kind::open, fmt::format("Open a pack in drive {}", unit), pack_endings(), "",
                [this, unit](const Path& path) { console_.open_pack(unit, path); }});
}

Menu MainWindow::file_menu() {
    using Kind = FileRequest::Kind;
    Menu menu;
    const auto add = [&](const Menu& items) { menu.insert(menu.end(), items.begin(), items.end()); };
    for (unsigned unit = 0; unit < unit_count; ++unit) add(drive_items(unit));
    add({
        {"Save screenshot…",
         ask({Kind::save,
              "Save screenshot",
              {".png"},
              "alto.png",
              [this](const Path& path) { console_.save_screenshot(path); }}),
         SDLK_g},
        {"Save state…",
         ask({Kind::save,
              "Save state",
              {".state"},
              "alto.state",
              [this](const Path& path) { console_.save_state(path); }}),
         SDLK_s},
        {"Load state…",
         ask({Kind::open, "Load state", {".state"}, "", [this](const Path& path) { console_.load_state(path); }}),
         SDLK_l},
        {},
        {"Quit", [this] { leave(Leave::quit); }, SDLK_q},
    });
    return menu;
}

Menu MainWindow::drive_items(unsigned unit) {
    using Kind = FileRequest::Kind;
    const std::string pack = Path(console_.session().pack_sources(console_.chosen())[unit]).filename();

    const auto create = [this, unit](const Path& path) { console_.new_pack(unit, path); };
    return {
        {fmt::format("Drive {}: {}", unit, pack.empty() ? "empty" : pack)},
        {unit == 0 ? "Open and boot a pack…" : "Open a pack…", ask_for_pack(unit), unit == 0 ? SDLK_o : SDLK_UNKNOWN},
        {"New blank pack…",
         ask({Kind::create, fmt::format("New blank pack in drive {}", unit), {".dsk", ".dsk44"}, "new.dsk", create})},
        {.label = "Eject", .action = [this, unit] { console_.eject_pack(unit); }, .enabled = !pack.empty()},
        {},
    };
}

Menu MainWindow::machine_menu() {
    const bool several = console_.seats().size() > 1;
    const bool paused = console_.runner().paused();
    const auto step = [this](std::size_t places) {
        return [this, places] { console_.choose(console_.chosen() + places); };
    };
    return {
        {"Pause", [this, paused] { console_.set_paused(!paused); }, SDLK_p, paused},
        {.label = "Speed", .items = [this] { return speed_menu(); }},
        {},
        {"Reset", [this] { console_.reset({}); }},
        {"Boot from the network",
         [this] {
             console_.reset({true, net_exec});
         }},
        {.label = "Reset all machines", .action = [this] { console_.reset_all(); }, .enabled = several},
        {},
        {.label = "Next machine", .action = step(1), .shortcut = SDLK_RIGHT, .enabled = several},
        {.label = "Previous machine",
         .action = step(console_.seats().size() - 1),
         .shortcut = SDLK_LEFT,
         .enabled = several},
        {.label = "Switch to", .enabled = several, .items = [this] { return machine_list(); }},
        {},
        {"Network", [this] { network_open_ = !network_open_; }, SDLK_e, network_open_},
        {"Debugger", [this] { go_to(Leave::to_debugger); }, SDLK_d},
    };
}

Menu MainWindow::speed_menu() {
    const auto item = [this](const char* label, lab::Speed speed, Shortcut shortcut = SDLK_UNKNOWN) {
        return MenuItem{label, [this, speed] { console_.runner().set_speed(speed); }, shortcut,
                        console_.runner().speed() == speed};
    };
    return {item("0.1×", 0.1), item("0.5×", 0.5), item("Real time", 1, SDLK_n),
            item("2×", 2),     item("5×", 5),     item("Maximum", lab::flat_out, SDLK_m)};
}

Menu MainWindow::machine_list() {
    Menu menu;
    for (std::size_t machine = 0; machine < console_.seats().size(); ++machine) {
        menu.push_back({.label = "Alto " + host_number(console_.seats()[machine]),
                        .action = [this, machine] { console_.choose(machine); },
                        .ticked = machine == console_.chosen()});
    }
    return menu;
}

Menu MainWindow::input_menu() {
    return {
        {"Paste text", [this] { console_.paste(Owned<char>(SDL_GetClipboardText()).get()); }, SDLK_v},
        {.label = "Stop pasting",
         .action = [this] { console_.stop_typing(); },
         .shortcut = SDLK_x,
         .enabled = console_.typing()},
        {},
        {"Alto keyboard", [this] { key_panel_.toggle(); }, SDLK_k, key_panel_.shown()},
        {"Capture the mouse", [this] { input_.mouse().set_captured(!input_.mouse().captured()); },
         SDL_SCANCODE_TO_KEYCODE(capture_key)},
    };
}

Menu MainWindow::view_menu() {
    return {
        {"Full screen", [this] { window_.set_full_screen(!window_.full_screen()); },
         SDL_SCANCODE_TO_KEYCODE(full_screen_key), window_.full_screen()},
        {"Whole scales only", [this] { wall_.whole_scales = !wall_.whole_scales; }, SDLK_UNKNOWN, wall_.whole_scales},
        {"Tile the machines", [this] { wall_.tiled = !wall_.tiled; }, SDLK_t, wall_.tiled, console_.seats().size() > 1},
    };
}

}  // namespace alto::ui
