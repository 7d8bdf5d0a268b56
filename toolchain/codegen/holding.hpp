#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "toolchain/codegen/forms.hpp"

namespace alto::toolchain::codegen {

// An accumulator that nothing has touched since the top of the loop, and that may yet be claimed for a value.
inline constexpr Value unclaimed = -2;

// What the accumulators hold. Every other live value is in its home, and so are those here that are not dirty.
struct Holding {
    std::array<Value, accumulators> values{none, none, none, none};
    unsigned dirty = 0;  // A bit for each accumulator; copies of a value agree.

    // Written out, since the default calls memcmp and this is the compiler's hottest test.
    bool operator==(const Holding& other) const {
        return ((values[0] ^ other.values[0]) | (values[1] ^ other.values[1]) | (values[2] ^ other.values[2]) |
                (values[3] ^ other.values[3])) == 0 &&
               dirty == other.dirty;
    }

    unsigned places_of(Value value) const {
        return (values[0] == value) | (values[1] == value) << 1 | (values[2] == value) << 2 | (values[3] == value) << 3;
    }
    bool is_dirty(Value value) const { return (places_of(value) & dirty) != 0; }
    void set(unsigned accumulator, Value value, bool is_dirty = false) {
        values[accumulator] = value;
        dirty = (dirty & ~(1U << accumulator)) | static_cast<unsigned>(is_dirty) << accumulator;
    }
    void clean(Value value) { dirty &= ~places_of(value); }
    void keep_if(const auto& is_wanted) {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            if (values[accumulator] >= 0 && !is_wanted(values[accumulator])) set(accumulator, none);
        }
    }
    void forget(Value value) {
        keep_if([&](Value held) { return held != value; });
    }
};

namespace detail {

// Does the moves that overwrite nothing still to be moved, and returns those that are left.
unsigned make_free_moves(Holding& now, const Holding& to, unsigned moves, auto& out) {
    for (unsigned target = 0; target < accumulators; ++target) {
        const Value old = now.values[target];
        if ((moves >> target & 1) == 0 || (now.places_of(old) == 1U << target && (to.places_of(old) & moves) != 0))
            continue;
        out.move(std::countr_zero(now.places_of(to.values[target])), target, to.values[target]);
        now.values[target] = to.values[target];
        return make_free_moves(now, to, moves & ~(1U << target), out);
    }
    return moves;
}

void make_moves(Holding& now, const Holding& to, unsigned moves, auto& out) {
    const Holding before = now;
    while (moves != 0 && (moves = detail::make_free_moves(now, to, moves, out)) != 0) {
        // A cycle. One value steps aside, into an accumulator that is not yet needed, or else into its home.
        const unsigned blocked = std::countr_zero(moves);
        const Value value = now.values[blocked];
        unsigned spare = 0;
        while (spare < accumulators &&
               ((moves >> spare & 1) != 0 || (to.values[spare] != none && to.values[spare] == now.values[spare])))
            ++spare;
        if (spare < accumulators) {
            out.move(blocked, spare, value);
            now.values[spare] = value;
        } else {
            if (before.is_dirty(value)) out.store(blocked, value);
            moves &= ~to.places_of(value);
        }
        now.values[blocked] = none;
    }
}

}  // namespace detail

// Calls out.store, out.move and out.load for the instructions that turn one holding into another.
// `now` must hold no dead values.
void transfer(Holding now, const Holding& to, auto& out) {
    unsigned moves = 0;
    for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
        const Value value = now.values[accumulator];
        if ((now.dirty >> accumulator & 1) != 0 && !to.is_dirty(value)) {
            out.store(accumulator, value);
            now.clean(value);
        }
        const Value wanted = to.values[accumulator];
        if (wanted >= 0 && wanted != value && now.places_of(wanted) != 0) moves |= 1U << accumulator;
    }
    if (moves != 0) detail::make_moves(now, to, moves, out);
    for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
        const Value wanted = to.values[accumulator];
        if (wanted < 0 || now.values[accumulator] == wanted) continue;
        if (const unsigned copies = now.places_of(wanted) & to.places_of(wanted); copies != 0) {
            out.move(std::countr_zero(copies), accumulator, wanted);
        } else {
            out.load(accumulator, wanted);
        }
        now.values[accumulator] = wanted;
    }
}

}  // namespace alto::toolchain::codegen
