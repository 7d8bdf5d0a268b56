#include "emulator/debugger/profiler.hpp"

#include <fmt/core.h>

#include <map>

#include "emulator/debugger/decoders/beam.hpp"
#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/watching_runner.hpp"

namespace alto::debugger {
namespace {

constexpr Cycles field_time = FieldRecord::lines * line_time;

// Shows `see` the machine before each cycle in which it runs.
Watch every_cycle(History& history, std::size_t machine, auto see) {
    return {.machines = {machine}, .look = [seat = &history.lab().seats()[machine], see] {
                if (seat->running()) see(seat->machine());
                return Verdict::nothing;
            }};
}

void review(History& history, std::size_t machine, Cycles span, const auto& see) {
    WatchingRunner runner(history);
    runner.watch(every_cycle(history, machine, see));
    history.look_back(history.now() - span, history.now(), runner);
}

std::vector<Profile::Entry> largest_first(const std::map<std::string, Profile::Entry>& by_name) {
    std::vector<Profile::Entry> entries;
    entries.reserve(by_name.size());
    for (const auto& [name, entry] : by_name) entries.push_back({name, entry.cycles, entry.place});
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
    // Two banks may have the same label, so all but the first ROM's name theirs.
    std::map<std::string, Profile::Entry> by_label(const Symbols& symbols) const {
        std::map<std::string, Profile::Entry> entries;
        for (std::size_t index = 0; index < word_cycles_.size(); ++index) {
            if (word_cycles_[index] == 0) continue;
            const auto bank = static_cast<Bank>(index / bank_words);
            const std::optional<BankSymbols::Anchor>& anchor = symbols.microcode(bank).anchors[index % bank_words];
            const MicroPlace place{bank, anchor ? anchor->label : word(index % bank_words)};
            const std::string name = anchor ? symbols.label(place) : fmt::format("{:04o}", place.address);
            Profile::Entry& entry =
                entries[anchor && bank == Bank::rom0 ? name : fmt::format("{}:{}", name_of(bank), name)];
            entry.cycles += word_cycles_[index];
            entry.place = place;
        }
        return entries;
    }

    std::map<std::string, Profile::Entry> by_function(const toolchain::debug::Info& program) const {
        std::map<std::string, Profile::Entry> entries;
        for (std::size_t address = 0; address < nova_cycles_.size(); ++address) {
            if (nova_cycles_[address] == 0) continue;
            const toolchain::debug::Function* function = program.function_at(word(address));
            entries[function != nullptr ? function->name : "(elsewhere)"].cycles += nova_cycles_[address];
        }
        return entries;
    }

    Profile profile_;
    std::vector<std::uint32_t> word_cycles_ = std::vector<std::uint32_t>(bank_count * bank_words);
    std::vector<std::uint32_t> nova_cycles_ = std::vector<std::uint32_t>(std::size_t{all_ones} + 1);
    std::optional<Word> pc_;
};

class ProfileJourney : public Journey {
public:
    ProfileJourney(History& history, std::size_t machine, const Symbols& symbols, Cycles span,
                   std::function<void(Profile)> take)
        : history_(history), symbols_(symbols), take_(std::move(take)), tally_(history, span) {
        history.go_to(origin_ - span);
        runner_.watch(
            every_cycle(history, machine, [this](const Machine& then) { tally_.count(then, is_stalled(then)); }));
    }

    bool advance(Cycle /*target*/) override {
        history_.replay(runner_.end_of_slice(origin_), runner_);
        if (history_.now() < origin_) return true;
        take_(tally_.finish(symbols_));
        return false;
    }

    void abandon() override { history_.go_to(origin_); }

private:
    History& history_;
    const Symbols& symbols_;
    std::function<void(Profile)> take_;
    Tally tally_;
    Cycle origin_ = history_.now();
    WatchingRunner runner_{history_};
};

}  // namespace

std::unique_ptr<Journey> measure_profile(History& history, std::size_t machine, const Symbols& symbols, Cycles span,
                                         std::function<void(Profile)> take) {
    return std::make_unique<ProfileJourney>(history, machine, symbols, span, std::move(take));
}

FieldRecord record_field(History& history, std::size_t machine, const Symbols& symbols) {
    static_assert(FieldRecord::cycles_per_line == line_time.count());
    FieldRecord record;
    Tally tally(history, field_time);
    review(history, machine, field_time, [&](const Machine& then) {
        const bool stalled = is_stalled(then);
        const Beam beam = beam_of(then);
        record.owners.at(beam.line * FieldRecord::cycles_per_line + beam.cycle) = {then.cpu.task, stalled, true};
        tally.count(then, stalled);
    });
    record.profile = tally.finish(symbols);
    return record;
}

std::optional<Word> latest_nova_fetch(History& history, std::size_t machine) {
    std::optional<Word> latest;
    for (const Cycles span : {4 * line_time, 40 * line_time, field_time}) {
        review(history, machine, span, [&](const Machine& then) {
            if (const std::optional<Location> fetch = nova_fetch(then)) latest = address_of(*fetch);
        });
        if (latest) break;
    }
    return latest;
}

}  // namespace alto::debugger
