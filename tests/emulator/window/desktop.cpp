#include "tests/emulator/window/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <span>
#include <thread>

#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::test {
namespace {

void run_to_success(const Arguments& command) {
    const Outcome outcome = Process(command).wait();
    if (outcome.status != 0) throw Error("{} {}: {}", command[0], command[1], outcome.err);
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
}

struct Desktop::Connection {
    Display* display = nullptr;
    Window window = 0;

    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    void send(const char* message, std::array<unsigned long, 5> words) const {
        XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(message), .format = 32}};
        std::ranges::copy(words, std::begin(event.xclient.data.l));
        XSendEvent(display, window, False, 0, &event);
    }
};

Desktop::Desktop(int width, int height)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               fmt::format("{}x{}x24", width, height)}),
      x_(std::make_unique<Connection>()) {
    if (!eventually([&] { return server_.out_so_far().ends_with('\n'); }))
        throw Error("Xvfb: {}", server_.err_so_far());
    setenv("DISPLAY", fmt::format(":{}", trim(server_.out_so_far())).c_str(), 1);
    x_->display = XOpenDisplay(nullptr);
    if (x_->display == nullptr) throw Error("Xvfb: cannot connect");

    // SDL may replace its window while it starts, so one that was listed can be gone.
    XSetErrorHandler([](Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
}

// Killed outright, the server would leave its socket behind.
Desktop::~Desktop() {
    XCloseDisplay(x_->display);
    server_.signal(SIGTERM);
    server_.wait();
}

bool Desktop::await_window() {
    const bool found = eventually([&] {
        Window other = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(x_->display, XDefaultRootWindow(x_->display), &other, &other, &children, &count);
        const bool any = std::ranges::any_of(std::span(children, count), [&](Window child) {
            x_->window = child;
            XWindowAttributes attributes{};
            XGetWindowAttributes(x_->display, child, &attributes);
            return attributes.map_state == IsViewable && !title().empty();
        });
        XFree(children);
        return any;
    });
    if (found) set_focus(true);
    return found;
}

void Desktop::set_focus(bool on) const {
    XSetInputFocus(x_->display, on ? x_->window : None, RevertToNone, CurrentTime);
    XSync(x_->display, False);
}

Area Desktop::window_area() const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(x_->display, x_->window, &attributes);
    return {attributes.x, attributes.y, attributes.width, attributes.height};
}

std::string Desktop::title() const {
    XTextProperty name{};
    if (XGetTextProperty(x_->display, x_->window, &name, x_->atom("_NET_WM_NAME")) == 0) return "";
    std::string text(name.value, name.value + name.nitems);
    XFree(name.value);
    return text;
}

std::vector<std::uint32_t> Desktop::pixels(Area part) const {
    XImage* image = XGetImage(x_->display, x_->window, part.x, part.y, part.width, part.height, AllPlanes, ZPixmap);
    if (image == nullptr) throw Error("the window has gone, or is smaller than expected");
    const auto* first = reinterpret_cast<const std::uint32_t*>(image->data);
    std::vector<std::uint32_t> colours(first, first + part.width * part.height);
    XDestroyImage(image);
    for (std::uint32_t& colour : colours) colour &= 0xFFFFFF;
    return colours;
}

// The source's side of the XDND protocol, version 5.
void Desktop::drop(const Path& file) const {
    const Window source = XCreateSimpleWindow(x_->display, XDefaultRootWindow(x_->display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x_->display, x_->atom("XdndSelection"), source, CurrentTime);
    x_->send("XdndEnter", {source, 5 << 24, x_->atom("text/uri-list")});
    x_->send("XdndPosition", {source, 0, 0, CurrentTime, x_->atom("XdndActionCopy")});
    x_->send("XdndDrop", {source, 0, CurrentTime});
    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(x_->display, SelectionRequest, &event) != 0; })) {
        throw Error("the window did not take the drop");
    }
    const XSelectionRequestEvent asked = event.xselectionrequest;
    const std::string uri = fmt::format("file://{}\r\n", file.string());
    XChangeProperty(x_->display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    event.xselection = {.type = SelectionNotify,
                        .requestor = asked.requestor,
                        .selection = asked.selection,
                        .target = asked.target,
                        .property = asked.property};
    XSendEvent(x_->display, asked.requestor, False, 0, &event);
    XSync(x_->display, False);
}

void Desktop::xdotool(std::string_view words) const {
    Arguments command{"xdotool"};
    for (const std::string_view part : split(words, ' ')) {
        command.push_back(part == "W" ? std::to_string(x_->window) : std::string(part));
    }
    run_to_success(command);
}

void Desktop::type(const std::string& text) { run_to_success({"xdotool", "type", "--", text}); }

}  // namespace alto::test

// In a unity build GoogleTest comes next, and has its own uses for these names.
#undef None
#undef Bool
