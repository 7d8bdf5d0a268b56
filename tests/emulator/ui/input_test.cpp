#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "emulator/ui/gamepads.hpp"
#include "emulator/ui/host_keyboard.hpp"
#include "emulator/ui/key_panel.hpp"
#include "emulator/ui/menu.hpp"

namespace alto::ui {
namespace {

class HostInput : public testing::Test {
protected:
    void down(SDL_Scancode key, const char* text = nullptr, SDL_Keysym details = {}, Uint8 repeat = 0) {
        details.scancode = key;
        keyboard.handle({.key = {.type = SDL_KEYDOWN, .repeat = repeat, .keysym = details}});
        if (text != nullptr) text_arrives(text);
    }
    void text_arrives(const char* text) {
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        SDL_strlcpy(event.text.text, text, sizeof event.text.text);
        keyboard.handle(event);
    }
    void up(SDL_Scancode key) { keyboard.handle({.key = {.type = SDL_KEYUP, .keysym = {.scancode = key}}}); }
    void tap(SDL_Scancode key, const char* text = nullptr, SDL_Keysym details = {}) {
        down(key, text, details);
        up(key);
    }

    // What the Alto has been sent since the last call.
    std::string sent() { return std::exchange(edges, ""); }

    std::string edges;
    std::set<Key> reached;
    Settings settings;
    HeldKeys held{[this](lab::KeyEdge edge) {
        edges += fmt::format("{}{}{}", edges.empty() ? "" : " ", edge.down ? '+' : '-', name_of(edge.key));
        reached.insert(edge.key);
    }};
    HostKeyboard keyboard{settings, held};
};

TEST_F(HostInput, AKeyIsDownForAsLongAsTheHostsAndDoesNotRepeat) {
    down(SDL_SCANCODE_A, "a");
    down(SDL_SCANCODE_A, "a", {}, 1);
    EXPECT_EQ(sent(), "+A");
    up(SDL_SCANCODE_A);
    EXPECT_EQ(sent(), "-A");
}

TEST_F(HostInput, ASymbolIsShiftedAsOnTheAltoWhateverTheHostsLayout) {
    down(SDL_SCANCODE_LSHIFT);
    tap(SDL_SCANCODE_7, "/");  // German.
    EXPECT_EQ(sent(), "+LShift -LShift +FSlash -FSlash +LShift");
    tap(SDL_SCANCODE_2, "\"");
    up(SDL_SCANCODE_LSHIFT);
    EXPECT_EQ(sent(), "+Quote -Quote -LShift");
    tap(SDL_SCANCODE_Q, "@");  // With AltGr.
    EXPECT_EQ(sent(), "+RShift +D2 -D2 -RShift");
}

TEST_F(HostInput, OverlappingStrokesEachGetTheirOwnShift) {
    down(SDL_SCANCODE_RIGHTBRACKET, "+");
    down(SDL_SCANCODE_A, "a");
    EXPECT_EQ(sent(), "+RShift +Plus -RShift +A");
    down(SDL_SCANCODE_0, "=");
    EXPECT_EQ(sent(), "-Plus +Plus");
}

TEST_F(HostInput, ADeadKeyTypesOnlyWhatItComposesEvenIfThatComesLate) {
    tap(SDL_SCANCODE_GRAVE);
    tap(SDL_SCANCODE_SPACE);
    EXPECT_EQ(sent(), "");
    text_arrives("^");
    EXPECT_EQ(sent(), "+RShift +Arrow -Arrow -RShift");
}

TEST_F(HostInput, ControlLettersGoByTheLayoutAndForeignLettersByPlace) {
    tap(SDL_SCANCODE_Y, nullptr, {.sym = SDLK_z, .mod = KMOD_LCTRL});
    tap(SDL_SCANCODE_1, "1", {.sym = SDLK_1, .mod = KMOD_LCTRL});
    tap(SDL_SCANCODE_F, "а");
    EXPECT_EQ(sent(), "+Z -Z +D1 -D1 +F -F");
}

TEST_F(HostInput, ABoundKeyHoldsItsChordAndItsTextIsIgnored) {
    settings.keys[SDL_SCANCODE_Q] = {Key::c, Key::ctrl};
    tap(SDL_SCANCODE_Q, "q");
    EXPECT_EQ(sent(), "+CTRL +C -C -CTRL");
}

TEST_F(HostInput, AKeyUnderTwoFingersLiftsWithTheLast) {
    down(SDL_SCANCODE_LCTRL);
    tap(SDL_SCANCODE_RCTRL);
    EXPECT_EQ(sent(), "+CTRL");
    held.release_all();
    EXPECT_EQ(sent(), "-CTRL");
}

TEST_F(HostInput, LockFollowsTheHostsLightUnlessCapsLockIsPutToAnotherUse) {
    tap(SDL_SCANCODE_CAPSLOCK, nullptr, {.mod = KMOD_CAPS});
    EXPECT_EQ(sent(), "+Lock");
    held.release_all();
    tap(SDL_SCANCODE_A, "A", {.mod = KMOD_CAPS});
    tap(SDL_SCANCODE_CAPSLOCK);
    EXPECT_EQ(sent(), "-Lock +Lock +A -A -Lock");

    settings.keys[SDL_SCANCODE_CAPSLOCK] = {Key::ctrl};
    tap(SDL_SCANCODE_CAPSLOCK, nullptr, {.mod = KMOD_CAPS});
    EXPECT_EQ(sent(), "+CTRL -CTRL");
}

TEST_F(HostInput, ByPositionTheKeyboardReachesEveryAltoKeyAndEachHasADescription) {
    settings.keys_by_position = true;
    tap(SDL_SCANCODE_Y, "z");
    tap(SDL_SCANCODE_SEMICOLON, "ö");
    EXPECT_EQ(sent(), "+Y -Y +Semicolon -Semicolon");

    for (int key = 0; key < SDL_NUM_SCANCODES; ++key) tap(static_cast<SDL_Scancode>(key), nullptr, {.mod = KMOD_CAPS});
    for (unsigned code = 0; code < key_limit; ++code) {
        const auto key = static_cast<Key>(code);
        if (name_of(key).empty()) continue;
        EXPECT_EQ(reached.contains(key), !is_mouse_button(key)) << name_of(key);
        EXPECT_NE(describe(key), "");
    }
}

TEST_F(HostInput, AGamepadWorksFromWhenItIsPluggedInUntilItIsPulledOut) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    {
        Gamepads gamepads(settings, held);
        const auto take_events = [&] {
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) gamepads.handle(event);
        };
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, SDL_CONTROLLER_BUTTON_MAX, 0);
        take_events();
        SDL_Joystick* gamepad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        ASSERT_NE(gamepad, nullptr);

