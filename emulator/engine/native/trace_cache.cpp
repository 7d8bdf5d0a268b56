#include "emulator/engine/native/trace_cache.hpp"

#include <algorithm>
#include <bit>

#include "emulator/engine/reference.hpp"

namespace alto::native {
namespace {

// Past these the cache starts afresh.
constexpr std::size_t most_banks = 64;
constexpr std::size_t most_aliases = 2048;
constexpr std::size_t most_places = 200'000;
constexpr std::size_t most_ir_tables = 512;

// A trace that expects the wrong way at a branch is translated again, but not for ever.
constexpr std::int64_t first_credit = 400;
constexpr std::uint32_t most_versions = 4;

// Loaders and diagnostics write a word of control RAM, run it, and write another. That is interpreted, in such steps,
// until the RAM has been left alone for this many cycles for each visit that a place needs.
constexpr Cycles unsettled_step{64};
constexpr int settled_cycles_per_visit = 2000;

template <typename Table>
Table* zeroed() {
    void* block = std::calloc(1, sizeof(Table));
    if (block == nullptr) throw std::bad_alloc();
    return static_cast<Table*>(block);
}

std::uint64_t key_of(const Entry& entry) { return std::bit_cast<std::uint64_t>(entry); }

// Native code keeps the task's place to itself, and this puts it where the machine keeps it.
void stand_at(Run& run, const Entry& entry) {
    Processor& cpu = run.machine.cpu;
    TaskContext& context = cpu.context(cpu.task);
    context.mpc = entry.mpc;
    if (!entry.has(Entry::stored_modifier)) context.modifier = entry.modifier;
    if (entry.has(Entry::switching_bank)) context.sequel = Sequel::switch_bank;
    cpu.just_switched = entry.has(Entry::just_switched);
    if (entry.has(Entry::choosing)) cpu.successor = run.successor(run.sample);
}

}  // namespace

TraceCache::AliasKey::AliasKey(const Run& run, Bank of)
    : words(run.machine.control_store.loaded(of).get()),
      tripwires(run.outputs.tripwires.get()),
      bank(of),
      model(run.machine.model) {}

TraceCache::TraceCache(std::unique_ptr<Backend> backend, unsigned heat)
    : backend_(std::move(backend)), heat_(heat), no_entries_(zeroed<EntryTable>()) {
    trace_.careful = backend_->wants_careful_traces();
    clear();
}

void TraceCache::clear() {
    backend_->clear();
    banks_.clear();
    aliases_.clear();
    links_.assign(1, {});
    place_count_ = ir_table_count_ = 0;
}

void TraceCache::run(Machine& machine, Outputs& outputs, Cycle until) {
    outputs.host_call.reset();
    Run run(machine, outputs, until);
    run.code = backend_->start();
    while (machine.now < until && !outputs.host_call) {
        const Cycles to_interpret = run_natively(run);
        run_reference(machine, outputs, std::min(machine.now + to_interpret, until));
    }
}

// Goes as far as there is code, which may be nowhere. Returns for how long to interpret before trying again.
Cycles TraceCache::run_natively(Run& run) {
    const Processor& cpu = run.machine.cpu;
    const TaskContext& context = cpu.context(cpu.task);
    if (cpu.successor || context.sequel != Sequel::none) return Cycles{1};
    const BankCode* code = code_for(run, context.bank);
    if (code == nullptr) return unsettled_step;

    // If every step along a cold path counted as a visit, each of its instructions would get a trace of its own.
    const Number flags = cpu.just_switched ? Entry::just_switched : 0;
    const bool has_code = (*code->entries)[table_index(cpu.task, flags | modifier_flag(context), context.mpc)] != 0;
    if (!has_code && !cpu.just_switched && ++cold_steps_ % (2 * heat_ - 1) != 0) return Cycles{1};
    return enter(run, flags) ? Cycles{1} : run.until - run.machine.now;
}

TraceCache::BankCode* TraceCache::known_code(const Run& run, Bank bank) const {
    const auto alias = aliases_.find(AliasKey(run, bank));
    return alias == aliases_.end() ? nullptr : alias->second.code;
}

TraceCache::BankCode* TraceCache::code_for(const Run& run, Bank bank) {
    const Machine& machine = run.machine;
    BankCode* code = known_code(run, bank);
    const bool has_room = backend_->has_room() && place_count_ < most_places && ir_table_count_ < most_ir_tables;
    if (code != nullptr && has_room) return code;
    const Cycles left_alone = machine.now - machine.cpu.clock_resumes;
    if (bank >= Bank::ram0 && left_alone < Cycles{settled_cycles_per_visit * (heat_ - 1)}) return nullptr;
    if (!has_room || banks_.size() == most_banks || aliases_.size() == most_aliases) clear();

    const std::shared_ptr<const LoadedBank> words = machine.control_store.loaded(bank);
    auto same = std::ranges::find_if(banks_, [&](const std::unique_ptr<BankCode>& other) {
        return other->bank == bank && other->model == machine.model && other->tripwires == run.outputs.tripwires &&
               other->words->decoded == words->decoded;
    });
    if (same == banks_.end()) {
        same =
            banks_.insert(same, std::make_unique<BankCode>(BankCode{words, bank, machine.model, run.outputs.tripwires,
                                                                    Sparse<EntryTable>(zeroed<EntryTable>())}));
    }
    return aliases_.insert({AliasKey(run, bank), {words, same->get()}}).first->second.code;
}

// Returns false if the run is too near its end for the trace that comes next.
bool TraceCache::enter(Run& run, Number flags) {
    Machine& machine = run.machine;
    for (unsigned bank = 0; bank < bank_count; ++bank) {
        const BankCode* code = known_code(run, static_cast<Bank>(bank));
        run.tables[bank] = (code != nullptr ? code->entries : no_entries_).get();
    }
    run.note_slow_devices();
    run.note_quiet_time();
    const Code first = continue_task(run, 0, flags);

    Link link = links_[backend_->enter(run, first)];
    const TaskContext& context = machine.cpu.context(machine.cpu.task);
    if (link.kind == Exit::Kind::route) {
        link.target = {
            .mpc = context.mpc, .task = machine.cpu.task, .flags = static_cast<std::uint8_t>(run.missed_flags)};
    }
    if (link.kind == Exit::Kind::by_ir) link.target.modifier = word(ir_load_dispatch(Number{machine.cpu.ir}));
    if (context.sequel == Sequel::none) warm(run, link);
    stand_at(run, link.target);
    machine.catch_up(machine.now, run.outputs);
    return link.kind != Exit::Kind::out_of_time;
}

// Counts a visit to where the link leads, and once there is code for it, sends the link there for good.
void TraceCache::warm(Run& run, const Link& link) {
    const Processor& cpu = run.machine.cpu;
    BankCode* code = known_code(run, cpu.context(cpu.task).bank);
    if (code == nullptr) return;
    Entry entry = link.target;
    if (link.doubted) {
        retire(*code, link);
    } else if (link.kind == Exit::Kind::route) {
        (*code->entries)[table_index(entry.task, entry.flags, entry.mpc)] = code_when_hot(run, *code, entry);
    } else if (link.kind == Exit::Kind::by_ir) {
        IrTable& table = *code->ir_tables[key_of({.mpc = entry.mpc, .task = entry.task, .flags = entry.flags})];
        entry.ir = cpu.ir & control_mask(cpu.ir);
        entry.flags |= Entry::knows_ir;
        table[ir_case(Number{cpu.ir})] = code_when_hot(run, *code, entry);
    } else if (link.kind == Exit::Kind::jump) {
        if (const std::uint32_t target = code_when_hot(run, *code, entry)) backend_->redirect(link.site, target);
    }
}

// Whoever jumps to the trace now comes back to the engine, which translates it anew.
void TraceCache::retire(BankCode& code, const Link& link) {
    code.habits[link.target.mpc] = link.target.modifier;
    const std::uint32_t head = std::exchange(code.places[key_of(*link.doubted)].code, 0);
    links_.push_back({Exit::Kind::jump, *link.doubted, head});
    backend_->divert(head, static_cast<std::uint32_t>(links_.size() - 1));
}

// Returns 0 until then.
std::uint32_t TraceCache::code_when_hot(Run& run, BankCode& code, const Entry& entry) {
    Place& place = code.places[key_of(entry)];
    if (place.visits == 0) ++place_count_;
    if (place.code != 0 || ++place.visits < heat_) return place.code;

    translate(run, entry, code.habits, trace_);
    link_exits(code, entry, place);
    place.code = backend_->emit(trace_, sites_);
    for (std::size_t number = 0; number < sites_.size(); ++number)
        links_[trace_.exits[number].link].site = sites_[number];
    return place.code;
}

void TraceCache::link_exits(BankCode& code, const Entry& entry, Place& place) {
    const auto add = [&](const Link& link) {
        links_.push_back(link);
        return static_cast<std::uint32_t>(links_.size() - 1);
    };
    const bool may_retire = ++place.versions < most_versions;
    place.credit = first_credit;
    for (Exit& exit : trace_.exits) {
        if (exit.kind != Exit::Kind::route) exit.link = add({exit.kind, exit.target});
        if (exit.other_way && may_retire) {
            trace_.credit = &place.credit;
            exit.doubt_link = add({exit.kind, exit.target, 0, entry});
        }
        if (exit.kind == Exit::Kind::jump) {
            const auto target = code.places.find(key_of(exit.target));
            exit.known_code = target == code.places.end() ? 0 : target->second.code;
        } else if (exit.kind == Exit::Kind::by_ir) {
            Sparse<IrTable>& table = code.ir_tables[key_of(exit.target)];
            if (!table) {
                table.reset(zeroed<IrTable>());
                ++ir_table_count_;
            }
            exit.ir_table = table->data();
        }
    }
}

}  // namespace alto::native
