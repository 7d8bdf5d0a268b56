#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

struct Controls : testing::Test, MicrocodeRig {};

TEST_F(Controls, EachKeyPullsDownItsOwnBit) {
    for (const auto& [address, names] :
         {std::pair<Word, std::string_view>(0177034, "D5 D4 D6 E D7 D U V D0 K Minus P FSlash BSlash LF BS"),
          {0177035, "D3 D2 W Q S A D9 I X O L Comma Quote RBracket BlankMiddle BlankTop"},
          {0177036, "D1 ESC TAB F CTRL C J B Z LShift Period Semicolon Return Arrow DEL FL3"},
          {0177037, "R T G Y H D8 N M Lock Space LBracket Plus RShift BlankBottom FL4 FR5"},
          {0177030, "Keyset1 Keyset2 Keyset3 Keyset4 Keyset5 Left Right Middle"}}) {
        const std::vector<std::string_view> keys = split(names, ' ');
        for (std::size_t at = 0; at < keys.size(); ++at) {
            machine.switches.set(key_named(keys[at]).value(), true);
            EXPECT_EQ(peek(address), word(~(1U << (keys.size() - 1 - at)))) << keys[at];
            machine.switches.set(key_named(keys[at]).value(), false);
            EXPECT_EQ(peek(address), all_ones);
        }
    }
}

TEST_F(Controls, UtilinIsOneWordAtFourAddresses) {
    machine.switches.set(Key::mouse_left, true);
    for (Word address = 0177030; address < 0177034; ++address) EXPECT_EQ(peek(address), 0177773);
}

TEST_F(Controls, AMouseReadTakesOneStepOnOneAxis) {
    for (const auto& [dx, dy, code] : {std::tuple(0, -1, 1), {0, 1, 2}, {-1, 0, 3}, {1, 0, 6}}) {
        machine.mouse.move(word(dx), word(dy));
        EXPECT_EQ(read("MOUSE"), code);
        EXPECT_EQ(read("MOUSE"), 0);
    }
    machine.mouse.move(word(-1), 1);
    EXPECT_THAT((std::array{read("MOUSE"), read("MOUSE")}), testing::UnorderedElementsAre(2, 3));
}

TEST(MouseOnOurRom, MovesAStepALine) {
    IdleAltoRig rig;
    rig.machine.mouse.move(300, word(-200));
    rig.run_for(100 * line_time.count());
    EXPECT_NEAR(rig.peek(0424), 100, 1);
    rig.run_for(402 * line_time.count());
    EXPECT_EQ(std::tuple(rig.peek(0424), rig.peek(0425)), std::tuple(300, word(-200)));
}

}  // namespace
}  // namespace alto::test
