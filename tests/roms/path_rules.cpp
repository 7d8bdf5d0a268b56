#include "tests/roms/path_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <compare>

#include "microcode/constants.hpp"

namespace alto::test {
namespace {

constexpr unsigned emulator = 0, disk_sector = 04, ethernet = 07, refresh = 010, display_word = 011, cursor = 012,
                   display_horizontal = 013, display_vertical = 014, disk_word = 016;
constexpr unsigned shared_temporary = 025;
constexpr unsigned refresh_register = 037;
constexpr int longest_allowed_run = 20;

// Cycles of a memory reference, of which MAR is the first.
constexpr int first_store = 3, last_store = 4, first_read = 5, next_reference = 6;

// What is known just before a word runs.
struct PathState {
    unsigned task = 0;
    MicroAddress address = 0;
    unsigned modifier_bits = 0;  // That the last word may OR into this one's NEXT.
    int run = 0;                 // Cycles since another task could have run.
    int memory_cycle = next_reference;
    int reads_left = 0;
    bool may_store = false;
    bool after_task = false;
    bool after_swmode = false;
    bool restarting = false;  // The disk controller ORs 037 into this word's NEXT.
    bool t_live = false;
    bool l_live = false;
    bool temporary_live = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares an ordering with.
    auto operator<=>(const PathState&) const = default;
};

// A word as one task's hardware reads it.
struct Decoded : Microinstruction {
    unsigned task = 0;

    unsigned f1_code() const { return static_cast<unsigned>(f1()); }
    unsigned f2_code() const { return static_cast<unsigned>(f2()); }
    bool emulator_f1(unsigned code) const { return task == emulator && f1_code() == code; }
    bool emulator_f2(unsigned code) const { return task == emulator && f2_code() == code; }
    bool in_disk_task() const { return task == disk_sector || task == disk_word; }

    bool source_is(BusSource source) const { return !uses_constant() && bus_source() == source; }
    bool loads_r() const { return source_is(BusSource::load_r); }
    bool loads_s() const { return task == emulator && source_is(BusSource::task_4); }
    bool reads_m() const { return task == emulator && source_is(BusSource::task_3) && rsel() == 0; }
    bool starts_reference() const { return f1() == F1::load_mar; }
    bool reads_memory() const { return source_is(BusSource::memory); }
    bool stores() const { return f2() == F2::store && !starts_reference(); }
    bool swmode() const { return emulator_f1(010); }
    bool uses_control_ram() const { return emulator_f1(011) || emulator_f1(012); }

    bool needs_t() const {
        const bool alu_ignores_t = aluf() == Aluf::bus || aluf() == Aluf::bus_plus_1 || aluf() == Aluf::bus_minus_1 ||
                                   aluf() == Aluf::bus_plus_skip;
        return !alu_ignores_t || emulator_f2(011);
    }
    bool needs_l() const {
        return loads_r() || loads_s() || reads_m() || f2() == F2::shifter_negative || f2() == F2::shifter_zero ||
               f2() == F2::alu_carry;
    }

    bool fits_its_task() const {
        const bool has_sources = task == emulator || in_disk_task();
        if (source_is(BusSource::task_3) && !has_sources) return false;
        if (source_is(BusSource::task_4) && !has_sources && task != ethernet) return false;
        if (source_is(BusSource::disp) && task != emulator) return false;
        if (f1_code() >= 010 && !has_sources && task != ethernet) return false;
        if (task == display_word || task == display_vertical) return f2_code() <= 010;
        if (task == cursor || task == display_horizontal) return f2_code() <= 011;
        return f2_code() < (has_sources || task == ethernet ? 017U : 010U);
    }

    // The bits that may be 1 on the bus.
    Word bus_bits() const {
        if (loads_r()) return 0;
        return uses_constant() || bus_source() >= BusSource::task_4 ? standard_constants()[constant_address()]
                                                                    : all_ones;
    }

    unsigned modifier_bits() const {
        if (f2() == F2::bus) return bits<6, 15>(bus_bits());
        if (f2() == F2::none || f2() == F2::store || f2() == F2::constant) return 0;
        if (f2() < F2::store) return 1;
        if (emulator_f2(014)) return bits<0, 0>(bus_bits()) << 3 | bits<5, 7>(bus_bits());
        const std::size_t special = f2_code() - 010;
        if (task == emulator) return std::array{1U, 0U, 0U, 0U, 0U, 017U, 017U, 0U}.at(special);
        if (in_disk_task()) return std::array{0U, 3U, 3U, 1U, 1U, 1U, 1U, 0U}.at(special);
        if (task == ethernet) return std::array{0U, 0U, 014U, 0U, 014U, 4U, 0U, 0U}.at(special);
        return task == display_horizontal || task == display_vertical ? 1 : 0;
    }
};

class PathWalker {
public:
    PathWalker(const mu::Program& program, const DispatchTables& tables) : program_(program) {
        for (const auto& [label, offsets] : tables) tables_[program.address_of(label).value()] = offsets;
    }

    PathReport walk(const std::vector<PathEntry>& entries) {
        for (const PathEntry& entry : entries) {
            const bool live = entry.brings_t_and_l;
            visit({.task = entry.task, .address = entry.address, .t_live = live, .l_live = live});
        }
        while (!waiting_.empty()) {
            state_ = waiting_.back();
            waiting_.pop_back();
            step();
        }
        return report_;
    }

private:
    void visit(const PathState& state) {
        if (seen_.insert(state).second) waiting_.push_back(state);
    }

