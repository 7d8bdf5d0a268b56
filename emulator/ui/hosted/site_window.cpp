#include "emulator/ui/hosted/site_window.hpp"

#include "emulator/ui/host_mouse.hpp"

namespace alto::ui {

SiteWindow::SiteWindow(Gui& gui, hosted::LiveSite& live, const Settings& settings, Notices& notices)
    : Scene(gui),
      live_(live),
      settings_(settings),
      notices_(notices),
      keys_([&live](lab::KeyEdge edge) { live.site().press(edge.key, edge.down); }),
      keyboard_(settings, keys_),
      gamepads_(settings, keys_) {}

void SiteWindow::enter() {
    const Window& window = gui().window();
    window.show(fit_picture(window.largest_size(), settings_.whole_scales));
    if (settings_.full_screen) window.set_full_screen(true);
}

bool SiteWindow::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) leave(Leave::quit);
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) keys_.release_all();
    const SDL_Keysym& key = event.key.keysym;
    if (event.type == SDL_KEYDOWN && ((key.mod & KMOD_LALT) != 0 || key.scancode == full_screen_key)) {
        keyboard_.skip_text();
        if (key.sym == SDLK_q) leave(Leave::quit);
        if (key.scancode == full_screen_key && event.key.repeat == 0)
            gui().window().set_full_screen(!gui().window().full_screen());
    } else {
        keyboard_.handle(event);
        gamepads_.handle(event);
    }
    return gui().handle(event);
}

void SiteWindow::advance(HostClock::time_point deadline) {
    while (!live_.advance() && HostClock::now() < deadline) continue;
    // A program that has failed stays in view, since its screen says why.
    if (live_.time_is_up() || live_.site().exit_status() == 0) leave(Leave::quit);
}

// The site runs on meanwhile, or a packet would wait for a whole frame.
void SiteWindow::wait_for_frame(HostClock::time_point due) {
    while (HostClock::now() < due) {
        if (live_.advance()) live_.nap();
    }
}

void SiteWindow::refresh() { texture_.update(gui(), live_.site().picture(), picture_size_); }

void SiteWindow::build_frame() {
    gui().begin_frame();
    const Size room = gui().window().size();
    picture_size_ = fit_picture(room, settings_.whole_scales);
    const ImVec2 corner = to_vector({(room.width - picture_size_.width) / 2, (room.height - picture_size_.height) / 2});
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(to_vector(room));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("screen", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    texture_.draw(corner, picture_size_);
    follow_mouse(corner);
    ImGui::End();
    notices_.draw("", static_cast<float>(room.height));
    gui().end_frame();
}

void SiteWindow::follow_mouse(ImVec2 corner) {
    if (ImGui::IsMousePosValid()) {
        const SDL_Point place{alto_pixel(ImGui::GetMousePos().x - corner.x, picture_size_.width, screen_width),
                              alto_pixel(ImGui::GetMousePos().y - corner.y, picture_size_.height, screen_height)};
        if (place.x != pointer_.x || place.y != pointer_.y) live_.site().point_at(place.x, place.y);
        pointer_ = place;
    }
    for (const MouseButton& button : mouse_buttons) {
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(button.gui)) keys_.press(button.finger(), {button.key});
        if (!ImGui::IsMouseDown(button.gui)) keys_.release(button.finger());
    }
}

}  // namespace alto::ui
