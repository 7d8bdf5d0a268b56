#include "emulator/ui/window.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "support/error.hpp"

namespace alto::ui {
namespace {

constexpr Size smallest_window{400, 320};
constexpr float ordinary_display_height = 1080;

// SDL knows of panels on some desktops only, and of the title bar not before the window is shown.
constexpr float room_for_title_bar = 40;
constexpr float room_for_panels = 36;

int rounded(float value) { return static_cast<int>(std::lround(value)); }

}  // namespace

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");  // Or the software renderer would go through OpenGL.

    // Left to itself SDL falls back on drawing to nowhere. Wayland's library complains aloud if it has no folder.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, std::getenv("XDG_RUNTIME_DIR") == nullptr ? "x11,kmsdrm" : "x11,wayland,kmsdrm");
    const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
        SDL_Quit();
        throw Error("there is no display to open a window on; use --headless to run without one");
    }
}

Window::Window()
    : window_(SDL_CreateWindow("Altissimo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, smallest_window.width,
                               smallest_window.height,
                               SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
      renderer_(window_ ? SDL_CreateRenderer(handle(), -1, 0) : nullptr) {
    if (!renderer_) throw Error("cannot open a window: {}; use --headless to run without one", SDL_GetError());
    SDL_SetWindowMinimumSize(handle(), smallest_window.width, smallest_window.height);
}

void Window::show(Size size) const {
    if (fills_display()) return;
    const auto points = [&](int pixels) {
        return static_cast<int>(std::ceil(static_cast<float>(pixels) / pixels_per_point()));
    };
    SDL_SetWindowSize(handle(), points(size.width), points(size.height));
    SDL_SetWindowPosition(handle(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(handle());
}

bool Window::fills_display() const {
    return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0;
}

SDL_Rect Window::place() const {
    SDL_Rect place{};
    SDL_GetWindowPosition(handle(), &place.x, &place.y);
    SDL_GetWindowSize(handle(), &place.w, &place.h);
    return place;
}

void Window::return_to(const SDL_Rect& place) const {
    if (fills_display()) return;
    SDL_SetWindowSize(handle(), place.w, place.h);
    SDL_SetWindowPosition(handle(), place.x, place.y);
}

Size Window::largest_size() const {
    SDL_Rect whole{};
    SDL_Rect usable{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(handle()), &whole);
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle()), &usable);
    const auto pixels = [&](int points) { return static_cast<float>(points) * pixels_per_point(); };
    const float height = std::min(pixels(usable.h), pixels(whole.h) - room_for_panels * natural_scale());
    return {rounded(pixels(usable.w)), rounded(height - room_for_title_bar * natural_scale())};
}

Size Window::size() const {
    Size size;
    SDL_GetRendererOutputSize(renderer(), &size.width, &size.height);
    return size;
}

float Window::pixels_per_point() const {
    Size points;
    Size pixels;
    SDL_GetWindowSize(handle(), &points.width, &points.height);
    SDL_GetWindowSizeInPixels(handle(), &pixels.width, &pixels.height);
    return static_cast<float>(pixels.width) / static_cast<float>(points.width);
}

// X11 has no points, and the dots per inch that it reports are often made up, so the display's size must tell.
float Window::natural_scale() const {
    SDL_Rect display{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(handle()), &display);
    const float by_size = static_cast<float>(std::min(display.w, display.h)) / ordinary_display_height;
    return std::round(4 * pixels_per_point() * std::max(by_size, 1.0F)) / 4;
}

void Window::set_full_screen(bool on) const {
    if (SDL_SetWindowFullscreen(handle(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        throw Error("cannot change to or from full screen: {}", SDL_GetError());
    }
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) SDL_SetWindowTitle(handle(), title.c_str());
}

Owned<SDL_Texture> Window::make_texture(SDL_PixelFormatEnum format, Size size) const {
    Owned<SDL_Texture> texture(
        SDL_CreateTexture(renderer(), format, SDL_TEXTUREACCESS_STREAMING, size.width, size.height));
    if (!texture) throw Error("cannot draw {} by {} pixels: {}", size.width, size.height, SDL_GetError());
    return texture;
}

}  // namespace alto::ui
