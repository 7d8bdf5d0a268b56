#pragma once

#include "emulator/ui/file_chooser.hpp"
#include "emulator/ui/host_input.hpp"
#include "emulator/ui/key_panel.hpp"
#include "emulator/ui/menu.hpp"
#include "emulator/ui/scene.hpp"
#include "emulator/ui/screen_wall.hpp"

namespace alto::ui {

// The window of `alto run`: the machines' screens under a menu bar.
class MainWindow : public Scene {
public:
    // The session should already be sending its notices to `notices`.
    MainWindow(Gui& gui, Console& console, const Settings& settings, Notices& notices);

    // All machines are shown at first, unless this is called.
    void show_one_machine() { wall_.tiled = false; }

    // Only the screens that are shown are drawn, unless this is called.
    void keep_all_pictures() { keeps_all_pictures_ = true; }

    // Gives the window the size that suits the machines.
    void show();

private:
    // main_window.cpp
    void enter() override;
    bool handle(const SDL_Event& event) override;
    void advance(HostClock::time_point deadline) override;
    void wait_for_frame(HostClock::time_point due) override { console_.wait_until(due); }
    void refresh() override;
    void build_frame() override;
    void go_to(Leave scene);
    Console::Watched watched() const;
    bool has_launcher_key() const { return !settings_.keys.contains(launcher_key); }
    bool handle_shortcut(const SDL_KeyboardEvent& event);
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
    Console& console_;
    HostInput input_;
    ScreenWall wall_;
    KeyPanel key_panel_;
    FileChooser chooser_;
    bool keeps_all_pictures_ = false;
    bool network_open_ = false;
    bool help_open_ = false;
};

}  // namespace alto::ui
