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

struct ModelTraits {
    std::string_view name;
    bool alto2_memory;   // Latched reads, early stores, error registers and four banks.
    Cycles first_store;  // These three count from the cycle of MAR.
    Cycles first_read;
    Cycles next_reference;
    unsigned ram_banks;
    unsigned s_banks;
    BankSwitch bank_switch;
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

inline constexpr std::array<ModelTraits, 4> models{{
    {"alto1", false, Cycles{4}, Cycles{4}, Cycles{6}, 1, 1, bank_switches::one_k},
    {"alto2", true, Cycles{2}, Cycles{4}, Cycles{5}, 1, 1, bank_switches::one_k},
    {"alto2-2k", true, Cycles{2}, Cycles{4}, Cycles{5}, 1, 1, bank_switches::two_k_rom},
    {"alto2-3k", true, Cycles{2}, Cycles{4}, Cycles{5}, 3, 8, bank_switches::three_k_ram},
}};

constexpr const ModelTraits& traits_of(Model model) { return models[static_cast<unsigned>(model)]; }

// Ignores letter case.
std::optional<Model> model_named(std::string_view name);

}  // namespace alto
