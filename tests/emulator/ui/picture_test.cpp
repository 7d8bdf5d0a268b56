#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "emulator/ui/layout.hpp"
#include "emulator/ui/scaler.hpp"

namespace alto::ui {
namespace {

Picture pattern(Word even_rows, Word odd_rows) {
    Picture picture;
    for (int y = 0; y < screen_height; ++y) picture.rows[y].fill(y % 2 == 0 ? even_rows : odd_rows);
    return picture;
}

Picture noise() {
    std::mt19937 random(1973);
    Picture picture;
    for (Picture::Row& row : picture.rows) std::ranges::generate(row, [&] { return word(random()); });
    return picture;
}

Scaler scaled(const Picture& picture, Size size) {
    Scaler scaler(size);
    scaler.update(picture);
    return scaler;
}

std::vector<std::uint8_t> greys_of(const Scaler& scaler) {
    std::vector<std::uint8_t> greys;
    for (int y = 0; y < scaler.size().height; ++y)
        greys.insert(greys.end(), scaler.row(y).begin(), scaler.row(y).end());
    return greys;
}

bool is_even_shade(const Scaler& scaler, int grey) {
    return greys_of(scaler) == std::vector(scaler.size().width * scaler.size().height, static_cast<std::uint8_t>(grey));
}

TEST(Scaler, WholeScalesRepeatEveryPixelExactly) {
    const Picture picture = noise();
    for (const int scale : {1, 2}) {
        const Scaler scaler = scaled(picture, {scale * screen_width, scale * screen_height});
        int wrong = 0;
        for (int y = 0; y < scale * screen_height; ++y) {
            const std::uint8_t* greys = scaler.row(y).data();
            for (int x = 0; x < scale * screen_width; ++x)
                wrong += greys[x] == (picture.black(x / scale, y / scale) ? 0 : 255) ? 0 : 1;
        }
        EXPECT_EQ(wrong, 0) << scale;
    }
}

TEST(Scaler, ACheckerboardIsAnEvenGreyAtOtherScales) {
    for (const int height : {1, 7, 80, 404, 539, 668, 807, 809, 1056, 1212, 1615}) {
        EXPECT_TRUE(is_even_shade(scaled(pattern(0125252, 052525), {(height * 3 + 1) / 4, height}), 128)) << height;
    }
}

TEST(Scaler, OtherFinePatternsAndPlainGroundsAreEvenToo) {
    const Size size{501, 668};
    EXPECT_TRUE(is_even_shade(scaled(pattern(0125252, 0125252), size), 128));
    EXPECT_TRUE(is_even_shade(scaled(pattern(0, all_ones), size), 128));
    EXPECT_TRUE(is_even_shade(scaled(pattern(0125252, 0), size), 191));
    EXPECT_TRUE(is_even_shade(scaled(pattern(0, 0), size), 255));
    EXPECT_TRUE(is_even_shade(scaled(pattern(all_ones, all_ones), size), 0));
}

TEST(Scaler, AThinLineStaysDarkAndInItsPlace) {
    Scaler scaler({501, 668});
    for (int y = 100; y < 130; ++y) {
        Picture picture;
        picture.rows[y].fill(all_ones);
        scaler.update(picture);
        EXPECT_LT(scaler.row(static_cast<int>((y + 0.5) * 668 / screen_height))[250], 140) << y;
    }
}

TEST(Scaler, RedrawsOnlyWhatChangedAndEndsAsIfItHadRedrawnAll) {
    Picture picture = noise();
    Scaler scaler = scaled(picture, {501, 668});
    EXPECT_EQ(scaler.update(picture).count, 0);

    picture.rows[404].fill(0);
    const Scaler::Rows band = scaler.update(picture);
    EXPECT_LE(band.count, 8);
    EXPECT_NEAR(band.first, 331, 3);
    EXPECT_EQ(greys_of(scaler), greys_of(scaled(picture, scaler.size())));
}

TEST(Layout, APictureFillsItsRoomUnlessAWholeScaleIsNear) {
    EXPECT_EQ(fit_picture({1366, 668}, false), (Size{501, 668}));
    EXPECT_EQ(fit_picture({1920, 1056}, false), (Size{792, 1056}));
    EXPECT_EQ(fit_picture({1920, 830}, false), (Size{606, 808}));
    EXPECT_EQ(fit_picture({-5, 0}, false), (Size{1, 1}));
}

TEST(Layout, WholeScalesOnlyStillShrinksToFit) {
    EXPECT_EQ(fit_picture({3840, 2112}, true), (Size{1212, 1616}));
    EXPECT_EQ(fit_picture({1366, 668}, true), (Size{501, 668}));
}

TEST(Layout, AnyNumberOfTilesFitsWithNoEmptyRow) {
    for (const Size room : {Size{1366, 668}, Size{1080, 1896}, Size{640, 480}}) {
        for (int count = 1; count <= 250; ++count) {
            const Tiling tiling = tile_pictures(count, room, {4, 20}, false);
            EXPECT_GE(tiling.columns * tiling.rows, count);
            EXPECT_LT(tiling.columns * (tiling.rows - 1), count);
            EXPECT_LE(tiling.size().width, room.width) << count;
            EXPECT_LE(tiling.size().height, room.height) << count;
        }
    }
}

}  // namespace
}  // namespace alto::ui
