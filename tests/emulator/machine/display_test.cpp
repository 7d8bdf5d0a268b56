#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

constexpr std::int64_t line = 224;
constexpr std::int64_t first_visible = 33 * line;

struct DisplayController : testing::Test, MicrocodeRig {
    void queue(int count, Word value) {
        for (; count > 0; --count) write("DDR", value, Task::display_word);
    }
    const Picture::Row& row(int y) const { return outputs->picture.rows.at(y); }

    // The lines of the next frame at whose start the task is woken.
    std::vector<int> lines_waking(Task task) {
        std::vector<int> lines;
        for (int number = 0; number < 875; ++number) {
            wait_until(number * line);
            if (awake(task)) lines.push_back(number);
            machine.task_starts(task);
        }
        return lines;
    }
};

TEST_F(DisplayController, FieldsStartAtLinesZeroAnd437) {
    EXPECT_EQ(lines_waking(Task::display_vertical), (std::vector{0, 437}));
    EXPECT_EQ(branch("EVENFIELD", Task::display_vertical), 0U);
    wait_until(196'000 - 1);
    EXPECT_FALSE(awake(Task::display_vertical));
    wait(1);
    EXPECT_TRUE(awake(Task::display_vertical));
    EXPECT_EQ(branch("EVENFIELD", Task::display_horizontal), 1U);
}

TEST_F(DisplayController, TheHorizontalTaskWakesAtTheStartOfAField) {
    EXPECT_EQ(lines_waking(Task::display_horizontal), (std::vector{0, 437}));
}

TEST_F(DisplayController, TheCursorTaskWakesOnEveryLine) { EXPECT_EQ(lines_waking(Task::cursor).size(), 875U); }

TEST_F(DisplayController, TheRefreshTaskWakesOnceOnEveryLine) {
    for (const int number : {1, 33, 437, 471, 875}) {
        wait_until((number - 1) * line);
        execute("BLOCK", Task::refresh);
        wait_until(number * line - 1);
        EXPECT_FALSE(awake(Task::refresh));
        wait(1);
        EXPECT_TRUE(awake(Task::refresh));
    }
}

TEST_F(DisplayController, TheWordTaskWakesOn404LinesOfEachField) {
    const std::vector<int> lines = lines_waking(Task::display_word);
    ASSERT_EQ(lines.size(), 808U);
    EXPECT_EQ(std::tuple(lines[0], lines[403], lines[404], lines[807]), std::tuple(33, 436, 471, 874));
}

TEST_F(DisplayController, TwelveWordsStopTheWordTaskUntilTheBeamTakesOneInCycle47) {
    wait_until(first_visible);
    queue(11, 0);
    EXPECT_TRUE(awake(Task::display_word));
    queue(1, 0);
    wait_until(first_visible + 46);
    EXPECT_FALSE(awake(Task::display_word));
    wait(1);
    EXPECT_TRUE(awake(Task::display_word));
}

TEST_F(DisplayController, AWordQueuedLateLandsWhereTheBeamNextTakesOne) {
    int y = 0;
    for (const auto& [queued, place] : {std::pair(46, 0), {47, 1}, {51, 1}, {52, 2}, {55, 2}, {56, 3}, {219, 37}}) {
        wait_until(first_visible + y / 2 * line + queued);
        queue(1, 0123);
        wait_until(first_visible + (y / 2 + 1) * line);
        Picture::Row expected{};
        expected.at(place) = 0123;
        EXPECT_EQ(row(y), expected) << "queued in cycle " << queued;
        y += 2;
    }
}

TEST_F(DisplayController, TheFifoIsEmptiedAtEachLineAndTheOddFieldFillsTheOddRows) {
    wait_until(471 * line - 3);
    queue(2, 1);
    wait_until(471 * line);
    queue(1, 2);
    wait(line);
    EXPECT_EQ(row(1), Picture::Row{2});
}

TEST_F(DisplayController, TheWordTasksBlockLastsALineAndWakesTheHorizontalTask) {
    machine.task_starts(Task::display_horizontal);
    wait_until(first_visible);
    execute("BLOCK", Task::display_word);
    EXPECT_TRUE(awake(Task::display_horizontal));
    EXPECT_FALSE(awake(Task::display_word));
    wait_until(first_visible + line);
    EXPECT_TRUE(awake(Task::display_word));
}

TEST_F(DisplayController, TheHorizontalAndCursorTasksBlocksLastTheField) {
    execute("BLOCK", Task::display_horizontal);
    execute("BLOCK", Task::cursor);
    execute("BLOCK", Task::display_word);
    wait_until(436 * line);
    EXPECT_FALSE(awake(Task::display_horizontal) || awake(Task::display_word) || awake(Task::cursor));
    wait_until(471 * line);
    EXPECT_TRUE(awake(Task::display_horizontal) && awake(Task::display_word) && awake(Task::cursor));
}

TEST_F(DisplayController, AModeStartsOnTheNextLineAndOutlastsTheField) {
    wait_until(first_visible);
    cpu.r[1] = 0140000;
    EXPECT_EQ(branch("SINK_ R1, SETMODE", Task::display_horizontal), 1U);
    queue(1, 0100001);
    wait_until(first_visible + line);
    queue(1, 0100001);
    wait_until(472 * line);
    EXPECT_EQ(row(0), Picture::Row{0100001});
    EXPECT_EQ(std::tuple(row(2)[0], row(2)[1], row(2)[2]), std::tuple(037777, 0177774, all_ones));
    EXPECT_EQ(row(1)[0], all_ones);
}

TEST_F(DisplayController, TheCursorIsSampledWithTheFirstWordAndOredInBeforePolarity) {
    write("XPREG", word(~8), Task::cursor);
    write("CSR", 0140001, Task::cursor);
    wait_until(first_visible);
    queue(1, 0200);
    cpu.r[1] = 040000;
    EXPECT_EQ(branch("SINK_ R1, SETMODE", Task::display_horizontal), 0U);
    wait_until(first_visible + 47);
    write("XPREG", word(~600), Task::cursor);
    wait_until(first_visible + 2 * line);
    EXPECT_EQ(row(0), (Picture::Row{0300, 0400}));
    EXPECT_EQ(std::tuple(row(2)[0], row(2)[37]), std::tuple(all_ones, 0177477));
}

TEST_F(DisplayController, ABootDoesNotRestartTheField) {
    wait_until(100 * line);
    machine.reset();
    wait(line);
    EXPECT_EQ(machine.display.line(), 101);
}

TEST(CursorOnOurRom, HasItsCornersWhereTheProgramPutThem) {
    IdleAltoRig rig;
    rig.store(0426, {100, 50});
    for (Word y = 0; y < 16; ++y) rig.poke(0431 + y, y == 0 || y == 15 ? 0100001 : 0);
    rig.run_for(2 * frame_time.count());
    std::vector<std::pair<int, int>> ink;
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            if (rig.outputs->picture.black(x, y)) ink.emplace_back(x, y);
        }
    }
    EXPECT_EQ(ink, (decltype(ink){{100, 50}, {115, 50}, {100, 65}, {115, 65}}));
}

}  // namespace
}  // namespace alto::test
