#include "emulator/ui/settings.hpp"

#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::ui {
namespace {

TEST(Settings, WithNoFileTheDefaultsHoldButANamedFileMustExist) {
    const test::Scratch scratch;
    EXPECT_EQ(read_settings({}).typing.keys, Settings().keys);
    EXPECT_THAT(test::error_from([&] { read_settings(scratch / "none.toml"); }), testing::HasSubstr("none.toml"));
}

TEST(Settings, TheUsualFileIsLaidOverTheDefaults) {
    const test::Scratch scratch;
    std::filesystem::create_directories(config_folder());
    write_file(config_folder() / "settings.toml",
               "\xEF\xBB\xBFversion = 1\r\ninterface_scale = 2\r\nwhole_scales = true\r\n"
               "[keys]\r\nup = 'w'\r\n'Keypad 5' = ['ctrl', '5']\r\nF1 = []\r\n[gamepad]\r\nA = 'Space'\r\n");
    const Settings settings = read_settings({}).typing;
    EXPECT_EQ(settings.interface_scale, 2);
    EXPECT_TRUE(settings.whole_scales);
    EXPECT_EQ(settings.keys.at(SDL_SCANCODE_UP), Chord{Key::w});
    EXPECT_EQ(settings.keys.at(SDL_SCANCODE_KP_5), (Chord{Key::ctrl, Key::d5}));
    EXPECT_EQ(settings.keys.at(SDL_SCANCODE_F1), Chord{});
    EXPECT_EQ(settings.keys.at(SDL_SCANCODE_F2), Chord{Key::blank_middle});
    EXPECT_EQ(settings.gamepad.at(SDL_CONTROLLER_BUTTON_A), Chord{Key::space});
}

TEST(Settings, EachMistakeIsGivenWithItsFileAndLine) {
    const test::Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"\nversion = 2\nnew = 1", "2: version 2 needs a later Altissimo"},
        {"\n\nfullscreen = true", "3: 'fullscreen' is not a key here"},
        {"full_screen = 1", "1: 'full_screen' must be true or false"},
        {"interface_scale = nan", "1: 'interface_scale' must be a number from"},
        {"keys = 3", "1: 'keys' must be a section"},
        {"[keys]\nUpp = 'W'", "2: there is no host key 'Upp'"},
        {"[keys]\nUp = [\n'W',\n'{Shift}']", "4: the Alto has no key '{Shift}'"},
        {"[keys]\nUp = 5", "2: expected an Alto key in quotes"},
        {"[keys]\nF12 = 'W'", "2: 'F12' is kept for the window"},
        {"[keys]\nUp = 'W'\nup = 'S'", "3: 'up' is given twice"},
        {"[gamepad]\nfire = 'W'", "2: there is no gamepad button 'fire'; expected a, b, x"},
        {"[keys]\nUp = W", "2:6: "},
    };
    for (const auto& [text, message] : mistakes) {
        const Path file = scratch.file("mine.toml", text);
        EXPECT_THAT(test::error_from([&] { read_settings(file); }), testing::StartsWith(file.string() + ":" + message));
    }
}

}  // namespace
}  // namespace alto::ui
