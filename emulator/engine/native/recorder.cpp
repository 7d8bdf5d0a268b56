#include "emulator/engine/native/recorder.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace alto::native {
namespace {

std::intptr_t address_value(const void* place) { return reinterpret_cast<std::intptr_t>(place); }

// Whether the address is in the machine, from `first` to `last`.
bool among(const Address& address, const Machine& machine, const auto& first, const auto& last) {
    const std::intptr_t place = address_value(&machine) + address.offset;
    return address.base == Base::machine && place >= address_value(&first) && place < address_value(&last + 1);
}

Number sample_at(const std::uint8_t* place, std::size_t size) {
    Number value = 0;
    std::memcpy(&value, place, size);
    return value;
}

}  // namespace

Recorder::Recorder(Run& run, Task task, Trace& trace)
    : run_(run),
      task_(task),
      trace_(trace),
      expressions_(trace.nodes),
      now_(expressions_.append({Operation::start_time}, {.sample = to_number(run.machine.now)})) {}

Address Recorder::locate(const std::uint8_t* place, std::size_t size) const {
    Address found;
    const auto consider = [&](Base base, const auto& object) {
        const std::intptr_t offset = address_value(place) - address_value(&object);
        if (offset >= 0 && offset < std::intptr_t{sizeof object})
            found = {base, static_cast<std::uint8_t>(size), 0, offset};
    };
    consider(Base::machine, run_.machine);
    consider(Base::memory, run_.machine.memory.cells());
    consider(Base::outputs, run_.outputs);
    consider(Base::run, run_);
    return found;
}

bool Recorder::waits_for_exit(const Address& address) const {
    const Machine& own = machine();
    return among(address, own, own.cpu.t, own.cpu.m) || among(address, own, own.cpu.ram_address, own.cpu.ram_address) ||
           among(address, own, own.reference, own.reference) || address == array_at(run_.sample, 1, 0).address;
}

Recorder::Field& Recorder::field(const Address& address) {
    const auto known = std::ranges::find(fields_, address, &Field::address);
    return known != fields_.end() ? *known : fields_.emplace_back(Field{address});
}

// A store of a word drops the bits above it by itself.
Store Recorder::narrowed(const Address& address, Value value) {
    const auto [whole, mask] = expressions_.split(value, Operation::bit_and, 0);
    return {address, (address.size == sizeof(Word) && mask == all_ones ? whole : value).operand()};
}

Node Recorder::indexed(Operation operation, const Array& array, Value index) {
    constexpr std::size_t widest_scale = 8;
    const auto [rest, step] =
        index.is_constant() ? std::pair(Value{}, index.constant()) : expressions_.split(index, Operation::add, 0);
    Node node{.operation = operation, .a = rest.operand(), .address = array.address};
    node.address.offset += step * static_cast<Number>(array.stride);
    if (index.is_constant()) return node;
    node.address.scale = static_cast<std::uint8_t>(std::min(array.stride, widest_scale));
    node.a = (rest << std::countr_zero(array.stride / node.address.scale)).operand();
    return node;
}

Symbolic Recorder::load(const Array& array, Value index) {
    const Node node = indexed(Operation::load, array, index);
    const auto known = index.is_constant() ? std::ranges::find(fields_, node.address, &Field::address) : fields_.end();
    if (known != fields_.end()) return known->value;

    const std::size_t sampled = static_cast<std::size_t>(index.sample()) % array.count;
    const Value value =
        expressions_.append(node, {array.may, 0, sample_at(array.first + sampled * array.stride, array.address.size)});
    const bool cheaper_to_load_again = node.address.base == Base::run && !waits_for_exit(node.address);
    if (index.is_constant() && !cheaper_to_load_again) fields_.push_back({node.address, value, value});
    return value;
}

void Recorder::store(const Array& array, Value index, Value value) {
    Node node = indexed(Operation::store, array, index);
    if (index.is_constant()) {
        Field& known = field(node.address);
        known.value = value;
        if (waits_for_exit(node.address) || known.in_memory == value) return;
        known.in_memory = value;
    } else {
        const auto span = static_cast<std::intptr_t>(array.count * array.stride);
        std::erase_if(fields_, [&](const Field& known) {
            const std::intptr_t offset = known.address.offset - array.address.offset;
            return known.address.base == array.address.base && offset >= 0 && offset < span &&
                   !waits_for_exit(known.address);
        });
    }
    node.b = narrowed(node.address, value).value;
    waiting_stores_.push_back(node);
}

Symbolic Recorder::look_up(std::span<const std::uint8_t> table, Value index) {
    const Number sample = table[static_cast<std::size_t>(index.sample()) % table.size()];
    if (index.is_constant()) return sample;
    const Array array{table.data(), table.size(), 1, 0377, {Base::table, 1, 0, address_value(table.data())}};
    return expressions_.append_once(indexed(Operation::load, array, index), {array.may, 0, sample});
}

void Recorder::commit_stores() {
    for (const Node& node : waiting_stores_) expressions_.append(node, {});
    waiting_stores_.clear();
}

// A helper may have effects, so from here on the instruction cannot be run again.
Symbolic Recorder::call_helper(Helper helper, Value a, Value b) {
    retry_.reset();
    commit_stores();
    std::erase_if(fields_, [&](const Field& known) { return !waits_for_exit(known.address); });
    return expressions_.append({Operation::call, a.operand(), b.operand(), now_.operand(), {}, helper}, {all_ones});
}

bool Recorder::rarely(Value condition) {
    if (condition.is_constant()) return condition.constant() != 0;
    if (!retry_) return true;
    leave_if(condition, true, *retry_);
    return false;
}

void Recorder::meet_devices() {
    if (!std::exchange(met_devices_, true) && rarely(is_zero(is_less(now_, get(run_.deadline)))))
        call_helper(native::meet_devices);
}

void Recorder::begin_instruction(std::optional<Exit> retry) {
    retry_ = std::move(retry);
    met_devices_ = false;
}

void Recorder::end_instruction() {
    commit_stores();
    now_ = now_ + 1;
}

Exit Recorder::exit(Exit::Kind kind, Entry target) {
    Exit taken{.kind = kind, .target = target, .now = now_.operand()};
    taken.stores.reserve(16);
    for (const Field& known : fields_) {
        if (known.in_memory != known.value) taken.stores.push_back(narrowed(known.address, known.value));
    }
    return taken;
}

void Recorder::leave_if(Value condition, bool is_true, Exit taken) {
    for (; const Node* test = expressions_.made_by(condition, Operation::zero); is_true = !is_true) {
        condition = expressions_.value_of(test->a);
    }
    Node guard{is_true ? Operation::leave_if_not_zero : Operation::leave_if_zero, condition.operand()};
    if (const Node* test = expressions_.made_by(condition, Operation::less)) {
        guard = {is_true ? Operation::leave_if_less : Operation::leave_if_not_less, test->a, test->b};
    }
    guard.exit = trace_.exits.size();
    expressions_.append(guard, {});
    trace_.exits.push_back(std::move(taken));
}

}  // namespace alto::native
