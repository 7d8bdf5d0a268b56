#include "emulator/debugger/profiler.hpp"

#include <fmt/core.h>

#include <map>

#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/watching_runner.hpp"

namespace alto::debugger {
namespace {

constexpr Cycles field_time = FieldRecord::lines * line_time;

// Shows `see` the machine before each cycle in which it ran.
void review(History& history, std::size_t machine, Cycles span, const auto& see) {
    const lab::Seat& seat = history.lab().seats()[machine];
    WatchingRunner runner(history);
    runner.watch({.machines = {machine}, .look = [&] {
                      if (seat.running()) see(seat.machine());
                      return Verdict::nothing;
                  }});
    history.look_back(history.now() - span, history.now(), runner);
}

std::vector<Profile::Entry> largest_first(const std::map<std::string, std::uint64_t>& cycles) {
    std::vector<Profile::Entry> entries;
    entries.reserve(cycles.size());
    for (const auto& [name, count] : cycles) entries.push_back({name, count});
    std::ranges::stable_sort(entries, std::greater{}, &Profile::Entry::cycles);
    return entries;
}

class Tally {
public:
    Tally(const History& history, Cycles span) {
        profile_.from = std::max(history.now() - span, history.earliest());
        profile_.until = history.now();
    }

    void count(const Machine& machine, bool stalled) {
        const MicroPlace place = micro_place(machine);
        const auto bank = static_cast<unsigned>(place.bank);
        ++profile_.task_cycles[number_of(machine.cpu.task)];
        ++word_cycles_[bank * bank_words + place.address];
        if (!stalled) ++profile_.executions[bank][place.address];
        if (machine.cpu.task != Task::emulator) return;
        if (const std::optional<Location> fetch = nova_fetch(machine)) pc_ = address_of(*fetch);
        ++nova_cycles_[pc_.value_or(likely_nova_pc(machine))];
    }

    Profile finish(const Symbols& symbols) {
        profile_.labels = largest_first(by_label(symbols));
        if (symbols.program() != nullptr) profile_.functions = largest_first(by_function(*symbols.program()));
        return profile_;
    }

private:
    std::map<std::string, std::uint64_t> by_label(const Symbols& symbols) const {
        std::map<std::string, std::uint64_t> cycles;
        for (std::size_t index = 0; index < word_cycles_.size(); ++index) {
            if (word_cycles_[index] == 0) continue;
            const auto bank = static_cast<Bank>(index / bank_words);
            const std::optional<BankSymbols::Anchor>& anchor = symbols.microcode(bank).anchors[index % bank_words];
            cycles[anchor ? symbols.label({bank, anchor->label})
                          : fmt::format("{}:{:04o}", name_of(bank), index % bank_words)] += word_cycles_[index];
        }
        return cycles;
    }

    std::map<std::string, std::uint64_t> by_function(const toolchain::debug::Info& program) const {
        std::map<std::string, std::uint64_t> cycles;
        for (std::size_t address = 0; address < nova_cycles_.size(); ++address) {
            if (nova_cycles_[address] == 0) continue;
            const toolchain::debug::Function* function = program.function_at(word(address));
            cycles[function != nullptr ? function->name : "(elsewhere)"] += nova_cycles_[address];
        }
        return cycles;
    }

    Profile profile_;
    std::vector<std::uint32_t> word_cycles_ = std::vector<std::uint32_t>(bank_count * bank_words);
    std::vector<std::uint32_t> nova_cycles_ = std::vector<std::uint32_t>(std::size_t{all_ones} + 1);
    std::optional<Word> pc_;
};

}  // namespace

Profile profile_of(History& history, std::size_t machine, const Symbols& symbols, Cycles span) {
    Tally tally(history, span);
    review(history, machine, span, [&](const Machine& then) { tally.count(then, is_stalled(then)); });
    return tally.finish(symbols);
}

FieldRecord record_field(History& history, std::size_t machine, const Symbols& symbols) {
    static_assert(FieldRecord::cycles_per_line == line_time.count());
    FieldRecord record;
    Tally tally(history, field_time);
    review(history, machine, field_time, [&](const Machine& then) {
        const bool stalled = is_stalled(then);
        const Cycles into_field = (line_of_field(then) + 1) * line_time - (then.display.next_line() - then.now);
        record.owners.at(into_field.count()) = {then.cpu.task, stalled, true};
        tally.count(then, stalled);
    });
    record.profile = tally.finish(symbols);
    return record;
}

std::optional<Word> latest_nova_fetch(History& history, std::size_t machine) {
    std::optional<Word> latest;
    for (const Cycles span : {4 * line_time, field_time}) {
        review(history, machine, span, [&](const Machine& then) {
            if (const std::optional<Location> fetch = nova_fetch(then)) latest = address_of(*fetch);
        });
        if (latest) break;
    }
    return latest;
}

}  // namespace alto::debugger
