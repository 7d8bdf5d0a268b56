#pragma once

#include "emulator/hosted/live_site.hpp"
#include "emulator/ui/gamepads.hpp"
#include "emulator/ui/host_keyboard.hpp"
#include "emulator/ui/notices.hpp"
#include "emulator/ui/scene.hpp"
#include "emulator/ui/screen_texture.hpp"

namespace alto::ui {

// The window of a game that was built for the host: its screen and notices, and no menus.
class SiteWindow : public Scene {
public:
    SiteWindow(Gui& gui, hosted::LiveSite& live, const Settings& settings, Notices& notices);

private:
    void enter() override;
    bool handle(const SDL_Event& event) override;
    void advance(HostClock::time_point deadline) override;
    void wait_for_frame(HostClock::time_point due) override;
    void refresh() override;
    void build_frame() override;
    void follow_mouse(ImVec2 corner);

    hosted::LiveSite& live_;
    const Settings& settings_;
    Notices& notices_;
    HeldKeys keys_;
    HostKeyboard keyboard_;
    Gamepads gamepads_;
    ScreenTexture texture_;
    Size picture_size_;
    SDL_Point pointer_{-1, -1};  // In the Alto's pixels.
};

}  // namespace alto::ui
