#pragma once

#include "emulator/machine/model.hpp"
#include "microcode/microinstruction.hpp"

namespace alto {

constexpr MemoryUse memory_use_of(BusSource source, F1 f1, F2 f2) {
    if (f1 == F1::load_mar) return MemoryUse::start;
    if (source == BusSource::memory) return MemoryUse::read;
    return f2 == F2::store ? MemoryUse::store : MemoryUse::none;
}

// A microinstruction with its fields apart, and what follows from them in any task worked out once.
struct alignas(16) Decoded {
    Decoded() = default;
    Decoded(Microinstruction word, const ConstantMemory& constants)
        : next(word.next()),
          rsel(static_cast<std::uint8_t>(word.rsel())),
          aluf(word.aluf()),
          f1(word.f1()),
          f2(word.f2()),
          source(word.uses_constant() ? BusSource::none : word.bus_source()),
          constant(word.uses_constant() || source >= BusSource::task_4 ? constants[word.constant_address()] : all_ones),
          loads_t(word.loads_t()),
          t_from_alu(t_loads_from_alu(aluf)),
          loads_l(word.loads_l()),
          memory_use(memory_use_of(source, f1, f2)) {}

    MicroAddress next = 0;
    std::uint8_t rsel = 0;
    Aluf aluf{};
    F1 f1{};
    F2 f2{};
    BusSource source{};        // With a constant, BS only helps to address it.
    Word constant = all_ones;  // ANDed into the bus: the constant asked for, or the mask of sources 4 to 7.
    bool loads_t = false;
    bool t_from_alu = false;
    bool loads_l = false;
    MemoryUse memory_use = MemoryUse::none;

    bool operator==(const Decoded&) const = default;
};

}  // namespace alto
