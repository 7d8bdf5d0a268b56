#pragma once

#include <array>
#include <optional>

#include "emulator/machine/model.hpp"
#include "microcode/firmware.hpp"

namespace alto {

// Microcode in ROM and RAM, and the constants.
struct ControlStore {
    std::array<MicrocodeBank, bank_count> banks{};
    ConstantMemory constants{};

    MicrocodeBank& bank(Bank which) { return banks[static_cast<unsigned>(which)]; }
    const MicrocodeBank& bank(Bank which) const { return banks[static_cast<unsigned>(which)]; }

    // RDRAM and WRTRAM, which take the control RAM address register and see words in their stored form.
    Word read_ram(const ModelTraits& model, Word address) const {
        const std::optional<Bank> selected = ram_bank(model, address);
        if (!selected) return all_ones;
        const std::uint32_t stored = bank(*selected)[bits<6, 15>(address)].stored();
        return word(bit<5>(address) ? stored >> 16 : stored);
    }

    void write_ram(const ModelTraits& model, Word address, Word high, Word low) {
        if (const std::optional<Bank> selected = ram_bank(model, address)) {
            bank(*selected)[bits<6, 15>(address)] = Microinstruction::from_stored(std::uint32_t{high} << 16 | low);
        }
    }

    bool operator==(const ControlStore&) const = default;
    void visit_state(auto& visit) {
        for (MicrocodeBank& words : banks) {
            for (Microinstruction& instruction : words) visit("microcode", instruction.logical);
        }
        visit("constants", constants);
    }

private:
    static std::optional<Bank> ram_bank(const ModelTraits& model, Word address) {
        const unsigned number = model.ram_banks > 1 ? bits<2, 3>(address) : 0;
        const bool selects_rom = bit<4>(address);
        if (selects_rom || number >= model.ram_banks) return std::nullopt;
        return static_cast<Bank>(static_cast<unsigned>(Bank::ram0) + number);
    }
};

}  // namespace alto
