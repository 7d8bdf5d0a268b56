#pragma once

namespace alto::test {

// As a window manager does for Alt+F4.
void ask_focused_window_to_close();

}  // namespace alto::test
