#include "emulator/ui/kiosk/view/kiosk_window.hpp"

#include <thread>

#include "emulator/ui/widgets.hpp"

namespace alto::kiosk {
namespace {

// A host that has fallen further behind lets the time go, for the timers as for the machines.
constexpr Seconds longest_catching_up{0.25};

}  // namespace

KioskWindow::KioskWindow(ui::Gui& gui, Kiosk& kiosk, std::function<void()> alive)
    : Scene(gui), kiosk_(kiosk), alive_(std::move(alive)), input_(kiosk, gui.window()) {}

void KioskWindow::enter() {
    ui::Window& window = gui().window();
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_ALLOW_ALT_TAB_WHILE_GRABBED, "0");
    SDL_DisableScreenSaver();
    window.set_title("Altissimo kiosk");

    // With no window manager nobody honours full screen, so the window is made that large too.
    SDL_Rect display{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window.handle()), &display);
    SDL_SetWindowSize(window.handle(), display.w, display.h);
    SDL_SetWindowPosition(window.handle(), display.x, display.y);
    window.set_full_screen(true);
    SDL_ShowWindow(window.handle());
    SDL_SetWindowKeyboardGrab(window.handle(), SDL_TRUE);
    SDL_SetWindowMouseGrab(window.handle(), SDL_TRUE);
    caught_up_ = ui::HostClock::now();
}

bool KioskWindow::handle(const SDL_Event& event) {
    if (event.type == SDL_WINDOWEVENT) gui().invalidate();
    input_.handle(event);
    if (kiosk_.staff_have_quit()) leave(ui::Leave::quit);
    return false;
}

void KioskWindow::catch_up() {
    const ui::HostClock::time_point now = ui::HostClock::now();
    const Seconds elapsed = now - std::exchange(caught_up_, now);
    kiosk_.pass(std::chrono::round<Cycles>(std::min(elapsed, longest_catching_up)));
}

void KioskWindow::advance(ui::HostClock::time_point /*deadline*/) {
    catch_up();
    input_.follow_kiosk(ui::frame_interval);
    if (caught_up_ < next_sign_of_life_) return;
    next_sign_of_life_ = caught_up_ + std::chrono::seconds{1};
    if (gui().window().minimised()) SDL_RestoreWindow(gui().window().handle());
    alive_();
}

// Bridged machines run on meanwhile, or their packets would reach the other kiosks in bursts.
void KioskWindow::wait_for_frame(ui::HostClock::time_point due) {
    constexpr std::chrono::milliseconds nap{2};
    while (kiosk_.stage().session().network().bridged() && ui::HostClock::now() + nap < due) {
        catch_up();
        std::this_thread::sleep_for(nap);
    }
    std::this_thread::sleep_until(due);
}

void KioskWindow::refresh() { screen_.update(gui(), kiosk_.stage().front().picture(), picture_size_); }

void KioskWindow::build_frame() {
    gui().begin_frame();
    ui::begin_page("kiosk", ImGuiWindowFlags_NoInputs);
    input_.hotspots.clear();
    const Painter painter(gui(), input_.hotspots);
    const Layout layout(painter.page(), kiosk_.stages().size() > 1);

    painter.fill(layout.wall, colour::wall);
    painter.fill(layout.story_paper, colour::paper);
    const bool has_controls = !kiosk_.stage().exhibit().placard.controls.empty();
    painter.fill(layout.controls_paper, has_controls ? colour::pale_casing : colour::paper);
    draw_story(painter, kiosk_, layout.story);
    draw_controls(painter, kiosk_, input_.caps(), layout.controls, layout.control_columns);
    draw_inside(painter, kiosk_, layout.inside);
    draw_tabs(painter, kiosk_, layout.tabs);
    draw_casing(painter, layout);
    draw_chin(painter, kiosk_, layout.chin);

    const Box tube = painter.in_pixels(layout.tube);
    picture_size_ = ui::fit_picture({static_cast<int>(tube.width), static_cast<int>(tube.height)}, false);
    input_.picture = tube.centred(static_cast<float>(picture_size_.width), static_cast<float>(picture_size_.height));
    screen_.draw(input_.picture.corner(), picture_size_);
    draw_panel(painter, kiosk_, layout.tube);
    draw_countdown(painter, kiosk_, layout.tube);
    painter.on_press(
        layout.staff_door, [this] { kiosk_.hold_staff_door(true); }, [this] { kiosk_.hold_staff_door(false); });

    if (!input_.wants_host_pointer()) ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    ImGui::End();
    gui().end_frame();
}

}  // namespace alto::kiosk
