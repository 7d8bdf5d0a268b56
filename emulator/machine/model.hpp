#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "support/cycles.hpp"

namespace alto {

enum class Model : std::uint8_t { alto1, alto2, alto2_2k, alto2_3k };

// Banks of the control store.
enum class Bank : std::uint8_t { rom0, rom1, ram0, ram1, ram2 };
inline constexpr unsigned bank_count = 5;

// Where SWMODE goes: by the present bank, then by the 0600 bits of the address.
using BankSwitch = std::array<std::array<Bank, 4>, bank_count>;

// What an instruction waits for. One that does two of these waits for the later.
enum class MemoryUse : std::uint8_t { none, store, read, start };

struct ModelTraits {
    std::string_view name;
    bool alto2_memory;  // Latched reads, early stores, error registers and four banks.
    std::array<Cycles, 4> memory_waits;
    unsigned ram_banks;
    unsigned s_banks;
    BankSwitch bank_switch;

    // How long after MAR the memory is ready.
    constexpr Cycles wait_for(MemoryUse use) const { return memory_waits[static_cast<unsigned>(use)]; }
};

namespace bank_switches {

using enum Bank;
inline constexpr std::array<Bank, 4> to_rom0{rom0, rom0, rom0, rom0};
inline constexpr BankSwitch one_k{{{ram0, ram0, ram0, ram0}, to_rom0, to_rom0, to_rom0, to_rom0}};
inline constexpr BankSwitch two_k_rom{
    {{ram0, ram0, rom1, rom1}, {rom0, rom0, ram0, ram0}, {rom0, rom0, rom1, rom1}, to_rom0, to_rom0}};
inline constexpr BankSwitch three_k_ram{
    {{ram0, ram2, ram1, ram0}, to_rom0, {rom0, ram2, ram1, ram1}, {rom0, ram2, ram0, ram0}, {rom0, ram1, ram0, ram0}}};

}  // namespace bank_switches

inline constexpr std::array alto1_waits{Cycles{0}, Cycles{4}, Cycles{4}, Cycles{6}};
inline constexpr std::array alto2_waits{Cycles{0}, Cycles{2}, Cycles{4}, Cycles{5}};

inline constexpr std::array<ModelTraits, 4> models{{
    {"alto1", false, alto1_waits, 1, 1, bank_switches::one_k},
    {"alto2", true, alto2_waits, 1, 1, bank_switches::one_k},
    {"alto2-2k", true, alto2_waits, 1, 1, bank_switches::two_k_rom},
    {"alto2-3k", true, alto2_waits, 3, 8, bank_switches::three_k_ram},
}};

constexpr const ModelTraits& traits_of(Model model) { return models[static_cast<unsigned>(model)]; }

// Ignores letter case.
std::optional<Model> model_named(std::string_view name);

}  // namespace alto
