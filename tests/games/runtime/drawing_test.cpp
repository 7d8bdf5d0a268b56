// Each shape is drawn at random, with every ink and clipped every way, on the machine and on a model.
#include <fmt/format.h>

#include <random>
#include <set>

#include "tests/games/runtime/font_model.hpp"
#include "tests/games/runtime/rig.hpp"

namespace alto::runtime {
namespace {

enum Ink : std::uint8_t { ink_copy, ink_set, ink_invert, ink_clear };

class Easel {
public:
    static constexpr int width = 90;
    static constexpr int height = 60;
    static constexpr int row_words = 6;
    static constexpr int margin = 4 * row_words;  // Before and after the bitmap, to catch stray stores.

    Easel(const std::string& function, const Firmware& firmware)
        : alto({function, "bitmap_clip", "gray"}, firmware), function_(function) {
        for (Word& value : model_) value = word(pick(0, 0177777));
        memory_ = alto.place(model_);
        bitmap = alto.place({word(memory_ + margin), row_words, 0, 0, width, height, width, height});
    }

    int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
    int coordinate() { return pick(0, 9) == 0 ? pick(-16000, 16000) : pick(-25, 110); }

    // Calls `attempt`, which paints the model and returns the arguments after the bitmap, until the two differ.
    void check(int count, const auto& attempt) {
        for (int done = 0; done < count; ++done) {
            ink = static_cast<Ink>(pick(0, 3));
            clip_ = {0, 0, width, height};
            if (pick(0, 1) == 0) clip_ = {pick(-10, 40), pick(-10, 30), pick(0, 100), pick(0, 70)};
            alto.call("bitmap_clip", {bitmap, clip_[0], clip_[1], clip_[2], clip_[3]});
            before_ = model_;
            std::vector<int> arguments = attempt();
            arguments.insert(arguments.begin(), bitmap);
            alto.call(function_, arguments);
            ASSERT_TRUE(alto.words(memory_, static_cast<int>(model_.size())) == model_)
                << fmt::format("{}({}) within {}", function_, fmt::join(arguments, ", "), fmt::join(clip_, ", "));
        }
    }

    // From the pixel as it was before this shape, so that covering it twice changes nothing.
    void paint(int x, int y, bool covered = true) {
        if (x < std::max(clip_[0], 0) || x >= std::min(clip_[0] + clip_[2], width)) return;
        if (y < std::max(clip_[1], 0) || y >= std::min(clip_[1] + clip_[3], height)) return;
        if (!covered && ink != ink_copy) return;
        const bool set = covered && (ink == ink_invert ? !was_set(x, y) : ink != ink_clear);
        Word& value = model_[index_of(x, y)];
        value = word(set ? value | mask_of(x) : value & ~mask_of(x));
    }
    void paint_where(const auto& inside, const auto& covered) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                if (inside(x, y)) paint(x, y, covered(x, y));
            }
        }
    }
    void paint_where(const auto& inside) {
        paint_where(inside, [](int, int) { return true; });
    }
    bool was_set(int x, int y) const { return (before_[index_of(x, y)] & mask_of(x)) != 0; }

    Puppet alto;
    int bitmap = 0;
    Ink ink = ink_set;

private:
    static int index_of(int x, int y) { return margin + y * row_words + x / 16; }
    static int mask_of(int x) { return 0100000 >> x % 16; }

    std::string function_;
    std::mt19937 random_{1979};  // NOLINT(cert-msc51-cpp, cert-msc32-c): a failure must repeat.
    std::vector<Word> model_ = std::vector<Word>(height * row_words + 2 * margin);
    std::vector<Word> before_;
    std::array<int, 4> clip_{};
    int memory_ = 0;
};

struct Box {
    explicit Box(Easel& easel)
        : x(easel.coordinate()), y(easel.coordinate()), width(easel.coordinate()), height(easel.coordinate()) {}
    bool operator()(int at_x, int at_y) const {
        return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
    }

    int x, y, width, height;
};

// Along the axis on which a point is further from the centre, the circle is at the nearest whole distance.
int beyond_circle(int dx, int dy, int radius) {
    const double minor = std::min(std::abs(dx), std::abs(dy));
    if (minor > radius) return 1;
    return std::max(std::abs(dx), std::abs(dy)) -
           static_cast<int>(std::lround(std::sqrt(1.0 * radius * radius - minor * minor)));
}

ON_BOTH_ROMS(Drawing);

TEST_P(Drawing, PointsChangeOnePixel) {
    Easel easel("draw_point", firmware());
    easel.check(400, [&] {
        const int x = easel.coordinate();
        const int y = easel.coordinate();
        easel.paint(x, y);
        return std::vector<int>{x, y, easel.ink};
    });
}

