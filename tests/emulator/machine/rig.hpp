#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "emulator/engine/engine.hpp"
#include "roms/built_in.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::test {

constexpr Cycle cycle(std::int64_t number) { return Cycle{Cycles{number}}; }

// The one place where these tests call an engine. It goes on through host calls.
inline void run_engine(Engine& engine, Machine& machine, Outputs& outputs, Cycle until) {
    while (machine.now < until) engine.run(machine, outputs, until);
}

// Test microcode runs once, so it must be translated at first sight.
inline Engine eager_engine() { return Engine(EngineKind::fast, 1); }

// Mu statements, which may share a line, from address 0 on. They fall into a loop labelled End.
inline mu::Program assemble_statements(std::string_view statements) {
    std::string text;
    for (const std::string_view statement : split(statements, ';')) {
        if (!trim(statement).empty()) text += fmt::format("{};\n", statement);
    }
    mu::Assembly assembly = mu::assemble({{"test.mu", text + "End: NOP, :End;\n"}});
    if (!assembly.ok()) throw Error("{}", to_text(assembly.diagnostics));
    return std::move(assembly.program);
}

// A machine whose ROM is whatever the test gives it. Microcode with no TASK keeps the processor, so a test can act as
// any task at any moment.
struct MicrocodeRig {
    explicit MicrocodeRig(Model model = Model::alto2)
        : machine(model, {.constants = roms::built_in_firmware().constants}, Host{042}) {}

    void run_to(Cycle until) { run_engine(engine, machine, *outputs, until); }
    void run_for(std::int64_t cycles) { run_to(machine.now + Cycles{cycles}); }

    // Returns the address of End.
    MicroAddress load(std::string_view statements, Task task = Task::emulator, Bank bank = Bank::rom0) {
        const mu::Program program = assemble_statements(statements);
        machine.control_store.load(bank, program.bank());
        cpu.task = task;
        cpu.context(task) = {.bank = bank};
        return program.address_of("End").value();
    }

    // Runs the statements to their end, and returns how many cycles they took. A twin finds that number a cycle at a
    // time on the reference engine, so every use also shows that the engines agree.
    std::int64_t execute(std::string_view statements, Task task = Task::emulator) {
        const MicroAddress end = load(statements, task);
        const Cycle start = machine.now;
        Machine twin = machine;
        Engine reference(EngineKind::reference);
        const auto twin_outputs = std::make_unique<Outputs>();
        while (twin.cpu.context(task).mpc != end && twin.now < start + Cycles{10'000}) {
            run_engine(reference, twin, *twin_outputs, twin.now + Cycles{1});
        }
        run_to(twin.now);
        EXPECT_TRUE(machine == twin) << statements;
        return (machine.now - start).count();
    }

    // What one instruction ORs into the next one's NEXT.
    unsigned branch(std::string_view instruction, Task task = Task::emulator) {
        execute(instruction, task);
        return cpu.context(task).modifier;
    }

    Word read(std::string_view source, Task task = Task::emulator) {
        execute(fmt::format("L_ {}", source), task);
        return cpu.l;
    }

    void write(std::string_view destination, Word value, Task task) {
        cpu.r[030] = value;
        execute(fmt::format("{}_ R30", destination), task);
    }

    // Lets the devices run, and no task but an idle emulator.
    void wait_until(std::int64_t moment) {
        machine.control_store.write(Bank::rom0, 0, {});
        cpu.task = Task::emulator;
        cpu.context(Task::emulator) = {};
        run_to(cycle(moment));
    }
    void wait(std::int64_t cycles) { wait_until(now() + cycles); }

    std::int64_t now() const { return cycle_number(machine.now); }
    bool awake(Task task) const { return machine.wakeups(machine.now).has(task); }
    Word peek(Word address, unsigned bank = 0) const { return machine.peek(location(address, bank)); }
    void poke(Word address, Word value, unsigned bank = 0) { machine.poke(location(address, bank), value); }

    Engine engine = eager_engine();
    Machine machine;
    Processor& cpu = machine.cpu;
    std::unique_ptr<Outputs> outputs = std::make_unique<Outputs>();
};

// Our ROM, running a Nova program that only waits, for tests of what programs see.
struct IdleAltoRig : MicrocodeRig {
    explicit IdleAltoRig(std::optional<media::Pack> pack = std::nullopt) {
        machine.control_store.load(Bank::rom0, roms::built_in_firmware().rom0);
        run_for(1000);  // The boot code leaves the emulator jumping to itself at address 1.
        wait_for_status(2);
        machine.disk.drives().change_pack(0, std::move(pack));
    }

    Word wait_for_status(Word address) {
        for (int sectors = 0; sectors < 100 && peek(address) == 0; ++sectors) run_for(10'000);
        return peek(address);
    }

    void store(Word address, std::initializer_list<Word> words) {
        for (const Word value : words) poke(address++, value);
    }
};

}  // namespace alto::test
