#include <gmock/gmock.h>

#include <random>

#include "emulator/debugger/decoders/beam.hpp"
#include "emulator/debugger/decoders/control_blocks.hpp"
#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/debugger/decoders/microword.hpp"
#include "emulator/debugger/decoders/packets.hpp"
#include "emulator/debugger/decoders/wiring.hpp"
#include "emulator/engine/engine.hpp"
#include "emulator/machine/reserved_words.hpp"
#include "ethernet/pup/pup.hpp"
#include "microcode/names.hpp"
#include "roms/built_in.hpp"

namespace alto::debugger {
namespace {

using testing::HasSubstr;

Machine fresh_machine() { return {Model::alto2, roms::built_in_firmware(), Host{042}}; }

void store(Machine& machine, Word address, std::initializer_list<Word> values, unsigned bank = 0) {
    for (const Word value : values) machine.poke(location(address++, bank), value);
}

void expect_phrases(const Description& description, std::initializer_list<const char*> phrases) {
    for (const char* phrase : phrases) EXPECT_THAT(to_text(description), HasSubstr(phrase));
}

// Bands of every kind over random bitmaps, once the microcode has drawn them.
struct DrawnScreen : testing::Test {
    DrawnScreen() {
        Engine engine(EngineKind::reference);
        engine.run(machine, outputs, Cycle{frame_time / 4});
        std::mt19937 random(1973);
        for (Word address = 010000; address < 050000; ++address) machine.poke(location(address), word(random()));
        store(machine, 01000, {01004, 38, 010000, 20});
        store(machine, 01004, {01010, 0, 0, 5});
        store(machine, 01010, {01014, 0100000 | 3 << 8 | 10, 020000, 31});
        store(machine, 01014, {0, 040000 | 5 << 8 | 12, 030000, 100});
        store(machine, reserved::display_list, {01000});
        engine.run(machine, outputs, machine.now + 2 * frame_time);
    }

