#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

using ethernet::Packet;
using ethernet::Symbol;
using Kind = Symbol::Kind;

constexpr Task board = Task::ethernet;

struct EthernetBoard : testing::Test, MicrocodeRig {
    void act(std::string_view statements) { execute(statements, board); }
    unsigned test(std::string_view function) { return branch(function, board); }
    Word post() { return word(~read("EPFCT", board)); }  // Active high.

    void queue(const Packet& words) {
        for (const Word value : words) write("EODFCT", value, board);
    }
    void hear(const std::vector<Symbol>& symbols) {
        for (const Symbol& symbol : symbols) machine.ethernet.hear({{}, symbol});
    }
    void hear_packet(std::int64_t start, const Packet& packet) { hear(ethernet::symbols_of({cycle(start), packet})); }
    const std::vector<Symbol>& sent() const { return outputs->ethernet.symbols; }

    Packet drain() {
        Packet words;
        while (test("ECBFCT") == 04) words.push_back(read("EIDFCT", board));
        return words;
    }
};

TEST_F(EthernetBoard, StartfSetsTheCommandFlagsWhichWakeTheTaskUntilItPosts) {
    EXPECT_FALSE(awake(board));
    execute("SINK_ 2, STARTF");
    EXPECT_EQ(std::pair(test("ERBFCT"), test("EBFCT")), std::pair(010U, 04U));
    execute("SINK_ 21, STARTF; SINK_ 0, STARTF");
    act("BLOCK");
    EXPECT_TRUE(awake(board));
    EXPECT_EQ(test("ERBFCT"), 014U);
    EXPECT_EQ(post(), 06);
    EXPECT_FALSE(awake(board));
    EXPECT_EQ(post(), 0);
}

TEST_F(EthernetBoard, TheFifoHoldsSixteenWordsAndEilfctLooksWithoutTaking) {
    queue({0123, 0456});
    queue(Packet(15, 7));
    EXPECT_EQ(read("EILFCT", board), 0123);
    cpu.r[1] = 070;
    EXPECT_EQ(read("R1, F1=13", board), 020);
    EXPECT_EQ(read("EIDFCT", board), 0123);
    EXPECT_EQ(drain().size(), 15U);
}

TEST_F(EthernetBoard, PostingEmptiesTheFifo) {
    queue({1});
    post();
    EXPECT_EQ(test("ECBFCT"), 0U);
}

TEST_F(EthernetBoard, TheCountdownWakesTheTaskOnceAtTheNextLine) {
    act("EWFCT");
    wait_until(223);
    EXPECT_FALSE(awake(board));
    wait(1);
    EXPECT_TRUE(awake(board));
    machine.task_starts(board);
    wait(500);
    EXPECT_FALSE(awake(board));
}

TEST_F(EthernetBoard, AFrameOfNWordsTakes32NPlus34CyclesAndThenOutputIsGone) {
    queue({0123, 0456});
    act("EOSFCT");
    wait(100);
    EXPECT_TRUE(awake(board) && sent().empty());
    act("EEFCT");
    const std::int64_t start = now();
    wait(32 * 2 + 33);
    EXPECT_FALSE(awake(board));
    wait(1);
    EXPECT_EQ(test("EBFCT"), 04U);
    wait(100);
    EXPECT_TRUE(sent() == ethernet::symbols_of({cycle(start), {0123, 0456}}));
    EXPECT_EQ(post(), 0);
}

TEST_F(EthernetBoard, SendingStartsAtFifteenWordsAndAnUnderrunMakesAShortGoodPacket) {
    act("EOSFCT");
    queue(Packet(14, 5));
    wait(100);
    EXPECT_TRUE(sent().empty());
    queue({5});
    EXPECT_FALSE(awake(board));
    const std::int64_t start = now();
    wait(2);
    EXPECT_TRUE(awake(board));
    wait(1000);
    EXPECT_TRUE(sent() == ethernet::symbols_of({cycle(start), Packet(15, 5)}));
}

