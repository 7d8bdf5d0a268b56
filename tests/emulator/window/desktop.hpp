#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/helpers/process.hpp"

namespace alto::test {

// Polls for up to a minute, which is enough on a very busy host.
bool eventually(const std::function<bool()>& condition);

struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

// A private X server with no window manager. While it lasts it is the DISPLAY of every child.
class Desktop {
public:
    Desktop(int width, int height);
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    // Waits for the one window that has a title, and gives it the focus. Returns false if none comes.
    bool await_window();
    void set_focus(bool on) const;

    Area window_area() const;
    std::string title() const;

    // Of part of the window, row after row, as 0xRRGGBB.
    std::vector<std::uint32_t> pixels(Area part) const;

    // As a file manager does.
    void drop(const Path& file) const;

    // Runs a line of xdotool's words, in which W stands for the window.
    void xdotool(std::string_view words) const;
    static void type(const std::string& text);

private:
    struct Connection;

    Process server_;
    std::unique_ptr<Connection> x_;
};

}  // namespace alto::test
