#include "tests/roms/running/trials.hpp"

namespace alto::test {
namespace {

// Often a value at the edge of some range.
Word operand(Dice& dice) {
    return dice.one_of({dice.any(), dice.any(), dice.any(), dice.below(020), word(-dice.below(020)),
                        word(1U << dice.below(16)), dice.one_of({0, 077777, 0100000, 0177777})});
}

void scramble_processor(Rig& rig, Dice& dice) {
    Processor& cpu = rig.machine.cpu;
    for (Word& value : cpu.r) value = operand(dice);
    for (Word& value : cpu.s[0]) value = dice.any();
    cpu.t = dice.any();
    cpu.l = cpu.m = dice.any();
    cpu.ir = dice.any();
    cpu.carry = dice.below(2) != 0;
    rig.r(reg::pc) = trial_program;
    rig.r(reg::requests) = dice.one_of({0, interrupts_off, word(interrupts_off | dice.any())});
    rig.machine.memory_registers.banks[0] = static_cast<std::uint8_t>(dice.below(4));
}

Word augmented_opcode(Dice& dice) {
    return dice.one_of({dice.between(061000, 061026), dice.between(061000, 061026), dice.between(061000, 061377),
                        dice.between(060000, 060377), dice.between(064400, 065377), dice.between(060000, 077777)});
}

Form random_form(Dice& dice, Word base) {
    const Word x = dice.one_of({dice.below(020), dice.below(200), word(16 * dice.below(4))});
    return {base, dice.between(22, 40), x, dice.one_of({0, dice.below(8), dice.below(150)})};
}

}  // namespace

Rig trial_rig() {
    Rig rig(Rom::ours);
    Dice dice(1973);
    for (unsigned bank = 0; bank < 4; ++bank) {
        for (Word address = 0; address < io_page; ++address) {
            if (bank == 0 && address >= 0457 && address <= 0477) continue;
            const bool bitmap = address >= trial_bitmaps && address < trial_bitmaps + 040000;
            rig.machine.poke(location(address, bank), bitmap ? dice.any() : dice.between(halt, 077377));
        }
    }
    for (MicroAddress address = 0; address < bank_words; ++address) {
        const std::uint32_t high = dice.any();
        rig.machine.control_store.write(Bank::ram0, address, {high << 16 | dice.any()});
    }
    return rig;
}

void prepare_bitblt(Rig& rig, Dice& dice, const BitbltTable& table) {
    const Form& to = table.target;
    const Form& from = table.source;
    rig.poke(trial_table, {table.function, dice.any(), to.base, to.raster, to.x, to.y, table.width, table.height,
                           from.base, from.raster, from.x, from.y, dice.any(), dice.any(), dice.any(), dice.any()});
    rig.r(reg::ac1) = 0;
    rig.r(reg::ac2) = trial_table;
}

void prepare_convert(Rig& rig, Word raster, Word right_bits, Word blanks, const std::vector<Word>& lines, Word width) {
    constexpr Word pointer = trial_table + 2;
    rig.poke(trial_table, {raster, right_bits, word(lines.size() + 1)});
    rig.poke(pointer + 1, lines);
    rig.poke(pointer + 1 + word(lines.size()), {width, word(blanks << 8 | lines.size())});
    rig.r(reg::ac0) = trial_bitmaps;
    rig.r(reg::ac2) = trial_table;
    rig.r(reg::ac3) = pointer;
}

void random_program(Rig& rig, Dice& dice) {
    scramble_processor(rig, dice);
    rig.machine.cpu.skip = dice.below(4) == 0;
    for (unsigned address = 0; address < 4; ++address) rig.poke(address, {dice.one_of({1, all_ones})});
    for (unsigned offset = 0; offset < 8; ++offset) {
        const Word arithmetic = dice.any() | 0100000;
        const Word count_to_zero = dice.one_of({010000, 014000}) + dice.below(4);
        rig.poke(trial_program + offset, {dice.one_of({arithmetic, arithmetic, arithmetic, dice.below(060000),
                                                       dice.below(060000), count_to_zero, augmented_opcode(dice)})});
    }
}

void random_augmented_instruction(Rig& rig, Dice& dice) {
    scramble_processor(rig, dice);
    rig.poke(trial_program, {dice.one_of({augmented_opcode(dice), augmented_opcode(dice), 061020, 061021})});
}

void random_interrupt(Rig& rig, Dice& dice) {
    random_program(rig, dice);
    const auto channels = [&] { return word(dice.one_of({0, operand(dice), operand(dice)}) & 077777); };
    rig.r(reg::requests) = dice.one_of({0, interrupts_off}) | channels();
    rig.poke(0452, {channels(), channels()});
    rig.poke(trial_program + dice.below(2), {dice.one_of({061000, 061001, 061002, 061013})});
    for (unsigned vector = 0500; vector <= 0517; ++vector) {
        if (dice.below(2) == 0) rig.poke(vector, {word(trial_program + dice.below(8))});
    }
}

void random_block_move(Rig& rig, Dice& dice) {
    scramble_processor(rig, dice);
    rig.r(reg::ac0) = trial_bitmaps + dice.below(100);
    rig.r(reg::ac1) = trial_bitmaps + dice.between(60, 160);
    rig.r(reg::ac3) = word(-dice.one_of({0, 1, dice.below(60), dice.below(60)}));
    rig.poke(trial_program, {dice.one_of({opcode_blt, opcode_blks})});
}

void random_convert(Rig& rig, Dice& dice) {
    scramble_processor(rig, dice);
    std::vector<Word> lines = dice.words(dice.one_of({0, dice.below(16), dice.below(16), dice.below(0200)}));
    for (Word& line : lines) line &= dice.one_of({all_ones, 0177000, 0});
    const Word right_bits = dice.any();
    const Word raster = dice.one_of({38, dice.between(2, 40), dice.between(2, 0377)});
    const Word blanks = dice.one_of({0, dice.below(20), dice.below(0400)});
    prepare_convert(rig, raster, right_bits, blanks, lines, dice.any());
    if (dice.below(10) == 0) rig.poke(0460 + (right_bits & 017), {0});
    const Word displacement = dice.below(0400);
    rig.r(reg::ac2) = word(trial_table - static_cast<std::int8_t>(displacement));
    rig.poke(trial_program, {word(opcode_convert + displacement)});
}

void random_bitblt(Rig& rig, Dice& dice) {
    scramble_processor(rig, dice);
    BitbltTable table{.function = dice.below(0100), .target = random_form(dice, trial_bitmaps + dice.below(8))};
    table.width = dice.one_of({dice.below(20), dice.below(150), dice.below(150), word(16 * dice.below(4))});
    if (dice.below(30) == 0) table.width = dice.one_of({all_ones, word(0100000 | dice.any())});
    table.height = dice.below(8);
    table.source = random_form(dice, trial_bitmaps + 020000);
    if (dice.below(2) == 0) {
        table.source.base = table.target.base;
        table.source.raster = table.target.raster;
        table.source.y = dice.one_of({table.target.y, word(table.target.y + dice.below(3)), table.source.y});
    }
    if (dice.below(4) == 0) table.source.x = word(table.target.x % 16 + 16 * dice.below(4));
    prepare_bitblt(rig, dice, table);
    if (dice.below(4) == 0) rig.r(reg::ac1) = dice.below(table.height + 1);
    rig.poke(trial_program, {opcode_bitblt});
}

void random_call_from_ram(Rig& rig, Dice& dice) {
    const MicroAddress entry = dice.one_of({022, 037, 0105, 0106, 0120, 0121, 0124, dice.between(0160, 0177)});
    Processor& cpu = rig.machine.cpu;
    (entry == 0124                    ? random_bitblt
     : entry == 0105 || entry == 0106 ? random_block_move
                                      : scramble_processor)(rig, dice);
    if (entry == 0105 || entry == 0106) cpu.ir = word((cpu.ir & ~7) | (entry & 7));  // Xerox's look at this.
    if (entry == 022) cpu.l = cpu.m = dice.below(020);
    if (entry >= 0160) {
        cpu.l = cpu.m = cpu.t;
        rig.r(reg::link) = 1;
    }
    if (entry != 037) {
        rig.r(reg::pc) = entry == 022 || entry >= 0160 ? dice.any() : dice.between(0177001, 0177776);
        if (dice.below(3) == 0) rig.r(reg::requests) = dice.between(1, 077777);
    }
    rig.enter(entry);
}

}  // namespace alto::test
