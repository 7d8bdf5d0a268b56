#include "emulator/engine/native/trace_cache.hpp"

#include <algorithm>
#include <bit>

#include "emulator/engine/native/translator.hpp"
#include "emulator/engine/reference.hpp"

namespace alto::native {
namespace {

// Past these the cache starts afresh.
constexpr std::size_t most_banks = 64;
constexpr std::size_t most_aliases = 2048;
constexpr std::size_t most_places = 200'000;

// Loaders and diagnostics write a word of control RAM, run it, and write another. That is interpreted, in such steps,
// until the RAM has been left alone for this long a visit.
constexpr Cycles unsettled_step{64};
constexpr int settled_cycles_per_visit = 2000;

template <typename Table>
Table* zeroed() {
    void* block = std::calloc(1, sizeof(Table));
    if (block == nullptr) throw std::bad_alloc();
    return static_cast<Table*>(block);
}

std::uint64_t key_of(const Entry& entry) { return std::bit_cast<std::uint64_t>(entry); }

// A bank is aligned and far larger than these small numbers.
std::uintptr_t alias_key(const Machine& machine, Bank bank) {
    return reinterpret_cast<std::uintptr_t>(machine.control_store.loaded(bank).get()) +
           static_cast<unsigned>(bank) * models.size() + static_cast<unsigned>(machine.model);
}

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

TraceCache::TraceCache(std::unique_ptr<Backend> backend, unsigned heat)
    : backend_(std::move(backend)), heat_(heat), no_entries_(zeroed<EntryTable>()) {
    clear();
}

void TraceCache::clear() {
    backend_->clear();
    banks_.clear();
    aliases_.clear();
    links_.assign(1, {});
}

void TraceCache::run(Machine& machine, Outputs& outputs, Cycle until) {
    outputs.host_call.reset();
    Run run(machine, outputs, until);
    run.code = backend_->start();
    while (machine.now < until && !outputs.host_call) {
        Cycle interpret_until = machine.now + Cycles{1};
        const TaskContext& context = machine.cpu.context(machine.cpu.task);
        if (!machine.cpu.successor && context.sequel == Sequel::none) {
            if (code_for(machine, context.bank) == nullptr) {
                interpret_until = machine.now + unsettled_step;
            } else {
                interpret_until = enter(run) ? machine.now + Cycles{1} : until;
            }
        }
        run_reference(machine, outputs, std::min(interpret_until, until));
    }
}

TraceCache::BankCode* TraceCache::known_code(const Machine& machine, Bank bank) const {
    const auto alias = aliases_.find(alias_key(machine, bank));
    return alias == aliases_.end() ? nullptr : alias->second.code;
}

TraceCache::BankCode* TraceCache::code_for(const Machine& machine, Bank bank) {
    BankCode* code = known_code(machine, bank);
    if (code != nullptr && backend_->has_room() && code->places.size() < most_places) return code;
    const Cycles left_alone = machine.now - machine.cpu.clock_resumes;
    if (bank >= Bank::ram0 && left_alone < Cycles{settled_cycles_per_visit * (heat_ - 1)}) return nullptr;
    if (code != nullptr || banks_.size() == most_banks || aliases_.size() == most_aliases) clear();

    const std::shared_ptr<const LoadedBank> words = machine.control_store.loaded(bank);
    auto same = std::ranges::find_if(banks_, [&](const std::unique_ptr<BankCode>& other) {
        return other->bank == bank && other->model == machine.model && other->words->decoded == words->decoded;
    });
    if (same == banks_.end()) {
        same = banks_.insert(same, std::make_unique<BankCode>(
                                       BankCode{words, bank, machine.model, Sparse<EntryTable>(zeroed<EntryTable>())}));
    }
    return aliases_.insert({alias_key(machine, bank), {words, same->get()}}).first->second.code;
}

// Returns false if the run is too near its end for the trace that comes next.
bool TraceCache::enter(Run& run) {
    Machine& machine = run.machine;
    for (unsigned bank = 0; bank < bank_count; ++bank) {
        const BankCode* code = known_code(machine, static_cast<Bank>(bank));
        run.tables[bank] = (code != nullptr ? code->entries : no_entries_).get();
    }
    run.note_slow_devices();
    run.note_quiet_time();
    const Code first = continue_task(run, 0, machine.cpu.just_switched ? Entry::just_switched : 0);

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
    BankCode* code = known_code(run.machine, cpu.context(cpu.task).bank);
    if (code == nullptr) return;
    Entry entry = link.target;
    if (link.kind == Exit::Kind::route) {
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

// Returns 0 until then.
std::uint32_t TraceCache::code_when_hot(Run& run, BankCode& code, const Entry& entry) {
    Place& place = code.places[key_of(entry)];
    if (place.code != 0 || ++place.visits < heat_) return place.code;

    translate(run, entry, trace_);
    for (Exit& exit : trace_.exits) {
        if (exit.kind == Exit::Kind::route) continue;
        exit.link = static_cast<std::uint32_t>(links_.size());
        links_.push_back({exit.kind, exit.target});
        if (exit.kind == Exit::Kind::jump) {
            const auto target = code.places.find(key_of(exit.target));
            exit.known_code = target == code.places.end() ? 0 : target->second.code;
        } else if (exit.kind == Exit::Kind::by_ir) {
            Sparse<IrTable>& table = code.ir_tables[key_of(exit.target)];
            if (!table) table.reset(zeroed<IrTable>());
            exit.ir_table = table->data();
        }
    }
    place.code = backend_->emit(trace_, sites_);
    for (std::size_t number = 0; number < sites_.size(); ++number)
        links_[trace_.exits[number].link].site = sites_[number];
    return place.code;
}

}  // namespace alto::native
