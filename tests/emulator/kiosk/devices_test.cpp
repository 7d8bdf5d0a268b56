#include "emulator/ui/kiosk/view/visitor_input.hpp"
#include "tests/emulator/kiosk/kiosk_fixture.hpp"
#include "tests/emulator/window/desktop.hpp"

namespace alto::kiosk {
namespace {

// Xvfb has no touch screen and no gamepad, so the events are made here.
TEST(KioskDevices, EachWakesTheKioskAndFingersHoldKeysTogether) {
    const test::Scratch scratch;
    const test::Desktop desktop(640, 480);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    build_guest(scratch, beating);
    BareKiosk bare(scratch, "[timers]\nidle = 1\ncountdown = 1\n" + guest_exhibit);
    const ui::Window window;
    VisitorInput input(bare.kiosk, window);

    const std::vector<std::pair<SDL_Event, bool>> events{
        {{.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_MUTE}}}, true},
        {{.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {SDL_SCANCODE_A}}}, false},
        {{.motion = {.type = SDL_MOUSEMOTION, .x = 50}}, false},
        {{.motion = {.type = SDL_MOUSEMOTION, .x = 53}}, false},
        {{.motion = {.type = SDL_MOUSEMOTION, .x = 90}}, true},
        {{.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X2}}, true},
        {{.wheel = {.type = SDL_MOUSEWHEEL}}, true},
        {{.tfinger = {.type = SDL_FINGERDOWN}}, true},
        {{.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}}, true},
        {{.jbutton = {.type = SDL_JOYBUTTONDOWN}}, true},
        {{.jaxis = {.type = SDL_JOYAXISMOTION, .value = 900}}, false},
        {{.jaxis = {.type = SDL_JOYAXISMOTION, .value = -30'000}}, true},
    };
    for (const auto& [event, wakes] : events) {
        input.handle(event);
        EXPECT_EQ(bare.kiosk.visiting(), wakes) << std::hex << event.type;
        bare.kiosk.pass(2s);
        input.follow_kiosk(2s);
    }

    const Caps caps = input.caps();
    for (float x = 0; const std::string cap : {"up", "space"}) {
        input.hotspots.push_back({{x, 0, 200, 200}, [=] { caps.press(cap, true); }, [=] { caps.press(cap, false); }});
        x += 200;
    }
    const auto keys_after = [&](Uint32 type, SDL_FingerID finger, float x) {
        input.handle({.tfinger = {.type = type, .fingerId = finger, .x = x}});
        bare.kiosk.pass(100ms);
        const Switches& switches = bare.seats().front().machine().switches;
        return std::pair(switches.down(Key::keyset_3), switches.down(Key::space));
    };
    EXPECT_EQ(keys_after(SDL_FINGERDOWN, 1, 0.1F), std::pair(true, false));
    EXPECT_EQ(keys_after(SDL_FINGERDOWN, 2, 0.9F), std::pair(true, true));
    EXPECT_EQ(keys_after(SDL_FINGERUP, 1, 0.9F), std::pair(false, true));
}

}  // namespace
}  // namespace alto::kiosk
