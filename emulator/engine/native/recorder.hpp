#pragma once

#include <optional>
#include <span>
#include <vector>

#include "emulator/engine/native/expressions.hpp"
#include "emulator/engine/native/run.hpp"

namespace alto::native {

// The circuit that records a trace. It changes nothing in the machine, whose fields only give it places and samples.
//
// Stores wait for the end of their instruction, so that a guard can still go back to its start. Those to T, L and the
// other registers that nearly every instruction loads wait for an exit, by which time most have been overwritten.
class Recorder {
public:
    using Value = Symbolic;

    Recorder(Run& run, Task task, Trace& trace);

    // The circuit.
    Machine& machine() const { return run_.machine; }
    const ModelTraits& model() const { return run_.machine.traits(); }
    Outputs& outputs() const { return run_.outputs; }
    Task task() const { return task_; }
    Value now() const { return now_; }

    template <typename T>
    Value get(const T& place) {
        return load(array_at(place, 1, sizeof place), 0);
    }
    template <typename T>
    void set(T& place, Value value) {
        store(array_at(place, 1, sizeof place), 0, value);
    }
    template <typename T, std::size_t Size>
    Value get(const std::array<T, Size>& places, Value index) {
        return load(array_at(places[0], Size, sizeof(T)), index);
    }
    template <typename T, std::size_t Size>
    void set(std::array<T, Size>& places, Value index, Value value) {
        store(array_at(places[0], Size, sizeof(T)), index, value);
    }
    template <typename Row, std::size_t Size>
    Value get(const std::array<Row, Size>& rows, Value row, std::size_t column) {
        return load(array_at(rows[0][column], Size, sizeof(Row)), row);
    }
    template <typename Row, std::size_t Size>
    void set(std::array<Row, Size>& rows, Value row, std::size_t column, Value value) {
        store(array_at(rows[0][column], Size, sizeof(Row)), row, value);
    }
    template <typename T, std::size_t Size>
    Value look_up(const std::array<T, Size>& table, Value index) {
        static_assert(sizeof(T) == 1);
        return look_up(std::span(reinterpret_cast<const std::uint8_t*>(table.data()), Size), index);
    }

    bool rarely(Value condition);
    void meet_devices();

    template <typename Function, typename... Values>
    Value call(Function /*function*/, Values... values) {
        return call_helper(call_function<Function, sizeof...(values)>, values...);
    }
    template <Timed Device, typename Function, typename... Values>
    void call_timed(Function /*function*/, Values... values) {
        meet_devices();
        call_helper(call_timed_function<Function, sizeof...(values)>, values...);
    }

    // For the translator. `retry` is the exit that runs this instruction again with care.
    // Without one, the instruction takes its rare paths.
    void begin_instruction(std::optional<Exit> retry);
    void end_instruction();
    void wait_until(Value time) { now_ = maximum(now_, time); }

    // Says what a field holds already, or that nobody will read it again.
    template <typename T>
    void assume(const T& place, Value value) {
        field(array_at(place, 1, sizeof place).address) = {array_at(place, 1, sizeof place).address, value, value};
    }
    template <typename T>
    void forget(const T& place) {
        std::erase_if(fields_,
                      [&](const Field& known) { return known.address == array_at(place, 1, sizeof place).address; });
    }

    // An exit with the time and the waiting stores as they are now.
    Exit exit(Exit::Kind kind, Entry target);
    template <typename T>
    void store_on(Exit& taken, const T& place, Value value) {
        taken.stores.push_back(narrowed(array_at(place, 1, sizeof place).address, value));
    }

    void leave_if(Value condition, bool is_true, Exit taken);

private:
    struct Array {
        const std::uint8_t* first = nullptr;
        std::size_t count = 0;
        std::size_t stride = 0;
        Number may = 0;
        Address address;
    };

    // What is known of a place with a fixed address.
    struct Field {
        Address address;
        Value value;
        std::optional<Value> in_memory;
    };

    template <typename T>
    Array array_at(const T& first, std::size_t count, std::size_t stride) const {
        const Number may =
            std::is_same_v<T, bool> ? 1 : static_cast<Number>(~std::uint64_t{0} >> (64 - 8 * sizeof first));
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(&first);
        return {bytes, count, stride, may, locate(bytes, sizeof first)};
    }

    Address locate(const std::uint8_t* place, std::size_t size) const;
    bool waits_for_exit(const Address& address) const;
    Field& field(const Address& address);
    Store narrowed(const Address& address, Value value);
    Node indexed(Operation operation, const Array& array, Value index);

    Value load(const Array& array, Value index);
    void store(const Array& array, Value index, Value value);
    Value look_up(std::span<const std::uint8_t> table, Value index);
    Value call_helper(Helper helper, Value a = 0, Value b = 0);
    void commit_stores();

    Run& run_;
    Task task_;
    Trace& trace_;
    Expressions expressions_;
    Value now_;
    std::vector<Field> fields_;

    // Of the present instruction.
    std::vector<Node> waiting_stores_;
    std::optional<Exit> retry_;
    bool met_devices_ = false;
};

}  // namespace alto::native
