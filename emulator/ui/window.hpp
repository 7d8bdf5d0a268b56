#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "emulator/ui/layout.hpp"

namespace alto::ui {

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_GameController* gamepad) const { SDL_GameControllerClose(gamepad); }
    void operator()(char* text) const { SDL_free(text); }
};

template <typename Resource>
using Owned = std::unique_ptr<Resource, SdlDeleter>;

// The host's window, hidden until it is shown. There is one at a time. Sizes are in the display's own pixels.
class Window {
public:
    // Throws Error if there is no display that a person could see.
    Window();

    SDL_Window* handle() const { return window_.get(); }
    SDL_Renderer* renderer() const { return renderer_.get(); }

    // In the middle of the display. A window that fills the display already is left so.
    void show(Size size) const;

    // In points, for a scene that will put the window back as it found it.
    SDL_Rect place() const;
    void return_to(const SDL_Rect& place) const;

    // The most that leaves room for the desktop's panels and a title bar.
    Size largest_size() const;
    Size size() const;

    // SDL gives the pointer's place in points.
    float pixels_per_point() const;

    // How much larger than on an ordinary display the interface should be.
    float natural_scale() const;

    bool minimised() const { return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_MINIMIZED) != 0; }
    bool full_screen() const { return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0; }
    void set_full_screen(bool on) const;
    void set_title(const std::string& title);

    Owned<SDL_Texture> make_texture(SDL_PixelFormatEnum format, Size size) const;

private:
    bool fills_display() const;

    struct Video {
        Video();
        ~Video() { SDL_Quit(); }
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
    };

    Video video_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    std::string title_;
};

}  // namespace alto::ui
