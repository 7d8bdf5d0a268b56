#include "emulator/ui/scene.hpp"

#include <thread>

namespace alto::ui {
namespace {

// ImGui may take this many frames to open a dialog and give it the keyboard.
constexpr int frames_to_settle = 3;

}  // namespace

Leave Scene::run(const std::atomic<bool>& interrupted) {
    leaving_.reset();
    gui_.invalidate();
    enter();
    build_frame();
    HostClock::time_point next_frame = HostClock::now();
    HostClock::duration drawing_time{};
    while (!leaving_ && !interrupted) {
        wait_for_frame(next_frame);
        next_frame = std::max(next_frame + frame_interval, HostClock::now());
        take_events();
        if (leaving_) break;

        // A host that draws slowly shows fewer frames; the machines still get most of its time.
        advance(HostClock::now() + std::max<HostClock::duration>(frame_interval - drawing_time, 2 * drawing_time));
        if (gui_.window().minimised()) continue;

        const HostClock::time_point drawing_began = HostClock::now();
        refresh();
        build_frame();
        gui_.present();
        drawing_time = std::min<HostClock::duration>(HostClock::now() - drawing_began, 3 * frame_interval);
    }
    return leaving_.value_or(Leave::quit);
}

void Scene::wait_for_frame(HostClock::time_point due) { std::this_thread::sleep_until(due); }

void Scene::take_events() {
    bool any = false;
    for (SDL_Event event; !leaving_ && SDL_PollEvent(&event) != 0; any = true) {
        const Owned<char> dropped(event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT ? event.drop.file : nullptr);
        const bool unsettled = handle(event);
        for (int frame = 0; unsettled && !leaving_ && frame < frames_to_settle; ++frame) build_frame();
    }

    // So that the Alto has the pointer's latest place before it runs, and the pictures their latest size.
    if (any && !leaving_) build_frame();
}

}  // namespace alto::ui
