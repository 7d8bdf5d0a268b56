#include "tests/emulator/window/window_fixture.hpp"

namespace alto::test {
namespace {

class WindowPicture : public RealWindow, public testing::WithParamInterface<const char*> {
protected:
    bool shows_checkerboard(int top, int scale) const {
        const Area board{0, top + probe_lines * scale, screen_width * scale, (screen_height - probe_lines) * scale};
        const std::vector<std::uint32_t> pixels = desktop->pixels(board);
        const std::uint32_t* pixel = pixels.data();
        for (int y = 0; y < board.height; ++y) {
            for (int x = 0; x < board.width; ++x) {
                if (*pixel++ != ((x / scale + y / scale) % 2 == 0 ? 0 : 0xFFFFFF)) return false;
            }
        }
        return true;
    }

    // Below the probe's own lines, and what the filter spreads of them.
    bool shows_even_grey(int top, int width, int height) const {
        constexpr int skipped = 10;
        return desktop->pixels({0, top + skipped, width, height - skipped}) ==
               std::vector<std::uint32_t>(width * (height - skipped), 0x808080);
    }
};

TEST_P(WindowPicture, FitsALaptopAndIsExactOrElseAnEvenGrey) {
    start({probe, "--discard-writes"}, 1366, 768, GetParam());
    const Area area = desktop->window_area();
    EXPECT_GE(area.y, 30);
    EXPECT_LE(area.y + area.height, 768 - 30);
    EXPECT_GE(area.height, 680);
    EXPECT_TRUE(eventually([&] { return shows_even_grey(menu_bar, area.width, area.height - menu_bar); }));

    start({probe, "--discard-writes"}, 1920, 1080, GetParam());
    EXPECT_TRUE(eventually([&] { return shows_checkerboard(menu_bar, 1); }));
    xdotool("windowmove W 0 0 windowsize W 750 1024");
    EXPECT_TRUE(eventually([&] { return shows_even_grey(menu_bar, 750, 1000); }));
}

TEST_P(WindowPicture, IsDoubledExactlyOnADenseDisplay) {
    start({probe, "--discard-writes"}, 3840, 2160, GetParam());
    EXPECT_TRUE(eventually([&] { return shows_checkerboard(2 * menu_bar, 2); }));
}

INSTANTIATE_TEST_SUITE_P(Renderers, WindowPicture, testing::Values("software", "opengl"),
                         [](const auto& renderer) { return renderer.param; });

}  // namespace
}  // namespace alto::test
