#include <gmock/gmock.h>

#include <random>

#include "emulator/ui/debugger/arrangement.hpp"
#include "emulator/ui/debugger/wrapped_text.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::ui::panels {
namespace {

std::vector<PanelId> sorted_tabs(const Arrangement& arrangement) {
    std::vector<PanelId> tabs;
    for (const Arrangement::Column& column : arrangement.columns) {
        EXPECT_FALSE(column.panes.empty());
        for (const Arrangement::Pane& pane : column.panes) {
            EXPECT_THAT(pane.tabs, testing::Contains(pane.shown));
            tabs.insert(tabs.end(), pane.tabs.begin(), pane.tabs.end());
        }
    }
    std::ranges::sort(tabs);
    return tabs;
}

TEST(DebuggerLayout, NoMoveLosesAPanelAndTheFileKeepsTheResult) {
    const test::Scratch scratch;
    Arrangement arrangement = Arrangement::usual();
    const std::vector<PanelId> all = sorted_tabs(arrangement);
    ASSERT_EQ(all.size(), panel_names.size());
    std::mt19937 random(1973);
    for (int move = 1; move <= 2000; ++move) {
        const PanelId panel = all[random() % all.size()];
        const auto side = static_cast<Arrangement::Side>(random() % 3);
        arrangement.move(panel, side, all[random() % all.size()]);
        ASSERT_EQ(sorted_tabs(arrangement), all);
        if (move % 500 != 0) continue;
        arrangement.window = {move, 700};
        write_arrangement(scratch / "state/layout.toml", arrangement);
        ASSERT_EQ(read_arrangement(scratch / "state/layout.toml"), arrangement);
    }
}

TEST(DebuggerLayout, VersionOneOpensAndPanelsThatItLeavesOutJoinTheFirstPane) {
    Arrangement arrangement = read_arrangement(Path(ALTO_SOURCE_DIR) / "tests/fixtures/debugger-1.toml");
    EXPECT_EQ(arrangement.window, (Size{1200, 640}));
    EXPECT_EQ(arrangement.columns.at(1).size, 1.5);
    EXPECT_EQ(arrangement.pane_of(PanelId::raster).shown, PanelId::cable);
    EXPECT_EQ(&arrangement.pane_of(PanelId::profile), &arrangement.pane_of(PanelId::microcode));
    EXPECT_EQ(sorted_tabs(arrangement).size(), panel_names.size());
}

TEST(DebuggerLayout, AFaultyFileIsRefusedWithItsLine) {
    const test::Scratch scratch;
    const std::string pane = "[[column]]\n[[column.pane]]\n";
    const std::vector<std::pair<std::string, std::string>> faults{
        {"version = 2\nfloating = true", ":1: version 2 needs a later Altissimo"},
        {"", "'column' must be a list"},
        {"column = [1]", ":1: expected a table"},
        {pane + "tabs = []", ":2: 'tabs' must be a list"},
        {pane + "tabs = ['Oscilloscope']", ":3: expected Microcode"},
        {pane + "tabs = ['Nova', 'NOVA']", ":3: Nova is placed twice"},
        {pane + "tabs = ['Nova']\nshown = 'Cable'", "'shown' must be one of the tabs"},
        {pane + "tabs = ['Nova']\nsize = nan", ":4: 'size' must be a number"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT(test::error_from([&] { read_arrangement(scratch.file("layout.toml", fault.first)); }),
                    testing::HasSubstr(fault.second));
    }
}

TEST(DebuggerSource, LongLinesWrapAndKeepTheirCommentsApart) {
    WrappedText text(";");
    text.update("A:\tL_ T;         short\n\nT_ 0;  a comment that is too long\n" + std::string(19, 'x') + "éé", 20);
    std::vector<std::string> rows;
    for (const WrappedText::Row& row : text.rows())
        rows.push_back(std::to_string(row.line) + row.code + '|' + row.comment);
    EXPECT_THAT(rows, testing::ElementsAre("1A:      L_ T|;  short", "2|", "3T_ 0|; a comment that",
                                           "3      |is too long", "4xxxxxxxxxxxxxxxxxxx|", "4      éé|"));
    EXPECT_EQ(text.first_row_of(4), 4);

    text.update("; one two three four five\n; six\n;   a table", 20);
    EXPECT_EQ(text.rows().at(1).comment, "five six");
    EXPECT_EQ(text.rows().at(2).comment, ";   a table");
}

}  // namespace
}  // namespace alto::ui::panels
