#include "tests/emulator/kiosk/close_request.hpp"

#include <X11/Xlib.h>

namespace alto::test {

void ask_focused_window_to_close() {
    Display* display = XOpenDisplay(nullptr);
    Window window = 0;
    int revert = 0;
    XGetInputFocus(display, &window, &revert);
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = window,
                             .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                             .format = 32}};
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, window, False, 0, &event);
    XCloseDisplay(display);
}

}  // namespace alto::test
