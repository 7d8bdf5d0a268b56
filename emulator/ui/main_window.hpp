#pragma once

#include <atomic>

#include "emulator/ui/file_chooser.hpp"
#include "emulator/ui/host_keyboard.hpp"
#include "emulator/ui/key_panel.hpp"
#include "emulator/ui/menu.hpp"
#include "emulator/ui/screen_wall.hpp"

namespace alto::ui {

// The window of `alto run`: the machines' screens under a menu bar.
class MainWindow {
public:
    // The session should already be sending its notices to `notices`.
    MainWindow(Window& window, const Settings& settings, lab::Session& session, lab::Speed speed, Notices& notices);

    // All machines are shown at first, unless this is called.
    void show_one_machine() { wall_.tiled = false; }

    // Until the user quits, the session finishes or `interrupted` is set.
    void run(const std::atomic<bool>& interrupted);

private:
    // main_window.cpp
    void wait_for_frame(HostClock::time_point due);
    void take_events();
    void handle(const SDL_Event& event);
    bool handle_shortcut(const SDL_KeyboardEvent& event);
    void build_frame();
    void draw_menu_bar();
    void draw_welcome();
    std::string status() const;
    std::string title() const;

    // main_menu.cpp
    Menu menus();
    Menu file_menu();
    Menu drive_items(unsigned unit);
    Menu machine_menu();
    Menu speed_menu();
    Menu input_menu();
    Menu view_menu();
    Menu machine_list();
    std::function<void()> ask(FileRequest request);
    std::function<void()> ask_for_pack(unsigned unit);

    Window& window_;
    const Settings& settings_;
    Notices& notices_;
    Gui gui_;
    Console console_;
    HostKeyboard keyboard_;
    HostMouse mouse_;
    Gamepads gamepads_;
    ScreenWall wall_;
    KeyPanel key_panel_;
    FileChooser chooser_;
    bool text_is_unwanted_ = false;  // The host makes text even of a shortcut.
    bool network_open_ = false;
    bool help_open_ = false;
    bool quitting_ = false;
};

}  // namespace alto::ui