    Machine machine = fresh_machine();
    Outputs outputs;
};

TEST_F(DrawnScreen, EveryPixelComesFromTheBitThatIsNamedForIt) {
    int wrong = 0;
    for (int y = 0; y < 312; ++y) {
        for (int x = y % 5; x < screen_width; x += 5) {
            const PixelSource source = pixel_at(machine, x, y).value();
            const bool set = source.word && bit<0>(word(machine.peek(*source.word) << source.bit));
            if (outputs.picture.black(x, y) != (set != source.band.mode.inverse)) ++wrong;
        }
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_FALSE(pixel_at(machine, 0, 312));
    EXPECT_FALSE(pixel_at(machine, screen_width, 0));
}

TEST_F(DrawnScreen, AWordIsFoundWhereItShows) {
    EXPECT_EQ(area_showing(machine, location(010000 + 39)), (ScreenArea{16, 1, 16, 1}));
    EXPECT_EQ(area_showing(machine, location(020000 + 12)), (ScreenArea{160, 52, 32, 2}));
    EXPECT_FALSE(area_showing(machine, location(020000 + 310)));
    EXPECT_FALSE(area_showing(machine, location(010000, 1)));
    expect_phrases(describe_display(machine),
                   {"Block 1010: rows 50 to 111", "10 words a line after a margin of 3, half resolution"});
}

TEST_F(DrawnScreen, TheBeamIsOnTheRowThatIsDrawnNext) {
    Engine engine(EngineKind::reference);
    for (int line = 0; line < lines_per_frame; ++line) {
        const Beam before = beam_of(machine);
        outputs.picture.rows.fill({1});
        engine.run(machine, outputs, machine.now + line_time);
        const auto* const drawn =
            std::ranges::find_if(outputs.picture.rows, [](auto& row) { return row != Picture::Row{1}; });
        ASSERT_EQ(drawn - outputs.picture.rows.begin(), before.y() < 0 ? screen_height : before.y()) << line;
        ASSERT_EQ(beam_of(machine).time_since(before.line, before.cycle), line_time) << line;
    }
}

TEST(DisplayList, ALoopEndsAtTheFootOfTheScreenAndNoLinesMeansAllOfIt) {
    Machine machine = fresh_machine();
    store(machine, reserved::display_list, {01000});
    store(machine, 01000, {01000, 2, 02000, 1});
    EXPECT_EQ(display_list(machine).size(), screen_height / 2);
    store(machine, 01003, {0});
    EXPECT_EQ(display_list(machine).at(0).height, screen_height);
}

TEST(DisplayList, TheBitmapIsInTheWordTasksBank) {
    Machine machine = fresh_machine();
    store(machine, reserved::display_list, {01000});
    store(machine, 01000, {0, 2, 02000, 1});
    machine.memory_registers.banks[number_of(Task::display_word)] = 2 << 2;
    EXPECT_EQ(pixel_at(machine, 17, 1).value().word, location(02003, 2));
}

TEST(ControlBlocks, ADiskChainIsReadOnceRoundEvenIfItLoops) {
    Machine machine = fresh_machine();
    store(machine, 0521, {01000});
    store(machine, 01000, {01020, 037406, 044130, 0, 0, 03000, 0, 0, 0, 3 << 12 | 202 << 3 | 4});
    store(machine, 01020, {01000, 0, 7});
    const Description description = describe_disk(machine);
    EXPECT_EQ(description.size(), 3);
    expect_phrases(description, {"check failed at sector 3, checksum error", "check header, check label, write data",
                                 "drive 0, cylinder 202, head 1, sector 3", "7, which lacks the seal"});
}

TEST(ControlBlocks, EthernetsStatusIsActiveLow) {
    Machine machine = fresh_machine();
    store(machine, 0600, {0367, 0, 0, 7, 0, 0, 2, 01000});
    store(machine, 01000, {043 << 8 | 042, 0123});
    expect_phrases(describe_ethernet(machine), {"input done, bad CRC\n", "attempts 3", "42 > 43  Type 123"});
}

TEST(Microword, EachFieldIsNamedAsInTheTaskThatRunsIt) {
    const auto meanings = [](std::string_view text, Task task) {
        std::string all;
        const Microinstruction word = mu::assemble_instruction(text, mu::Names()).word.value();
        for (const MicroField& field : describe_fields(word, task, roms::built_in_firmware().constants))
            all += field.meaning + '|';
        return all;
    };
    EXPECT_EQ(meanings("L_ T_ MD+1, BUS=0", Task::emulator), "|BUS+1|_MD||BUS=0|ALU|ALU||");
    EXPECT_EQ(meanings("XMAR_ T", Task::emulator), "|T|_R|MAR_|XMAR_||||");
    EXPECT_EQ(meanings("T_ 377, TASK", Task::emulator), "=377|BUS||TASK|constant|BUS|||");
    EXPECT_EQ(meanings("KDATA_ KSTAT, RWC", Task::disk_word), "|BUS|_KSTAT|KDATA_|RWC||||");
    EXPECT_EQ(meanings("KDATA_ KSTAT, RWC", Task::ethernet), "|BUS|||EOSFCT||||");
}

TEST(Microword, OnlyThePartsWhoseOutputGoesSomewhereAreInUse) {
    const auto parts = [](std::string_view text, Task task) {
        const Wiring uses(mu::assemble_instruction(text, mu::Names()).word.value(), task,
                          roms::built_in_firmware().constants, 0133000);  // ADD 1,2
        std::string all = uses.reads_r || uses.loads_r ? "R" + std::to_string(uses.named_register.value()) : "";
        const std::initializer_list<std::pair<bool, const char*>> flags{
            {uses.bus, " bus"},         {uses.alu, " alu"},       {uses.alu_takes_t, " t"},
            {uses.shifter, " shifter"}, {uses.stores, " stores"}, {uses.constant.has_value(), " constant"}};
        for (const auto& [set, name] : flags) all += set ? name : "";
        return all + '|' + std::string(uses.device_read) + '|' + std::string(uses.device_write) + '|' +
               std::string(uses.test);
    };
    EXPECT_EQ(parts("NOP", Task::emulator), "|||");
    EXPECT_EQ(parts("T_ ACSOURCE", Task::emulator), "R2 bus|||ACSOURCE");
    EXPECT_EQ(parts("L_ ACDEST+T", Task::emulator), "R1 bus alu t|||");
    EXPECT_EQ(parts("DNS_ L", Task::emulator), "R1 shifter|||");
    EXPECT_EQ(parts("XMAR_ T", Task::emulator), " alu t|||");
    EXPECT_EQ(parts("MD_ 377", Task::emulator), " bus stores constant|||");
    EXPECT_EQ(parts("DDR_ MD", Task::display_word), " bus||DDR_|");
    EXPECT_EQ(parts("KDATA_ KSTAT, RWC", Task::disk_word), " bus|_KSTAT|KDATA_|RWC");
}

TEST(Packets, APupIsNamedByItsSocketAndItsChecksumIsTested) {
    ethernet::Packet packet =
        pup::encode({.type = 0200, .destination = {0, Host{0}, 2}, .source = {1, Host{042}, 077}, .data = "a\nb"});
    EXPECT_EQ(summarise_packet(packet), "42 > 0  Pup routes request");
    expect_phrases(describe_packet(packet), {"everyone", "1#42#77", "3 bytes: \"a.b\""});
    packet[4] ^= 1;
    EXPECT_THAT(summarise_packet(packet), HasSubstr("damaged"));
}

ethernet::Packet trek_packet() {
    ethernet::Packet packet{0347 << 8 | 042, 0x1000, 0x6215, 9, 5 << 8 | 2};
    packet.resize(4 + 29);
    std::ranges::copy(std::array<Word, 6>{20, 0xA000, 0, 0x8000 | 17, 0xC000, 0}, packet.begin() + 4 + 16);
    packet.insert(packet.end(),
                  {0x64, 7, 2 << 8 | 'h', 'i' << 8, 0, 0xA170, 11, 0, 0, 3, 900, 0, 'A' << 8, 0, 0, 0, 0});
    return packet;
}

TEST(Packets, TreksRecordsAreReadOnBothSidesOfTheEndWord) {
    const Description description = describe_packet(trek_packet());
    expect_phrases(description, {"Trek, system 9", "Klingon ship, cloaked", "10.00, -1.50", "\"hi\"", "\"A\"", "900"});
    EXPECT_EQ(description.back().title, "Player");
}

ethernet::Packet dregs_tick() {
    ethernet::Packet packet{0377 << 8 | 042, 042122};
    for (const int unit : {1, 1, 0777, 042 << 16 | 5, 0, 0, 0, 0, 3, 0, 2, 0, 20, 2 << 16 | 8, 1 << 28 | 0x9200 | 'w',
                           2 << 28 | 2 << 16, -4, 9})
        packet.insert(packet.end(), {word(unit >> 16), word(unit)});
    return packet;
}

TEST(Packets, ADregsTickGivesEachQuantumsEvents) {
    ethernet::Packet packet = dregs_tick();
    EXPECT_EQ(summarise_packet(packet), "42 > 377  DREGS tick, quantum 0");
    expect_phrases(describe_packet(packet), {"5, of host 42", "Quantum 65535: no events\nQuantum 0\n",
                                             "site 2  W down, \"w\"", "site 2  mouse at -4, 9"});
    packet.pop_back();
    EXPECT_THAT(summarise_packet(packet), HasSubstr("cut short"));
}

TEST(Packets, WhatIsCutShortOrScrambledIsStillDescribedInPlainText) {
    std::mt19937 random(1979);
    const std::array samples{trek_packet(), dregs_tick(), pup::encode({.type = 1, .data = "echo"})};
    for (int trial = 0; trial < 3000; ++trial) {
        ethernet::Packet packet = samples[trial % samples.size()];
        packet[random() % packet.size()] = word(random() >> random() % 32);
        packet.resize(random() % (packet.size() + 9));
        const std::string text = to_text(describe_packet(packet)) + summarise_packet(packet);
        ASSERT_TRUE(std::ranges::all_of(text, [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); }));
    }
}

}  // namespace
}  // namespace alto::debugger
