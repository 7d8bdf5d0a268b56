#pragma once

#include <array>

#include "emulator/machine/decoded.hpp"
#include "microcode/firmware.hpp"

namespace alto {

// Microcode in ROM and RAM, and the constants.
class ControlStore {
public:
    using DecodedBank = std::array<Decoded, bank_words>;

    // RAM starts as logical zeros.
    explicit ControlStore(const Firmware& firmware);

    const MicrocodeBank& bank(Bank which) const { return banks_[static_cast<unsigned>(which)]; }
    const DecodedBank& decoded(Bank which) const { return decoded_[static_cast<unsigned>(which)]; }
    const ConstantMemory& constants() const { return constants_; }

    // The only way in, so that the decoded form is never stale. It reaches ROM too, for debuggers.
    void write(Bank which, MicroAddress address, Microinstruction instruction);
    void load(Bank which, const MicrocodeBank& words);

    // RDRAM and WRTRAM, which take the control RAM address register and see words in their stored form.
    Word read_ram(const ModelTraits& model, Word address) const;
    void write_ram(const ModelTraits& model, Word address, Word high, Word low);

    bool operator==(const ControlStore& other) const {
        return banks_ == other.banks_ && constants_ == other.constants_;
    }
    void visit_state(auto& visit) {
        visit("constants", constants_);
        for (unsigned number = 0; number < bank_count; ++number) {
            for (Microinstruction& instruction : banks_[number]) visit("microcode", instruction.logical);
            if (visit.loading) load(static_cast<Bank>(number), banks_[number]);
        }
    }

private:
    ConstantMemory constants_;
    std::array<MicrocodeBank, bank_count> banks_{};
    std::array<DecodedBank, bank_count> decoded_{};
};

}  // namespace alto
