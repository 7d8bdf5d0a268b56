#include "tests/roms/running/rig.hpp"

#include "emulator/engine/reference.hpp"
#include "roms/built_in.hpp"
#include "roms/prom_dumps.hpp"

namespace alto::test {

const Firmware& firmware_of(Rom rom) {
    if (rom == Rom::ours) return roms::built_in_firmware();
    static const Firmware dumps = roms::read_prom_dumps(corpus() / "proms/contralto", roms::PromSet::alto2);
    return dumps;
}

std::vector<Word> Dice::words(std::size_t count) {
    std::vector<Word> values(count);
    for (Word& value : values) value = any();
    return values;
}

Rig::Rig(Rom rom) : machine(Model::alto2, firmware_of(rom), rig_host) {
    for (unsigned width = 1; width <= 16; ++width) poke(0457 + width, {word((1U << width) - 1)});
    poke(idle_loop, {idle_loop});
    r(reg::pc) = idle_loop;
    r(reg::requests) = interrupts_off;
    enter(next_instruction);
}

std::vector<Word> Rig::peek(unsigned address, std::size_t count) const {
    std::vector<Word> values(count);
    for (Word& value : values) value = peek(address++);
    return values;
}

void Rig::poke(unsigned address, const std::vector<Word>& values) {
    for (const Word value : values) machine.poke(location(word(address++)), value);
}

void Rig::run(Cycles span) {
    run_reference(machine, outputs, machine.now + span);
    for (int spare = 0; machine.cpu.task != Task::emulator; ++spare) {
        ASSERT_LT(spare, frame_time.count()) << "the emulator never runs";
        run_reference(machine, outputs, machine.now + Cycles{1});
    }
}

bool Rig::run_until(const std::function<bool()>& done, Cycles limit) {
    for (const Cycle end = machine.now + limit; !done(); run(Cycles{100})) {
        if (machine.now >= end) return false;
    }
    return true;
}

Cycles Rig::run_alone(const std::function<void()>& between) {
    Processor& cpu = machine.cpu;
    const Cycle start = machine.now;
    while (cpu.context(Task::emulator).bank == Bank::rom0 && machine.now < start + frame_time) {
        const bool may_switch = cpu.successor.has_value();
        const MicroAddress before = cpu.context(Task::emulator).mpc;
        run_reference(machine, outputs, machine.now + Cycles{1});
        if (cpu.successor) cpu.successor = Task::emulator;
        if (!may_switch || cpu.context(Task::emulator).mpc == before) continue;
        cpu.t = word(cycle_number(machine.now) * 31421);
        cpu.l = cpu.r[025] = swap_bytes(cpu.t);
        cpu.lc = bit<7>(cpu.t);
        between();
    }
    return machine.now - start;
}

void Rig::show_whole_screen(Dice& dice) {
    constexpr Word block = screen - 4;
    poke(screen, dice.words(words_per_line * screen_height));
    poke(block, {0, words_per_line, screen, screen_height / 2});
    poke(0420, {block});
}

bool Rig::whole_screen_is_intact() const {
    constexpr Word shown_of_last_word = 0177774;
    for (int y = 0; y < screen_height; ++y) {
        for (int column = 0; column < words_per_line; ++column) {
            const Word wrong = outputs.picture.rows.at(y).at(column) ^ peek(screen + y * words_per_line + column);
            if ((column + 1 < words_per_line ? wrong : wrong & shown_of_last_word) != 0) return false;
        }
    }
    return true;
}

}  // namespace alto::test
