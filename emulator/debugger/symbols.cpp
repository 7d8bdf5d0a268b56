#include "emulator/debugger/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "emulator/debugger/microcode_tasks.hpp"
#include "microcode/disassembler.hpp"
#include "roms/built_in.hpp"
#include "support/error.hpp"
#include "toolchain/image/image.hpp"

namespace alto::debugger {
namespace {

// Used words as they stand in the source or, with no source, in the bank.
std::vector<MicroAddress> in_source_order(const mu::SourceMap& map) {
    std::vector<MicroAddress> order(bank_words);
    std::iota(order.begin(), order.end(), 0);
    if (map.files.empty()) return order;
    std::erase_if(order, [&](MicroAddress address) { return !map.lines[address]; });
    std::ranges::sort(order, {}, [&](MicroAddress address) {
        return std::pair(map.lines[address]->file, map.lines[address]->first);
    });
    return order;
}

// A few words may have been patched.
bool mostly_alike(const MicrocodeBank& left, const MicrocodeBank& right) {
    std::size_t same = 0;
    for (std::size_t address = 0; address < bank_words; ++address) same += left[address] == right[address] ? 1 : 0;
    return same > bank_words * 3 / 4;
}

std::shared_ptr<const BankSymbols> symbols_of_rom(const MicrocodeBank& words) {
    const MicrocodeBank& ours = roms::built_in_firmware().rom0;
    if (!mostly_alike(words, ours)) return std::make_shared<const BankSymbols>(mu::Assembly{}, words);
    static const auto built_in = std::make_shared<const BankSymbols>(roms::built_in_assembly(), ours);
    return built_in;
}

std::string with_offset(std::string_view name, int offset) {
    return offset == 0 ? std::string(name) : fmt::format("{}+{:o}", name, offset);
}

}  // namespace

BankSymbols::BankSymbols(mu::Assembly source, const MicrocodeBank& words)
    : assembly(std::move(source)), names(assembly.program) {
    const std::array<std::optional<Task>, bank_words> reached = tasks_reaching(words);
    const mu::SourceMap& map = assembly.map;
    const std::vector<MicroAddress> order = in_source_order(map);
    for (std::size_t index = 0; index < order.size(); ++index) {
        const MicroAddress address = order[index];
        const MicroAddress above = order[index == 0 ? 0 : index - 1];
        const bool in_source = !map.files.empty();
        const bool follows = index > 0 && (!in_source || map.lines[above]->file == map.lines[address]->file);
        if (follows && anchors[above]) anchors[address] = {anchors[above]->label, word(anchors[above]->distance + 1)};
        if (!assembly.program.labels_at(address).empty()) anchors[address] = Anchor{address};
        tasks[address] = reached[address].value_or(follows && in_source ? tasks[above] : Task::emulator);
    }
}

Symbols::Symbols(const Machine& machine) {
    static const auto nameless = std::make_shared<const BankSymbols>(mu::Assembly{}, MicrocodeBank{});
    banks_.fill(nameless);
    banks_.front() = symbols_of_rom(machine.control_store.bank(Bank::rom0));
    read_program(machine);
}

void Symbols::read_program(const Machine& machine) {
    const std::optional<media::Pack>& pack = machine.disk.drives().pack(0);
    try {
        if (auto info = pack ? toolchain::debug_info_of(*pack, "drive 0") : std::nullopt) set_program(std::move(*info));
    } catch (const Error&) {
        return;  // A guest may have written anything there.
    }
}

void Symbols::set_microcode(Bank bank, mu::Assembly source) {
    const MicrocodeBank words = bank == Bank::rom0 ? source.program.bank() : MicrocodeBank{};
    banks_[static_cast<unsigned>(bank)] = std::make_shared<const BankSymbols>(std::move(source), words);
}

void Symbols::set_program(toolchain::debug::Info info) {
    program_ = std::make_shared<const toolchain::debug::Info>(std::move(info));
}

std::optional<mu::SourceLines> Symbols::source_of(const Machine& machine, MicroPlace place) const {
    const mu::Assembly& assembly = microcode(place.bank).assembly;
    const bool unchanged =
        assembly.program.words[place.address] == machine.control_store.bank(place.bank)[place.address];
    return unchanged ? assembly.map.lines[place.address] : std::nullopt;
}

std::string Symbols::disassemble(const Machine& machine, MicroPlace place, std::optional<Task> task) const {
    const BankSymbols& bank = microcode(place.bank);
    const Microinstruction instruction = machine.control_store.bank(place.bank)[place.address];

    // As in the source, going on to the next statement needs no saying.
    const std::optional<BankSymbols::Anchor>& next = bank.anchors[instruction.next()];
    const bool goes_on = source_of(machine, place) && next && next->distance > 0;
    return mu::disassemble(instruction, number_of(task.value_or(bank.tasks[place.address])), bank.names,
                           goes_on ? std::optional(instruction.next()) : std::nullopt);
}

std::string Symbols::label(MicroPlace place) const {
    const BankSymbols& bank = microcode(place.bank);
    const std::optional<BankSymbols::Anchor>& anchor = bank.anchors[place.address];
    return anchor ? with_offset(bank.names.of_address(anchor->label), anchor->distance) : "";
}

std::string Symbols::label(Word address) const {
    if (!program_) return "";
    for (const toolchain::debug::Global& global : program_->globals) {
        if (address >= global.address && address - global.address < program_->types[global.type].size)
            return with_offset(global.name, address - global.address);
    }
    const toolchain::debug::Function* function = program_->function_at(address);
    const auto after = std::ranges::upper_bound(program_->labels, address, {}, &toolchain::debug::Label::address);
    const int start = function != nullptr ? function->code.from + 1 : address;
    if (after != program_->labels.begin() && after[-1].address >= start)
        return with_offset(after[-1].name, address - after[-1].address);
    return function != nullptr ? with_offset(function->name, address - function->code.from) : "";
}

std::string Symbols::name(Register which, Bank bank) const {
    constexpr std::array others{"T", "L", "IR", "CARRY", "SKIP"};
    const auto number = static_cast<unsigned>(which);
    if (which >= Register::t) return others.at(number - static_cast<unsigned>(Register::t));
    const std::string& own = microcode(bank).names.of_register(number);
    return own != mu::implicit_register_name(number) ? own : microcode(Bank::rom0).names.of_register(number);
}

std::string_view name_of(Bank bank) {
    constexpr std::array<std::string_view, bank_count> names{"rom0", "rom1", "ram0", "ram1", "ram2"};
    return names[static_cast<unsigned>(bank)];
}

std::string_view name_of(Task task) {
    switch (task) {
        case Task::emulator: return "emulator";
        case Task::disk_sector: return "disk-sector";
        case Task::ethernet: return "ethernet";
        case Task::refresh: return "refresh";
        case Task::display_word: return "display-word";
        case Task::cursor: return "cursor";
        case Task::display_horizontal: return "display-horizontal";
        case Task::display_vertical: return "display-vertical";
        case Task::parity: return "parity";
        case Task::disk_word: return "disk-word";
    }
    return "";
}

bool is_fitted(Bank bank, const Machine& machine) {
    if (bank == Bank::rom1) return machine.model == Model::alto2_2k;
    return to_number(bank) < to_number(Bank::ram0) + machine.traits().ram_banks;
}

namespace {

// Calls `use` with the field of the processor that holds a register.
void with_register(auto& cpu, Register which, const auto& use) {
    const auto number = static_cast<unsigned>(which);
    switch (which) {
        case Register::m: return use(cpu.m);
        case Register::t: return use(cpu.t);
        case Register::l: return use(cpu.l);
        case Register::ir: return use(cpu.ir);
        case Register::carry: return use(cpu.carry);
        case Register::skip: return use(cpu.skip);
    }
    use(number < mu::first_s_register ? cpu.r[number] : cpu.s[cpu.s_bank].at(number - mu::first_s_register));
}

}  // namespace

Word read_register(const Processor& cpu, Register which) {
    Word value = 0;
    with_register(cpu, which, [&](Word held) { value = held; });
    return value;
}

void write_register(Processor& cpu, Register which, Word value) {
    with_register(cpu, which, [&](auto& held) { held = static_cast<std::remove_reference_t<decltype(held)>>(value); });
}

}  // namespace alto::debugger