TEST_P(Drawing, AClippedLineHasThePixelsOfTheWholeOne) {
    Easel easel("draw_line", firmware());
    easel.check(1500, [&] {
        std::vector<int> ends{easel.coordinate(), easel.coordinate(), easel.coordinate(), easel.coordinate(),
                              easel.ink};
        const int left = ends[0] <= ends[2] ? 0 : 2;
        const int dx = std::abs(ends[2] - ends[0]);
        const int dy = ends[3 - left] - ends[left + 1];
        const int longer = std::max(dx, std::abs(dy));
        const int shorter = std::min(dx, std::abs(dy));
        const std::int64_t slope = shorter == 0 ? 0 : (shorter * 65536LL - 1) / longer;
        EXPECT_EQ((longer * slope + 32768) >> 16, shorter) << "the line must reach its other end";
        for (int step = 0; step <= longer; ++step) {
            const int aside = static_cast<int>((step * slope + 32768) >> 16);
            const int down = longer == dx ? aside : step;
            easel.paint(ends[left] + (longer == dx ? step : aside), ends[left + 1] + (dy < 0 ? -down : down));
        }
        return ends;
    });
}

TEST_P(Drawing, RectanglesAreFilledOrOutlined) {
    for (const bool filled : {true, false}) {
        Easel easel(filled ? "fill_rectangle" : "draw_rectangle", firmware());
        easel.check(200, [&] {
            const Box box(easel);
            easel.paint_where(
                [&](int x, int y) { return box(x, y) && (filled || !box(x - 1, y - 1) || !box(x + 1, y + 1)); });
            return std::vector<int>{box.x, box.y, box.width, box.height, easel.ink};
        });
    }
}

TEST_P(Drawing, PatternsAreFixedToTheBitmap) {
    Easel easel("shade_rectangle", firmware());
    const std::vector<Word> pattern{0x1234, 0xF00F, 0x8421, 0x5A5A};
    const int address = easel.alto.place(pattern);
    easel.check(200, [&] {
        const Box box(easel);
        easel.paint_where(box, [&](int x, int y) { return (pattern[y % 4] << x % 16 & 0100000) != 0; });
        return std::vector<int>{box.x, box.y, box.width, box.height, easel.ink, address};
    });
}

TEST_P(Drawing, PartOfABitmapCanBeCopiedOverItself) {
    Easel easel("draw_part", firmware());
    easel.check(300, [&] {
        Box box(easel);
        const int from_x = easel.pick(0, Easel::width);
        const int from_y = easel.pick(0, Easel::height);
        box.width = easel.pick(0, Easel::width - from_x);
        box.height = easel.pick(0, Easel::height - from_y);
        easel.paint_where(box, [&](int x, int y) { return easel.was_set(x - box.x + from_x, y - box.y + from_y); });
        return std::vector<int>{box.x, box.y, box.width, box.height, easel.ink, easel.bitmap, from_x, from_y};
    });
}

TEST_P(Drawing, CirclesHaveTheNearestPixels) {
    for (const bool filled : {true, false}) {
        Easel easel(filled ? "fill_circle" : "draw_circle", firmware());
        easel.check(150, [&] {
            const bool huge = easel.pick(0, 99) == 0;
            const int radius = huge ? 16000 : easel.pick(-1, easel.pick(3, 70));
            const int centre_x = huge ? -11290 : easel.coordinate();
            const int centre_y = huge ? 11320 : easel.coordinate();
            easel.paint_where([&](int x, int y) {
                const int beyond = beyond_circle(x - centre_x, y - centre_y, radius);
                return beyond == 0 || (filled && beyond < 0);
            });
            return std::vector<int>{centre_x, centre_y, radius, easel.ink};
        });
    }
}

TEST_P(Drawing, TextLooksAsThePicturesInTheSourceDo) {
    for (const bool small : {true, false}) {
        const FontModel font(small ? "small_font.c" : "font.c", small ? 6 : 8);
        Easel easel(small ? "draw_small_text" : "draw_text", firmware());
        easel.check(400, [&] {
            std::string text(easel.pick(0, easel.pick(0, 1) == 0 ? 6 : 30), ' ');
            for (char& letter : text) letter = static_cast<char>(easel.pick(28, 130));
            const int x = easel.pick(text.size() > 12 ? -200 : -30, 80);
            const int y = easel.pick(-15, 65);
            font.draw(x, y, text, [&](int at_x, int at_y) { easel.paint(at_x, at_y); });
            return std::vector<int>{x, y, easel.alto.place(text), easel.ink};
        });
    }
}

TEST(LargeText, DoublesEachPixelAndFillsOnlyDiagonalGaps) {
    Rig rig(build(R"(int main(void) { return draw_large_text(screen_open(), 0, 0, "Hg/", INK_SET); })"));
    EXPECT_EQ(rig.finish(), 48);
    const Picture& picture = rig.picture();
    int doubled = 0;
    FontModel("font.c", 8).draw(0, 0, "Hg/", [&](int x, int y) {
        for (int corner = 0; corner < 4; ++corner)
            doubled += picture.black(2 * x + corner % 2, 2 * y + corner / 2) ? 1 : -999;
    });
    int black = 0;
    for (int dot = 0; dot < 64 * 32; ++dot) black += picture.black(dot % 64, dot / 64) ? 1 : 0;
    const int diagonal_joints = 0 + 5 + 4;  // In H, g and the stroke.
    EXPECT_EQ(black, doubled + 2 * diagonal_joints);
}

}  // namespace
}  // namespace alto::runtime
