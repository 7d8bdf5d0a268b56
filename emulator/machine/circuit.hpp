#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "support/cycles.hpp"

// The hardware's hot logic is written once, as templates over a circuit. A circuit has a Value type with the usual
// operators and the functions below, and it reads and writes the machine's fields. DirectCircuit does so at once. The
// fast engine's circuit notes each operation down instead, and makes native code of them.
//
// Such logic cannot branch on a Value, except through rarely().
namespace alto {

using Number = std::int64_t;

template <typename T>
constexpr Number to_number(T value) {
    if constexpr (std::is_same_v<T, Cycle>) {
        return cycle_number(value);
    } else {
        return static_cast<Number>(value);
    }
}

template <typename T>
constexpr T from_number(Number number) {
    if constexpr (std::is_same_v<T, Cycle>) {
        return Cycle{Cycles{number}};
    } else {
        return static_cast<T>(number);
    }
}

// Conditions are 0 or 1.
constexpr Number is_zero(Number value) { return value == 0 ? 1 : 0; }
constexpr Number is_less(Number left, Number right) { return left < right ? 1 : 0; }
constexpr Number maximum(Number left, Number right) { return left < right ? right : left; }
constexpr Number choose(Number condition, Number if_true, Number if_false) {
    return condition != 0 ? if_true : if_false;
}

// Bits of a word, counted from the left.
template <int First, int Last = First, typename Value>
constexpr Value field(Value value) {
    return value >> (15 - Last) & ((1 << (Last - First + 1)) - 1);
}

struct DirectCircuit {
    using Value = Number;

    // A field keeps as many low bits as it has room for.
    template <typename T>
    static Value get(const T& place) {
        return to_number(place);
    }
    template <typename T>
    static void set(T& place, Value value) {
        place = from_number<T>(value);
    }

    template <typename T, std::size_t Size>
    static Value get(const std::array<T, Size>& places, Value index) {
        return get(places[index]);
    }
    template <typename T, std::size_t Size>
    static void set(std::array<T, Size>& places, Value index, Value value) {
        set(places[index], value);
    }

    template <typename Row, std::size_t Size>
    static Value get(const std::array<Row, Size>& rows, Value row, std::size_t column) {
        return get(rows[row][column]);
    }
    template <typename Row, std::size_t Size>
    static void set(std::array<Row, Size>& rows, Value row, std::size_t column, Value value) {
        set(rows[row][column], value);
    }

    // For a constant table that outlives all machines.
    template <typename T, std::size_t Size>
    static Value look_up(const std::array<T, Size>& table, Value index) {
        return to_number(table[index]);
    }

    // May also be true when the condition is not, so the code that it guards must be right in every case.
    static bool rarely(Value condition) { return __builtin_expect(condition, 0) != 0; }
};

}  // namespace alto
