#include "tests/roms/running/rig.hpp"

namespace alto::test {
namespace {

struct Band {
    bool half = false;
    bool inverse = false;
    unsigned margin = 0;
    unsigned words = 0;
    Word bitmap = 0;
    int lines = 0;  // In each field.
};

constexpr Word first_block = 01000;

void show_bands(Rig& rig, const std::vector<Band>& bands) {
    Word link = 0420;
    Word block = first_block;
    for (const Band& band : bands) {
        const Word mode = word((band.half ? 0100000 : 0) | (band.inverse ? 040000 : 0) | band.margin << 8 | band.words);
        rig.poke(block, {0, mode, band.bitmap, word(band.lines)});
        rig.poke(std::exchange(link, block), {block});
        block += 4;
    }
}

bool pixel_of(const Rig& rig, const std::vector<Band>& bands, int x, int y) {
    for (const Band& band : bands) {
        if (y >= 2 * band.lines) {
            y -= 2 * band.lines;
            continue;
        }
        const int scale = band.half ? 2 : 1;
        const unsigned column = x / scale / 16 - band.margin;
        const Word bits = column < band.words ? rig.peek(band.bitmap + y / scale * band.words + column) : 0;
        return bit<0>(word(bits << x / scale % 16)) != band.inverse;
    }
    return bands.back().inverse;
}

int black_pixels(const Picture& picture) {
    int count = 0;
    for (const Picture::Row& row : picture.rows) {
        for (const Word bits : row) count += std::popcount(bits);
    }
    return count;
}

ON_BOTH_ROMS(DisplayTasks);

TEST_P(DisplayTasks, PaintEachBandWithItsModeMarginAndWidth) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Dice dice(seed);
        Rig rig(GetParam());
        rig.poke(010000, dice.words(010000));
        std::vector<Band> bands(seed == 0 ? 60 : 20);
        for (Band& band : bands) {
            band = {.half = dice.below(3) == 0, .inverse = dice.below(2) == 0, .margin = dice.below(9)};
            band.words = 2 * dice.below(((band.half ? 19 : 38) - band.margin) / 2 + 1);
            band.bitmap = word(010000 + 2 * dice.below(1000));
            band.lines = dice.between(1, 20);
        }
        show_bands(rig, bands);
        rig.run(2 * frame_time);
        int wrong = 0;
        for (int y = 0; y < screen_height; ++y) {
            for (int x = y % 5; x < screen_width; x += 5) {
                wrong += rig.outputs.picture.black(x, y) != pixel_of(rig, bands, x, y) ? 1 : 0;
            }
        }
        EXPECT_EQ(wrong, 0) << "seed " << seed;
    }
}

TEST_P(DisplayTasks, ABandOfNoLinesFillsTheScreen) {
    Rig rig(GetParam());
    Dice dice(1);
    rig.show_whole_screen(dice);
    rig.poke(Rig::screen - 1, {0});
    rig.run(2 * frame_time);
    EXPECT_TRUE(rig.whole_screen_is_intact());
}

TEST_P(DisplayTasks, EachFieldRaisesItsInterrupt) {
    Rig rig(GetParam());
    rig.poke(0421, {0401});
    int fields = 0;
    for (int tenth = 0; tenth < 29; ++tenth) {
        rig.run(frame_time / 10);
        fields += rig.take_requests() == 0401 ? 1 : 0;
    }
    EXPECT_EQ(fields, 6);
}

TEST_P(DisplayTasks, TheCursorsCornerIsAt426And427) {
    Dice dice(2);
    const std::vector<Word> shape = dice.words(16);
    for (const auto& [x, y] : {std::pair{100, 50}, {0, 0}, {301, 777}, {20, -5}}) {
        Rig rig(GetParam());
        rig.poke(0426, {word(x), word(y)});
        rig.poke(0431, shape);
        rig.run(2 * frame_time);
        int shown = 0;
        for (int row = std::max(0, -y); row < 16; ++row) {
            shown += std::popcount(shape[row]);
            for (int column = 0; column < 16; ++column) {
                ASSERT_EQ(rig.outputs.picture.black(x + column, y + row), bit<0>(word(shape[row] << column)));
            }
        }
        EXPECT_EQ(black_pixels(rig.outputs.picture), shown);

        rig.poke(0426, {all_ones});
        rig.run(2 * frame_time);
        EXPECT_EQ(black_pixels(rig.outputs.picture), 0);
    }
}

// A silent boot restarts the tasks in mid-line, and at power-on the registers hold anything.
TEST(OurDisplayTasks, RecoverFromARestartAndFromAGarbledList) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        Rig rig(Rom::ours);
        rig.poke(first_block, dice.words(4));
        rig.poke(0420, {first_block});
        rig.run(frame_time + Cycles{dice.any()});
        for (const unsigned number : {011, 012, 013, 020, 021, 022, 023, 024, 026, 027, 030, 031, 032, 033, 034}) {
            rig.r(number) = dice.any();
        }
        rig.machine.reset();
        rig.enter(next_instruction);
        rig.r(reg::pc) = Rig::idle_loop;
        rig.show_whole_screen(dice);
        rig.run(3 * frame_time);
        EXPECT_TRUE(rig.whole_screen_is_intact()) << "seed " << seed;
    }
}

}  // namespace
}  // namespace alto::test
