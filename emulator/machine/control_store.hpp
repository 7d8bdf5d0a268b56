#pragma once

#include <array>
#include <memory>

#include "emulator/machine/decoded.hpp"
#include "microcode/firmware.hpp"

namespace alto {

using DecodedBank = std::array<Decoded, bank_words>;

struct LoadedBank {
    DecodedBank decoded{};
    MicrocodeBank words{};
};

// Microcode in ROM and RAM, and the constants. Copies share each bank until one of them writes to it, so whoever
// holds on to a bank knows that it will not change.
class ControlStore {
public:
    // RAM starts as logical zeros.
    explicit ControlStore(const Firmware& firmware);

    const std::shared_ptr<LoadedBank>& loaded(Bank which) const { return banks_[static_cast<unsigned>(which)]; }
    const MicrocodeBank& bank(Bank which) const { return loaded(which)->words; }
    const DecodedBank& decoded(Bank which) const { return loaded(which)->decoded; }
    const ConstantMemory& constants() const { return *constants_; }

    // The only way in, so that the decoded form is never stale. It reaches ROM too, for debuggers.
    void write(Bank which, MicroAddress address, Microinstruction instruction);
    void load(Bank which, const MicrocodeBank& words);

    // RDRAM and WRTRAM, which take the control RAM address register and see words in their stored form.
    Word read_ram(const ModelTraits& model, Word address) const;
    void write_ram(const ModelTraits& model, Word address, Word high, Word low);

    bool operator==(const ControlStore& other) const;
    void visit_state(auto& visit) {
        ConstantMemory values = constants();
        visit("constants", values);
        if (visit.loading) constants_ = std::make_shared<const ConstantMemory>(values);
        for (unsigned number = 0; number < bank_count; ++number) {
            MicrocodeBank words = bank(static_cast<Bank>(number));
            for (Microinstruction& instruction : words) visit("microcode", instruction.logical);
            if (visit.loading) load(static_cast<Bank>(number), words);
        }
    }

private:
    std::shared_ptr<const ConstantMemory> constants_;
    std::array<std::shared_ptr<LoadedBank>, bank_count> banks_;
};

}  // namespace alto
