#include "tests/toolchain/running/guest.hpp"

#include "emulator/engine/reference.hpp"
#include "emulator/hosted/site.hpp"
#include "toolchain/host/host.hpp"

namespace alto::toolchain {

Guest::Guest(Program built, const Firmware& firmware)
    : program(std::move(built)), machine(Model::alto2, firmware, Host{042}) {
    machine.disk.drives().change_pack(0, bootable_pack(boot_file(program), "test.boot"));
}

void Guest::run_for(Cycles time) {
    outputs.host_call.reset();
    run_reference(machine, outputs, machine.now + time);
}

int Guest::finish(Seconds limit) {
    while (peek(memory_map::finished) == 0) {
        if (machine.now.time_since_epoch() > limit) throw Error("main did not return; PC is {:#o}", machine.cpu.r[6]);
        run_for(Cycles{20'000});
    }
    return static_cast<std::int16_t>(peek(memory_map::exit_status));
}

void Guest::run_to_mark() {
    run_for(std::chrono::seconds{60});
    if (!outputs.host_call) throw Error("the program made no mark");
}

Word Guest::address_of(std::string_view label) const {
    const debug::Label* found = program.debug.label(label);
    if (found == nullptr) throw Error("the program has no '{}'", label);
    return word(found->address);
}

std::vector<Word> Guest::words(std::string_view label, int count) const {
    std::vector<Word> values(count);
    for (int index = 0; index < count; ++index) values[index] = peek(address_of(label) + index);
    return values;
}

std::vector<Word> words_from_host(const Object& program, std::string_view label, int count) {
    const host::Build built = host::build({&program, 1});
    const hosted::Module module(built.shared_object);
    hosted::Site site(module, Host{042});
    while (site.peek(memory_map::finished) == 0) {
        if (site.now().time_since_epoch() > Seconds{60}) throw Error("main did not return on the host");
        site.run_until(site.now() + Cycles{20'000});
    }
    std::vector<Word> values(count);
    for (int index = 0; index < count; ++index)
        values[index] = site.peek(built.program.debug.label(label)->address + index);
    return values;
}

}  // namespace alto::toolchain
