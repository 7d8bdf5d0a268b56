#include "emulator/machine/control_store.hpp"

#include <algorithm>
#include <optional>

namespace alto {
namespace {

std::optional<Bank> ram_bank(const ModelTraits& model, Word address) {
    const unsigned number = model.ram_banks > 1 ? bits<2, 3>(address) : 0;
    const bool selects_rom = bit<4>(address);
    if (selects_rom || number >= model.ram_banks) return std::nullopt;
    return static_cast<Bank>(static_cast<unsigned>(Bank::ram0) + number);
}

}  // namespace

ControlStore::ControlStore(const Firmware& firmware)
    : constants_(std::make_shared<const ConstantMemory>(firmware.constants)) {
    banks_.fill(std::make_shared<LoadedBank>());
    load(Bank::rom0, firmware.rom0);
    if (firmware.rom1) load(Bank::rom1, *firmware.rom1);
}

bool ControlStore::operator==(const ControlStore& other) const {
    const auto words = [](const std::shared_ptr<LoadedBank>& bank) -> const MicrocodeBank& { return bank->words; };
    return constants() == other.constants() && std::ranges::equal(banks_, other.banks_, {}, words, words);
}

void ControlStore::write(Bank which, MicroAddress address, Microinstruction instruction) {
    std::shared_ptr<LoadedBank>& bank = banks_[static_cast<unsigned>(which)];
    const Decoded decoded(instruction, constants());
    if (bank->words.at(address) == instruction && bank->decoded[address] == decoded) return;
    if (bank.use_count() > 1) bank = std::make_shared<LoadedBank>(*bank);
    bank->words[address] = instruction;
    bank->decoded[address] = decoded;
}

void ControlStore::load(Bank which, const MicrocodeBank& words) {
    for (std::size_t address = 0; address < bank_words; ++address)
        write(which, static_cast<MicroAddress>(address), words[address]);
}

Word ControlStore::read_ram(const ModelTraits& model, Word address) const {
    const std::optional<Bank> selected = ram_bank(model, address);
    if (!selected) return all_ones;
    const std::uint32_t stored = bank(*selected)[bits<6, 15>(address)].stored();
    return word(bit<5>(address) ? stored >> 16 : stored);
}

void ControlStore::write_ram(const ModelTraits& model, Word address, Word high, Word low) {
    if (const std::optional<Bank> selected = ram_bank(model, address)) {
        write(*selected, word(bits<6, 15>(address)), Microinstruction::from_stored(std::uint32_t{high} << 16 | low));
    }
}

}  // namespace alto
