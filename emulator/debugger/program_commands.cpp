#include "emulator/debugger/commands.hpp"
#include "emulator/debugger/reports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

void print(Workbench& bench, Arguments& arguments) {
    bench.transcript.say("{}", Expression(arguments.rest("an expression"), bench.symbols()).show(bench.scope()));
}

Error outside_the_program(Workbench& bench) {
    return Error("the machine is at {:06o}, outside the program; while it boots, 'break main' and 'continue' go there",
                 bench.nova_pc());
}

std::vector<StackFrame> frames_of(Workbench& bench) {
    std::vector<StackFrame> frames = bench.scope().program().call_stack();
    if (frames.empty()) throw outside_the_program(bench);
    return frames;
}

StackFrame chosen_frame(Workbench& bench) {
    const std::vector<StackFrame> frames = frames_of(bench);
    if (bench.frame() >= frames.size()) throw Error("frame {} is gone; 'stack' lists them", bench.frame());
    return frames[bench.frame()];
}

// In the chosen frame, unless the arguments name a place.
Word code_address(Workbench& bench, Arguments& arguments) {
    if (!arguments.empty()) return word(arguments.nova_ranges().front().first);
    return bench.frame() == 0 ? bench.nova_pc() : chosen_frame(bench).pc;
}

void nova_code(Workbench& bench, Arguments& arguments) {
    const Word first = code_address(bench, arguments);
    const std::int64_t count = arguments.count_or(10, Transcript::most_lines);
    arguments.finish();
    for (std::int64_t offset = 0; offset < count; ++offset) {
        const Word address = word(first + offset);
        bench.transcript.say("{} {}", address == bench.nova_pc() ? '>' : ' ',
                             nova_line(bench.machine(), bench.symbols(), address));
    }
}

// The file's number, and the line.
std::pair<std::size_t, int> line_to_list(Workbench& bench, Arguments& arguments) {
    if (const auto named = arguments.take_source_line()) return *named;
    const bool here = arguments.empty();
    const Word address = code_address(bench, arguments);
    const toolchain::debug::Line* place = bench.scope().program().info().line_at(address);
    if (place != nullptr) return {place->file, place->line};
    throw here ? outside_the_program(bench)
               : Error("the word at {:06o} comes from no line of source; a line is FILE:LINE", address);
}

void list_source(Workbench& bench, Arguments& arguments) {
    constexpr int around = 5;
    const auto [number, line] = line_to_list(bench, arguments);
    arguments.finish();
    const toolchain::debug::SourceFile& file = bench.symbols().program()->files[number];
    const std::vector<std::string_view> lines = split(file.text, '\n');
    if (line > std::ssize(lines)) throw Error("the debug information has no line {} of {}", line, file.name);
    bench.transcript.say("{}", file.name);
    for (int shown = std::max(line - around, 1); shown <= line + around && shown <= std::ssize(lines); ++shown)
        bench.transcript.say("{} {:4}  {}", shown == line ? '>' : ' ', shown, lines[shown - 1]);
}

void show_frame(Workbench& bench, const StackFrame& frame, std::size_t number) {
    bench.transcript.say("{} {:2} {:<24} {:06o}  {}", number == bench.frame() ? '>' : ' ', number, frame.function,
                         frame.pc, source_place(bench.symbols(), frame.pc));
}

void stack(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    const std::vector<StackFrame> frames = frames_of(bench);
    for (std::size_t number = 0; number < frames.size(); ++number) show_frame(bench, frames[number], number);
}

void choose_frame(Workbench& bench, Arguments& arguments) {
    const std::vector<StackFrame> frames = frames_of(bench);
    const std::size_t number = arguments.count(0, std::ssize(frames) - 1);
    arguments.finish();
    bench.choose_frame(number);
    show_frame(bench, frames[number], number);
}

void show_variables(Workbench& bench, const std::vector<Variable>& variables) {
    if (variables.empty()) bench.transcript.say("there are none");
    for (const Variable& variable : variables) bench.transcript.say("{} = {}", variable.name, variable.value);
}

void locals(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    show_variables(bench, chosen_frame(bench).variables);
}

void globals(Workbench& bench, Arguments& arguments) {
    arguments.finish();
    show_variables(bench, bench.scope().program().globals());
}

constexpr std::array on_the_program{
    Command{"print", "p", "EXPRESSION", "Show a value; see 'help expressions'", print, Offers::expressions},
    Command{"nova", "", "[PLACE [N]]", "Disassemble Nova code", nova_code, Offers::nova_code,
            "PLACE is an address, a function or FILE:LINE."},
    Command{"list", "l", "[PLACE]", "Show the program's source", list_source, Offers::nova_code},
    Command{"stack", "bt", "", "Show the call stack", stack},
    Command{"frame", "", "N", "Look at the variables of a caller, until the machine moves", choose_frame},
    Command{"locals", "", "", "Show the function's variables", locals},
    Command{"globals", "", "", "Show the program's variables", globals},
};

}  // namespace

std::span<const Command> program_commands() { return on_the_program; }

}  // namespace alto::debugger
