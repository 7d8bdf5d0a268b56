#pragma once

#include "emulator/ui/kiosk/view/visitor_input.hpp"
#include "emulator/ui/scene.hpp"
#include "emulator/ui/screen_texture.hpp"

namespace alto::kiosk {

// A kiosk on the whole display, in real time. It ends only when staff quit or it is interrupted: a request to close
// the window, or a file dropped on it, is ignored.
class KioskWindow : public ui::Scene {
public:
    // `alive` is called about once a second, for as long as frames are being made.
    KioskWindow(ui::Gui& gui, Kiosk& kiosk, std::function<void()> alive);

private:
    void enter() override;
    bool handle(const SDL_Event& event) override;
    void advance(ui::HostClock::time_point deadline) override;
    void wait_for_frame(ui::HostClock::time_point due) override;
    void refresh() override;
    void build_frame() override;

    void catch_up();

    Kiosk& kiosk_;
    std::function<void()> alive_;
    VisitorInput input_;
    ui::ScreenTexture screen_;
    ui::Size picture_size_{screen_width, screen_height};
    ui::HostClock::time_point caught_up_;
    ui::HostClock::time_point next_sign_of_life_;
};

}  // namespace alto::kiosk
