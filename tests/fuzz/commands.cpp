#include "emulator/debugger/debugger.hpp"
#include "roms/built_in.hpp"
#include "support/text.hpp"
#include "tests/fuzz/targets.hpp"
#include "toolchain/build.hpp"

namespace alto::fuzz {
namespace {

constexpr std::string_view debugged_source = R"(
struct P { int x, y[2]; long l; struct P* next; } table[2] = {{1, {2, 3}, 4, table + 1}};
enum { A, B } mood; const char* text = "text"; unsigned count;
int fib(int n) { int less = n - 1;
    return n < 2 ? n : fib(less) + fib(n - 2); }
int main(void) {
    for (struct P* p = table;; ++count)
        p->x = fib(3);
})";

// Booted, and running that program.
lab::Seat debugged_seat() {
    const std::vector objects{toolchain::compile_c(debugged_source, "p.c")};
    const toolchain::Program program = toolchain::link_with_runtime(objects);
    Machine machine(Model::alto2, roms::built_in_firmware(), Host{042});
    machine.disk.drives().change_pack(0, toolchain::bootable_pack(boot_file(program), "p", encode(program.debug)));
    lab::Lab lab({{std::move(machine), {}, Cycle{}, never}}, {1, {}});
    lab::Outside nowhere;
    const Location count = location(word(program.debug.label("count")->address));
    const auto runner = lab::make_runner(EngineKind::reference);
    while (lab.seats().front().machine().peek(count) != 1) lab.run_until(lab.now() + Cycles{500}, *runner, nowhere);
    return lab.seats().front();
}

// The fuzzer must not choose files of the host's to read or write.
bool names_a_file(std::string_view line) {
    const std::string lowered = lower_case(trim(line));
    const std::string command = lowered.substr(0, lowered.find(' '));
    return std::ranges::any_of(std::array{"source", "load", "symbols"},
                               [&](const char* name) { return command.find(name) != std::string::npos; }) ||
           lowered.find("trace") != std::string::npos;
}

void run_commands(std::string_view input) {
    static const lab::Seat seat = debugged_seat();
    lab::Session session({{seat}, {{}}, {1, {}}}, std::nullopt,
                         {.engine = static_cast<EngineKind>(input.size() % 2),
                          .threads = 1,
                          .discard_writes = true,
                          .duration = Cycles{3000}});
    debugger::Debugger debugger(session);
    debugger.stop();
    const std::string text = plain_text(input.substr(0, 600), "commands");
    for (const std::string_view line : split(text, '\n')) {
        debugger.completions(line);
        if (!names_a_file(line)) debugger.execute(line);
        while (debugger.state() != debugger::Debugger::State::stopped) debugger.advance_towards(never);
    }
}

Seeds commands_seeds() {
    return {"run 500\nback 10\nstep 3 micro\ns task\ns 2 nova\nback over\ns out\ngoto start\ngoto present\nstatus",
            "s line\ns next\nback line\nbt\nframe 1\nlocals\nglobals\nlist main\nl p.c:5\nnova fib 4",
            "p table[0].next->y[1] + *text\np &table[1].l\nset mood B\nset table[1].l 70000.\nexpect count >= 0x1",
            "p (r1 << 2 | [1:420] / ac0) % -t ? ~l : !carry && cycle != 19.\nset pc 1100\nset r20 1\npoke 1:5000 1 2",
            "break write 377 if value > 1 log\nb read 1100\nb nova fib\nbreakpoints\nc\ndisable 1\nenable all\nreverse",
            "b micro 20 if task == 0\nb task 10\nb register r5\nb packet if packet[1] == length\nc\ndelete 1 2",
            "r\nd\nmicro 20 5\nx 0:420 20\npatch 1000 L_ T+1, TASK, :20;\nmachine 42\nhelp break\nhistory\nquit",
            "run 0.3ms\ntasks\ndisplay\ndisk\nethernet\npixel 3 4\ncable 2\npacket\nprofile 200\nreverse write count"};
}

}  // namespace

std::vector<Target> debugger_targets() { return {{"commands", run_commands, commands_seeds}}; }

}  // namespace alto::fuzz
