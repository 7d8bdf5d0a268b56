#include <utility>

#include "emulator/debugger/commands.hpp"
#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/reports.hpp"
#include "microcode/mb_file.hpp"
#include "microcode/packed_image.hpp"
#include "microcode/program_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "toolchain/image/image.hpp"

namespace alto::debugger {
namespace {

constexpr std::size_t largest_symbol_file = 64 * mebibyte;

// A reference under way has its words already.
void store_word(Machine& machine, Location place, Word value) {
    machine.poke(place, value);
    const Number apart = to_number(place) ^ to_number(machine.reference.place);
    if (apart == 0) machine.reference.latched = machine.peek(place);
    if (apart == 1) machine.reference.neighbour = machine.peek(place);
}

// An instruction that is being fetched gives way to the one at `address`.
void jump_to(Machine& machine, Word address) {
    const Location place = emulator_location(machine, address);
    machine.cpu.r[pc_register] = word(address + 1);
    machine.reference.place = place;
    machine.reference.latched = machine.peek(place);
    machine.reference.neighbour = machine.peek(static_cast<Location>(to_number(place) ^ 1));
}

using Change = std::function<void(Machine&)>;

Change change_of_variable(const CObject& object, std::int64_t value) {
    const int size = object.type->size;
    const auto kind = object.type->kind;
    if (size < 1 || size > 2 || kind == toolchain::debug::Type::Kind::array ||
        kind == toolchain::debug::Type::Kind::record)
        throw Error("a {} cannot be set whole", object.type->name);
    std::vector<std::pair<toolchain::debug::Storage, Word>> words;
    for (int offset = 0; offset < size; ++offset) {
        const auto storage = object.storage(offset);
        if (!storage) throw Error("the optimiser has not kept that variable here");
        words.emplace_back(*storage, word(value >> 16 * (size - 1 - offset)));
    }
    return [words](Machine& machine) {
        for (const auto& [storage, part] : words) {
            if (storage.is_accumulator) machine.cpu.r[accumulator_register(storage.where)] = part;
            if (!storage.is_accumulator) store_word(machine, emulator_location(machine, storage.where), part);
        }
    };
}

// TARGET VALUE, or TARGET = VALUE with any spacing.
std::pair<std::string_view, std::string_view> read_assignment(Arguments& arguments) {
    const std::string_view line = arguments.remaining();
    const std::string_view target = arguments.word("a register, a variable or [ADDRESS]");
    const std::size_t sign = target.find('=', target.rfind(']') + 1);
    if (sign != std::string_view::npos && !line.starts_with('"')) return {line.substr(0, sign), line.substr(sign + 1)};
    const std::string_view value = arguments.rest("a value");
    return {target, value.substr(value.starts_with('=') ? 1 : 0)};
}

void set(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    const auto [name, text] = read_assignment(arguments);
    const Expression target(name, bench.symbols());
    const Scope scope = bench.scope();
    const Operand operand = target.evaluate(scope);
    const auto* object = std::get_if<CObject>(&operand);
    const bool is_long = object != nullptr && object->type->size == 2;
    const std::int64_t value = is_long ? Expression(text, scope.symbols).number(scope) : arguments.value_of(text);
    if (!std::in_range<std::int32_t>(value) && !std::in_range<std::uint32_t>(value))
        throw Error("{} does not fit in a long", text);

    Change change;
    if (object != nullptr) {
        change = change_of_variable(*object, value);
    } else if (const auto* which = std::get_if<Register>(&operand)) {
        change = [which = *which, value](Machine& machine) { write_register(machine.cpu, which, word(value)); };
    } else if (const auto* place = std::get_if<Location>(&operand)) {
        change = [place = *place, value](Machine& machine) { store_word(machine, place, word(value)); };
    } else if (std::holds_alternative<NovaPc>(operand)) {
        if (!nova_fetch(scope.machine))
            throw Error("pc is set between Nova instructions; 'step nova' goes there, and r6 is the bare register");
        change = [value](Machine& machine) { jump_to(machine, word(value)); };
    } else {
        throw Error("{} cannot be set; a word of memory is [ADDRESS]", target.text());
    }
    bench.session.edit(bench.selected, std::move(change));

    // The value was octal, and a variable's is shown in decimal.
    bench.transcript.say("{} = {}", target.text(), show_operand(operand, bench.scope()));
}

void poke(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    const std::uint32_t first = arguments.memory_range().first;
    std::vector<Word> values{arguments.value()};
    while (!arguments.empty()) values.push_back(arguments.value());
    if (word(first) + values.size() > all_ones + 1) throw Error("the words run past the end of the bank");
    bench.session.edit(bench.selected, [first, values](Machine& machine) {
        std::uint32_t place = first;
        for (const Word value : values) store_word(machine, static_cast<Location>(place++), value);
    });
}

void patch(Workbench& bench, Arguments& arguments) {
    bench.halt_unless_free();
    const auto [bank, range] = arguments.micro_range();
    if (range.first != range.last) throw Error("it takes one address");
    const MicroPlace place{bank, word(range.first)};
    const MicroAddress next = bench.machine().control_store.bank(bank)[place.address].next();
    const mu::AssembledInstruction assembled =
        mu::assemble_instruction(arguments.rest("a microinstruction"), bench.symbols().microcode(bank).names, next);
    if (!assembled.word) throw Error("{}", assembled.diagnostics.back().cause);
    for (const mu::Diagnostic& warning : assembled.diagnostics) bench.transcript.say("warning: {}", warning.cause);

    bench.session.edit(bench.selected, [place, instruction = *assembled.word](Machine& machine) {
        machine.control_store.write(place.bank, place.address, instruction);
    });
    bench.transcript.say("{}", micro_line(bench.machine(), bench.symbols(), place));
}

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

mu::Assembly read_microcode(Workbench& bench, const Path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".mb") return {mu::decode_mb(read_file(path, largest_symbol_file), path.string())};
    if (extension == ".packed") return {mu::decode_packed_image(read_file(path, largest_symbol_file), path.string())};
    for (const std::string_view other : {".c", ".h", ".asm", ".gdl", ".o", ".lst", ".dsk", ".boot", ".debug"}) {
        if (extension == other)
            throw Error(
                "{} is not microcode; 'load' and 'symbols' take .mu, .mb or .packed, and 'symbols' also the "
                ".debug that 'alto cc' writes beside a .boot file",
                path.string());
    }
    mu::Assembly assembly = mu::assemble({mu::read_source(path)});
    if (!assembly.diagnostics.empty()) bench.transcript.say("{}", to_text(assembly.diagnostics));
    if (!assembly.ok()) throw Error("{} has errors, and nothing was changed", path.string());
    return assembly;
}

// Where each word of the old source stands in the new one, going by the label above it.
std::map<MicroAddress, MicroAddress> moves_between(const Symbols& before, const Symbols& after, Bank bank) {
    std::map<std::string, MicroAddress> placed;
    std::map<MicroAddress, MicroAddress> moves;
    for (MicroAddress address = 0; address < bank_words; ++address)
        placed.emplace(after.label({bank, address}), address);
    placed.erase("");
    for (MicroAddress address = 0; address < bank_words; ++address) {
        if (const auto found = placed.find(before.label({bank, address})); found != placed.end())
            moves[address] = found->second;
    }
    return moves;
}

void load(Workbench& bench, Arguments& arguments) {
    if (arguments.empty() && !bench.last_loaded) throw Error("expected a file");
    const Workbench::LoadedFile file =
        arguments.empty() ? *bench.last_loaded
                          : Workbench::LoadedFile{arguments.file(), arguments.empty() ? Bank::ram0 : arguments.bank()};
    arguments.finish();
    bench.halt_unless_free();
    bench.last_loaded = file;
    mu::Assembly assembly = read_microcode(bench, file.path);
    for (const std::string& unmet : mu::unmet_constants(assembly.program)) bench.transcript.say("warning: {}", unmet);
    const std::size_t count = assembly.program.words_used();
    const auto words = assembly.program.words;
    Symbols symbols = bench.symbols();
    symbols.set_microcode(file.bank, std::move(assembly));
    const std::map<MicroAddress, MicroAddress> moves = moves_between(bench.symbols(), symbols, file.bank);

    bench.session.edit(bench.selected, [bank = file.bank, words, moves](Machine& machine) {
        for (MicroAddress address = 0; address < bank_words; ++address) {
            if (const std::optional<Microinstruction>& used = words[address])
                machine.control_store.write(bank, address, *used);
        }
        for (unsigned task = 0; task < task_count; ++task) {
            TaskContext& context = machine.cpu.contexts[task];
            if (context.bank == bank && moves.contains(context.mpc)) context.mpc = moves.at(context.mpc);
        }
    });
    bench.breakpoints.follow_microcode(bench.selected, file.bank, moves);
    bench.change_symbols(std::move(symbols));
    bench.transcript.say("{} word{} of {} now come{} from {}", count, count == 1 ? "" : "s", name_of(file.bank),
                         count == 1 ? "s" : "", file.path.string());
}

std::size_t words_matching(const mu::Program& program, const MicrocodeBank& bank) {
    std::size_t count = 0;
    for (std::size_t address = 0; address < bank_words; ++address)
        count += program.words[address] == bank[address] ? 1 : 0;
    return count;
}

Bank best_match(const mu::Program& program, const Machine& machine) {
    const std::array banks{Bank::ram0, Bank::rom0, Bank::rom1, Bank::ram1, Bank::ram2};
    return std::ranges::max(banks, {},
                            [&](Bank bank) { return words_matching(program, machine.control_store.bank(bank)); });
}

void read_symbols(Workbench& bench, Arguments& arguments) {
    const Path path = arguments.file();
    const bool named = !arguments.empty();
    Bank bank = named ? arguments.bank() : Bank::ram0;
    arguments.finish();
    bench.halt_unless_free();
    Symbols symbols = bench.symbols();
    if (extension_of(path) == ".debug" || extension_of(path) == ".boot") {
        const Path debug = toolchain::debug_path(path);
        symbols.set_program(toolchain::debug::decode(read_file(debug, largest_symbol_file), debug.string()));
        bench.transcript.say("{} names {} functions", debug.string(), symbols.program()->functions.size());
    } else {
        mu::Assembly assembly = read_microcode(bench, path);
        if (!named) bank = best_match(assembly.program, bench.machine());
        const std::size_t present = words_matching(assembly.program, bench.machine().control_store.bank(bank));
        bench.transcript.say("{} of the {} words of {} are in {}{}", present, assembly.program.words_used(),
                             path.string(), name_of(bank),
                             present == 0 ? " so far; its labels and lines may be used already" : "");
        symbols.set_microcode(bank, std::move(assembly));
    }
    bench.change_symbols(std::move(symbols));
}

constexpr std::array editing{
    Command{"set", "", "TARGET VALUE", "Change a register, a C variable or [ADDRESS]", set, Offers::expressions,
            "Any edit in the past starts a new course, and the old future is dropped."},
    Command{"poke", "", "[BANK:]ADDRESS VALUE...", "Change words of memory", poke, Offers::expressions},
    Command{"patch", "", "PLACE INSTRUCTION", "Change a microinstruction, in ROM too", patch, Offers::microcode,
            "It is written in Mu, as in 'patch Inc L_ 0+T+1, TASK'. NEXT stays as it was unless it is given."},
    Command{"load", "", "[FILE [BANK]]", "Assemble microcode into the live machine", load, Offers::files,
            "FILE is Mu source, .mb or .packed, and BANK is ram0 unless given. With no FILE it loads the last again.\n"
            "Tasks and breakpoints move with their labels."},
    Command{
        "symbols", "", "FILE [BANK]", "Read names and source, and change nothing in the machine", read_symbols,
        Offers::files,
        "FILE is a program's .debug, or microcode: that goes with the bank that it matches best, unless one is given."},
};

}  // namespace

std::span<const Command> editing_commands() { return editing; }

}  // namespace alto::debugger
