#include "tests/games/runtime/rig.hpp"

#include <fmt/format.h>

#include "emulator/lab/runner.hpp"
#include "roms/built_in.hpp"
#include "roms/prom_dumps.hpp"
#include "tests/helpers/corpus.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::runtime {
namespace {

constexpr std::string_view prelude = R"(
#include <alto/clock.h>
#include <alto/display.h>
#include <alto/ethernet.h>
#include <alto/fixed.h>
#include <alto/input.h>
#include <alto/interrupts.h>
#include <alto/microcode.h>
#include <alto/random.h>
#include <alto/text.h>
#include <internal/machine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define mark() __start_io(020000)
#line 1
)";

constexpr std::string_view puppet_main = R"(
extern unsigned strings[];
volatile int wanted, given[10];
volatile long answer;
int main(void) {
    for (;;) {
        mark();
        answer = ((long (*)(int, int, int, int, int, int, int, int, int, int))strings[wanted])(
            given[0], given[1], given[2], given[3], given[4], given[5], given[6], given[7], given[8], given[9]);
    }
})";

toolchain::Program build_puppet(const std::vector<std::string>& names, std::string_view source) {
    const std::string table = fmt::format(".data strings\n.word {}\n", fmt::join(names, ", "));
    return build(fmt::format("{}\n{}", source, puppet_main), {toolchain::assemble(table, "strings.asm")});
}

Machine booting(const toolchain::Program& program, const Firmware& firmware, Host host) {
    Machine machine(Model::alto2, firmware, host);
    machine.disk.drives().change_pack(0, toolchain::bootable_pack(toolchain::boot_file(program), "test.boot"));
    return machine;
}

lab::Lab lab_of(const toolchain::Program& program, int count, const Firmware& firmware) {
    std::vector<lab::Seat> seats;
    seats.reserve(count);
    for (int number = 0; number < count; ++number) {
        const auto host = static_cast<Host>(static_cast<int>(first_host) + number);
        seats.emplace_back(booting(program, firmware, host), lab::Boot{}, Cycle{} + number * lab::boot_stagger, never);
    }
    return {std::move(seats), ethernet::Cable(count, {})};
}

}  // namespace

void OnBothRoms::SetUp() {
    if (GetParam()) {
        SKIP_WITHOUT_CORPUS();
    }
}

const Firmware& OnBothRoms::firmware() {
    if (!GetParam()) return our_rom();
    static const Firmware dumps = roms::read_prom_dumps(test::corpus() / "proms/contralto", roms::PromSet::alto2);
    return dumps;
}

const Firmware& our_rom() { return roms::built_in_firmware(); }

toolchain::Program build(std::string_view source, std::vector<toolchain::Object> others) {
    others.push_back(toolchain::compile_c(fmt::format("{}{}", prelude, source), "test.c"));
    return toolchain::link_with_runtime(others);
}

Word label_in(const toolchain::Program& program, std::string_view name) {
    const auto* found = program.debug.label(name);
    if (found == nullptr) throw Error("the program has no '{}'", name);
    return word(found->address);
}

int signed_word(const Machine& machine, int address) {
    return static_cast<std::int16_t>(machine.peek(location(word(address))));
}

Rig::Rig(toolchain::Program built, const Firmware& firmware, Host host)
    : program(std::move(built)), machine(booting(program, firmware, host)) {}

void Rig::run_for(Cycles time) {
    outputs.host_call.reset();
    engine_.run(machine, outputs, machine.now + time);
}

void Rig::run_to_mark() {
    run_for(std::chrono::seconds{30});
    if (!outputs.host_call) throw Error("the program made no mark; PC is {:#o}", machine.cpu.r[6]);
}

int Rig::finish() {
    for (int frames = 0; peek(toolchain::memory_map::finished) == 0; ++frames) {
        if (frames == 900) throw Error("main did not return; PC is {:#o}", machine.cpu.r[6]);
        run_for(frame_time);
    }
    return signed_word(machine, toolchain::memory_map::exit_status);
}

std::vector<Word> Rig::words(int address, int count) const {
    std::vector<Word> values(count);
    for (Word& value : values) value = peek(address++);
    return values;
}

std::string Rig::text(int address) const {
    std::string characters;
    while (peek(address) != 0) characters += static_cast<char>(peek(address++));
    return characters;
}

const Picture& Rig::picture() {
    run_for(2 * frame_time);
    return outputs.picture;
}

Puppet::Puppet(std::vector<std::string> names, const Firmware& firmware, std::string_view source)
    : Rig(build_puppet(names, source), firmware), names_(std::move(names)) {
    run_to_mark();
}

std::int32_t Puppet::call_long(std::string_view name, const std::vector<int>& arguments) {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) throw Error("the puppet was not given '{}'", name);
    poke(address_of("wanted"), static_cast<int>(found - names_.begin()));
    int address = address_of("given");
    for (const int argument : arguments) poke(address++, argument);
    run_to_mark();
    const int answer = address_of("answer");
    return static_cast<std::int32_t>(std::uint32_t{peek(answer)} << 16 | peek(answer + 1));
}

int Puppet::place(const std::vector<Word>& data) {
    const int start = unused_;
    for (const Word value : data) poke(unused_++, value);
    unused_ += unused_ % 2;
    return start;
}

int Puppet::place(std::string_view text) {
    std::vector<Word> data(text.begin(), text.end());
    data.push_back(0);
    return place(data);
}

Crowd::Crowd(toolchain::Program program, int count, const Firmware& firmware)
    : program_(std::move(program)),
      lab_(lab_of(program_, count, firmware)),
      runner_(lab::make_runner(EngineKind::fast, 1)) {}

void Crowd::run_for(Cycles time) {
    lab::Outside nowhere;
    lab_.run_until(lab_.now() + time, *runner_, nowhere);
}

int Crowd::variable(int machine, std::string_view name, int offset) const {
    return signed_word(lab_.seats().at(machine).machine(), label_in(program_, name) + offset);
}

}  // namespace alto::runtime