        SDL_JoystickSetVirtualButton(gamepad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, 3000);  // A worn stick at rest.
        take_events();
        EXPECT_EQ(sent(), "+Return");
        EXPECT_EQ(gamepads.motion(Seconds{0.5}), (Motion{350, 0}));

        SDL_JoystickDetachVirtual(index);
        take_events();
        EXPECT_EQ(sent(), "-Return");
        EXPECT_EQ(gamepads.motion(Seconds{1}), Motion{});
    }
    SDL_Quit();
}

TEST(Shortcuts, NeedTheLeftAltKeyUnlessTheyAreFunctionKeys) {
    const auto nothing = [] {};
    const Menu menu{{.label = "Outer", .items = [&] {
                         return Menu{{"Letter", nothing, SDLK_p},
                                     {"Function", nothing, SDLK_F12},
                                     {"Off", nothing, SDLK_t, false, false}};
                     }}};
    EXPECT_TRUE(find_shortcut(menu, {.sym = SDLK_p, .mod = KMOD_LALT}));
    EXPECT_TRUE(find_shortcut(menu, {.scancode = SDL_SCANCODE_P, .sym = U'з', .mod = KMOD_LALT}));
    EXPECT_TRUE(find_shortcut(menu, {.sym = SDLK_F12, .mod = KMOD_LCTRL}));
    EXPECT_FALSE(find_shortcut(menu, {.sym = SDLK_p}));
    EXPECT_FALSE(find_shortcut(menu, {.sym = SDLK_p, .mod = KMOD_RALT}));
    EXPECT_FALSE(find_shortcut(menu, {.sym = SDLK_t, .mod = KMOD_LALT}));
}

}  // namespace
}  // namespace alto::ui