TEST_F(EthernetBoard, AStationDefersUntilCarrierDrops) {
    hear_packet(1, {0});  // Its CRC ends in a 1, so the cable is last high in cycle 65.
    queue({1});
    act("EOSFCT; EEFCT");
    wait(200);
    ASSERT_FALSE(sent().empty());
    EXPECT_EQ(sent()[0].start, cycle(68));
    EXPECT_EQ(post(), 0);
}

TEST_F(EthernetBoard, ACollisionIsAHighCableInALowHalfBitAndEndsInAJamButNoPost) {
    queue({all_ones});
    act("EOSFCT; EEFCT");  // It drives the cable high in the odd cycles from 3 on.
    hear({{cycle(11), Kind::start_bit}, {cycle(20), Kind::start_bit}});
    wait_until(20);
    EXPECT_FALSE(awake(board));
    wait(1);
    EXPECT_TRUE(awake(board));
    EXPECT_EQ(test("EBFCT"), 010U);
    EXPECT_EQ(post(), 020);
    wait(100);
    EXPECT_TRUE(sent().back() == (Symbol{cycle(21), Kind::jam})) << "a reset does not cut the jam short";
}

TEST_F(EthernetBoard, AResetCutsAPacketOff) {
    queue({1, 2});
    act("EOSFCT; EEFCT");
    wait(10);
    post();
    const Cycle cut = machine.now;
    wait(200);
    EXPECT_TRUE(sent().back() == (Symbol{cut, Kind::abort}));
}

TEST_F(EthernetBoard, InputWakesTheTaskAtTwoWordsOrThreeWhileItRuns) {
    act("EISFCT");
    hear_packet(10, {1, 2, 3});
    wait_until(12 + 2 * 32 - 1);
    EXPECT_FALSE(awake(board));
    wait(1);
    EXPECT_TRUE(awake(board));
    act("NOP");
    EXPECT_FALSE(awake(board));
}

TEST_F(EthernetBoard, InputIsGoneOnlyWhenAllButTheCrcHasBeenTakenAndASecondPacketIsLost) {
    act("EISFCT");
    hear_packet(10, {0});
    hear_packet(200, {5});
    wait(400);
    EXPECT_EQ(test("EBFCT"), 0U);
    EXPECT_EQ(read("EIDFCT", board), 0);
    EXPECT_EQ(test("EBFCT"), 04U);
    EXPECT_EQ(drain(), Packet{0x8017});
    EXPECT_EQ(post(), 0);
}

TEST_F(EthernetBoard, TheReceiverIgnoresAPassingPacketAndAFragment) {
    hear_packet(1, {1, 2});
    hear({{cycle(200), Kind::start_bit}, {cycle(202), Kind::jam}});
    hear_packet(300, {0});
    wait(20);
    act("EISFCT");
    wait(400);
    EXPECT_EQ(drain(), (Packet{0, 0x8017}));
    EXPECT_EQ(post(), 0);
}

TEST_F(EthernetBoard, StatusShowsABadCrcAnIncompleteWordAndDataLate) {
    const auto status_after = [&](std::size_t words, const auto& damage) {
        act("EISFCT");
        std::vector<Symbol> symbols = ethernet::symbols_of({machine.now + Cycles{10}, Packet(words, 5)});
        damage(symbols);
        hear(symbols);
        wait(1000);
        return post();
    };
    EXPECT_EQ(status_after(2, [](auto& symbols) { symbols[1].value ^= 1; }), 010);
    EXPECT_EQ(status_after(2, [](auto& symbols) { symbols.back().start -= Cycles{8}; }), 011);
    EXPECT_EQ(status_after(15, [](auto& /*symbols*/) {}), 0);
    EXPECT_EQ(status_after(16, [](auto& /*symbols*/) {}), 040);
}

}  // namespace
}  // namespace alto::test