    void require(bool holds, std::string_view fault) {
        if (holds) return;
        const std::vector<std::string> labels = program_.labels_at(state_.address);
        report_.faults.insert(fmt::format("{} at {:o} {}", fault, state_.address, labels.empty() ? "" : labels[0]));
    }

    void step() {
        const std::optional<Microinstruction>& stored = program_.words.at(state_.address);
        if (!stored) return require(false, "no word");
        const Decoded word{*stored, state_.task};
        report_.reached.set(state_.address);
        require(word.fits_its_task(), "another task's function");
        check_task_switch(word);

        PathState next = state_;
        next.run += 1 + check_memory(word, next) + (word.uses_control_ram() ? 1 : 0);
        int& longest = report_.longest_run[state_.task];
        longest = std::max(longest, next.run);
        if (next.run > longest_allowed_run) return require(false, "too long without a TASK");
        check_registers(word, next);
        if (state_.after_swmode) return;

        next.modifier_bits = word.modifier_bits();
        next.after_task = word.f1() == F1::task;
        next.after_swmode = word.swmode();
        if (state_.after_task) next = {.task = state_.task};
        next.restarting = false;
        if (state_.restarting) return restart_disk_words(word, next);
        branch(word, next);
        if (state_.task == disk_word && state_.run == 0) {
            require(word.f2_code() >= 010, "a wakeup that cannot restart");
            next.restarting = true;
            branch(word, next);
        }
    }

    void restart_disk_words(const Decoded& word, PathState next) {
        next.address = word.next() | 037;
        require(next.address == program_.address_of("Record") && word.f1() == F1::block, "a restart that goes astray");
        visit(next);
    }

    void check_task_switch(const Decoded& word) {
        require(state_.run > 0 || word.f1() != F1::task, "TASK where a switch would void it");
        require(!state_.after_swmode || word.f1() != F1::task, "TASK carried into the RAM");
        if (state_.after_task) {
            require(word.f1() != F1::task && !word.starts_reference() && word.modifier_bits() == 0 && !word.swmode() &&
                        !word.uses_control_ram(),
                    "work carried across a switch");
        }
    }

    // Returns the cycles for which the word waits.
    int check_memory(const Decoded& word, PathState& next) {
        int cycle = state_.memory_cycle;
        if (word.reads_memory() || word.stores()) require(cycle > 2, "a transfer straight after MAR");
        if (word.reads_memory()) {
            require(next.reads_left > 0 && !word.starts_reference(), "a read with no data");
            next.reads_left = std::max(next.reads_left - 1, 0);
            cycle = std::max(cycle, first_read);
        }
        if (word.stores()) {
            require(state_.may_store && cycle <= last_store, "a store that is lost");
            cycle = std::max(cycle, first_store);
        }
        next.memory_cycle = std::min(cycle + 1, next_reference);
        if (word.starts_reference()) {
            const bool refreshes = word.rsel() == refresh_register;
            require(!refreshes || state_.task == refresh, "a refresh by mistake");
            cycle = next_reference;
            next.memory_cycle = 2;
            next.may_store = !refreshes;
            next.reads_left = refreshes ? 0 : 2;
        }
        return cycle - state_.memory_cycle;
    }

    void check_registers(const Decoded& word, PathState& next) {
        require(state_.t_live || !word.needs_t(), "T used after a switch");
        require(state_.l_live || !word.needs_l(), "L used after a switch");
        const bool names_temporary = word.rsel() == shared_temporary;
        require(state_.temporary_live || !names_temporary || !word.source_is(BusSource::read_r),
                "R25 used after a switch");
        next.t_live |= word.loads_t();
        next.l_live |= word.loads_l();
        next.temporary_live |= names_temporary && word.loads_r();
        if (word.loads_r()) report_.registers_loaded[state_.task].insert(word.rsel());
        if (word.loads_s()) report_.registers_loaded[state_.task].insert(mu::first_s_register + word.rsel());
    }

    // A branch that was not meant lands on whatever lies nearby, which is unlikely to have a label.
    void branch(const Decoded& word, PathState next) {
        const auto table = state_.modifier_bits == 0 ? tables_.end() : tables_.find(word.next());
        for (unsigned offset = 0; offset <= state_.modifier_bits; ++offset) {
            if ((offset & ~state_.modifier_bits) != 0) continue;
            if (table != tables_.end() && std::ranges::count(table->second, offset) == 0) continue;
            next.address = static_cast<MicroAddress>(word.next() | offset);
            const bool meant = next.address == word.next() ||
                               !(program_.labels_at(word.next()).empty() || program_.labels_at(next.address).empty());
            require(meant, "a stray branch");
            if (meant) visit(next);
        }
    }

    const mu::Program& program_;
    std::map<MicroAddress, std::vector<unsigned>> tables_;
    std::set<PathState> seen_;
    std::vector<PathState> waiting_;
    PathState state_;
    PathReport report_;
};

}  // namespace

PathReport walk_paths(const mu::Program& program, const std::vector<PathEntry>& entries, const DispatchTables& tables) {
    return PathWalker(program, tables).walk(entries);
}

}  // namespace alto::test
