#include <fmt/core.h>

#include "tests/roms/running/trials.hpp"

namespace alto::test {
namespace {

// One kind of work. `prepare` gets a rig whose program is `opcode`, and a number that counts the samples.
struct InstructionClass {
    std::string name;
    Word opcode = 0;
    std::function<void(Rig&, Dice&, Word sample)> prepare = [](Rig&, Dice&, Word) {};
};

auto with_registers(const std::vector<std::pair<unsigned, Word>>& values) {
    return [values](Rig& rig, Dice& /*dice*/, Word /*sample*/) {
        for (const auto& [number, value] : values) rig.r(number) = value;
    };
}

auto with_request(unsigned channel, Word active) {
    return [=](Rig& rig, Dice& /*dice*/, Word /*sample*/) {
        rig.r(reg::requests) = word(1U << channel);
        rig.poke(0452, {0, active});
    };
}

auto with_glyph(Word blanks, std::size_t lines, Word line) {
    return [=](Rig& rig, Dice& /*dice*/, Word sample) {
        prepare_convert(rig, 38, sample, blanks, std::vector(lines, line), 1);
    };
}

// A shifted source takes each skew in turn, in both directions.
auto with_rectangle(Word function, Word width, Word height, bool shifted, Word y = 0) {
    return [=](Rig& rig, Dice& dice, Word sample) {
        const Word source_x = word((shifted ? sample % 15 + 1 : 0) + sample % 2 * 32);
        const Word source_y = word(y + sample / 2 % 2 * (y / 2));
        prepare_bitblt(
            rig, dice,
            {function, {trial_bitmaps, 38, 16, y}, width, height, {trial_bitmaps + 8, 38, source_x, source_y}});
    };
}

void with_random_operands(Rig& rig, Dice& dice, Word /*sample*/) {
    rig.r(reg::ac2) = dice.between(1, all_ones);
    rig.r(reg::ac1) = dice.any();
    rig.r(reg::ac0) = dice.below(rig.r(reg::ac2));
}

std::vector<InstructionClass> instruction_classes() {
    const Word two_hundred_words = word(-200);
    std::vector<InstructionClass> classes{
        {"Arithmetic", 0107000},
        {"JMP", 0000100},
        {"JMP, indirect", 0002100},
        {"JSR", 0004100},
        {"JSR, indirect", 0006100},
        {"LDA", 0020100},
        {"LDA, indirect", 0022100},
        {"STA", 0040100},
        {"STA, indirect", 0042100},
        {"ISZ", 0010100},
        {"ISZ, indirect", 0012100},
        {"DSZ, skipping", 0014100, [](Rig& rig, Dice&, Word) { rig.poke(0100, {1}); }},
        {"JSRII", 0064410},
        {"JSRIS", 0065010},
        {"CYCLE 1", 060001},
        {"CYCLE 1 to 15", 060000, [](Rig& rig, Dice&, Word n) { rig.poke(trial_program, {word(060001 + n % 15)}); }},
        {"CYCLE by AC1", 060000, [](Rig& rig, Dice&, Word n) { rig.r(reg::ac1) = n; }},
        {"DIR", 061000},
        {"EIR", 061001},
        {"BRI", 061002},
        {"DIRS", 061013},
        {"DIRS, skipping", 061013, with_registers({{reg::requests, 0}})},
        {"Interrupt, not active", halt, with_request(0, 0)},
        {"Interrupt, channel 0", halt, with_request(0, 077777)},
        {"Interrupt, channel 14", halt, with_request(14, 077777)},
        {"ROM trap", 061100},
        {"Breakpoint", 077400},
        {"RCLK", 061003},
        {"SIO", 061004},
        {"SIT", 061007},
        {"RDRAM", 061011},
        {"WRTRAM", 061012},
        {"VERS", 061014},
        {"DREAD", 061015},
        {"DWRITE", 061016},
        {"DEXCH", 061017},
        {"DIAGNOSE1", 061022},
        {"DIAGNOSE2", 061023},
        {"XMLDA", 061025},
        {"XMSTA", 061026},
        {"MUL", 061020, with_random_operands},
        {"MUL of 0", 061020, with_registers({{reg::ac1, 0}})},
        {"MUL by 0", 061020, with_registers({{reg::ac2, 0}})},
        {"DIV", 061021, with_random_operands},
        {"DIV, overflowing", 061021, with_registers({{reg::ac0, all_ones}})},
        {"BLT, 0 words", opcode_blt, with_registers({{reg::ac3, 0}})},
        {"BLT, 200 words", opcode_blt, with_registers({{reg::ac3, two_hundred_words}})},
        {"BLKS, 0 words", opcode_blks, with_registers({{reg::ac3, 0}})},
        {"BLKS, 200 words", opcode_blks, with_registers({{reg::ac3, two_hundred_words}})},
        {"CONVERT, a space", opcode_convert, with_glyph(0, 0, 0)},
        {"CONVERT, 7 x 9 under 3 blank lines", opcode_convert, with_glyph(3, 9, 0177000)},
        {"CONVERT, 16 x 30", opcode_convert, with_glyph(0, 30, all_ones)},
        {"BITBLT, no lines", opcode_bitblt, with_rectangle(0, 16, 0, false)},
        {"BITBLT, one word", opcode_bitblt, with_rectangle(0, 16, 1, false)},
        {"BITBLT, one word at y = 5", opcode_bitblt, with_rectangle(0, 16, 1, false, 5)},
        {"BITBLT, one word at y = 511", opcode_bitblt, with_rectangle(0, 16, 1, false, 511)},
        {"BITBLT, OR a 7 x 12 character", opcode_bitblt, with_rectangle(1, 7, 12, true, 100)},
    };
    const std::array values{"source", "complement", "stencil", "gray"};
    for (Word type = 0; type < 4; ++type) {
        for (const Word operation : {Word{0}, Word{2}}) {
            const Word function = word(type << 2 | operation);
            const std::string name = fmt::format("BITBLT, {} {}", operation == 0 ? "store" : "XOR", values.at(type));
            classes.push_back({name + ", 16 x 40", opcode_bitblt, with_rectangle(function, 16, 40, false)});
            classes.push_back({name + ", 576 x 4", opcode_bitblt, with_rectangle(function, 576, 4, false)});
            if (type == 3) continue;
            classes.push_back({name + ", 576 x 4, shifted", opcode_bitblt, with_rectangle(function, 576, 4, true)});
        }
    }
    return classes;
}

// From the fetch of the program's first instruction to the arrival of its halt in the control RAM.
double mean_cycles(const Rig& blank, const InstructionClass& work) {
    constexpr Word samples = 16;
    Cycles total{};
    for (Word sample = 0; sample < samples; ++sample) {
        Dice dice(sample);
        Rig rig = blank;
        rig.poke(trial_program, {work.opcode});
        work.prepare(rig, dice, sample);
        total += rig.run_alone();
        EXPECT_EQ(rig.machine.cpu.context(Task::emulator).bank, Bank::ram0) << work.name;
    }
    return static_cast<double>(total.count()) / samples;
}

void expect_no_slower(const std::string& name, double ours, double xerox) {
    fmt::print("| {} | {:.0f} | {:.0f} | {:.2f} |\n", name, ours, xerox, ours / xerox);
    EXPECT_LE(ours, 1.05 * xerox) << name;
}

TEST(RomSpeed, NoInstructionClassIsFivePercentSlowerThanXeroxs) {
    SKIP_WITHOUT_CORPUS();
    Rig ours = trial_rig();
    ours.r(reg::pc) = trial_program;
    ours.r(reg::ac1) = ours.r(reg::ac3) = trial_bitmaps;
    ours.r(reg::ac2) = trial_table;
    ours.poke(0452, {0, 0});
    Rig xerox = ours;
    xerox.use(Rom::xerox);

    const double our_halt = mean_cycles(ours, {"RAM trap", halt});
    const double xerox_halt = mean_cycles(xerox, {"RAM trap", halt});
    expect_no_slower("RAM trap", our_halt, xerox_halt);
    expect_no_slower("JMPRAM", mean_cycles(ours, {"JMPRAM", 061010}), mean_cycles(xerox, {"JMPRAM", 061010}));
    for (const InstructionClass& work : instruction_classes()) {
        expect_no_slower(work.name, mean_cycles(ours, work) - our_halt, mean_cycles(xerox, work) - xerox_halt);
    }
}

// The emulator adds up ones, at 8 cycles each on either ROM, in what the device tasks leave it.
double cycles_per_thousand_additions(Rom rom, bool whole_screen) {
    constexpr Word increment = 0101400;
    Rig rig(rom);
    Dice dice(0);
    if (whole_screen) rig.show_whole_screen(dice);
    rig.poke(trial_program, std::vector<Word>(30000, increment));
    rig.r(reg::pc) = trial_program;
    rig.run(frame_time);
    return 1000.0 * static_cast<double>(frame_time.count()) / rig.r(reg::ac0);
}

TEST(RomSpeed, TheDeviceTasksLeaveProgramsAsMuchTimeAsXeroxsDo) {
    SKIP_WITHOUT_CORPUS();
    for (const bool whole_screen : {false, true}) {
        expect_no_slower(whole_screen ? "1000 additions, whole screen shown" : "1000 additions, screen blank",
                         cycles_per_thousand_additions(Rom::ours, whole_screen),
                         cycles_per_thousand_additions(Rom::xerox, whole_screen));
    }
}

}  // namespace
}  // namespace alto::test
