#include <random>

#include "tests/emulator/machine/rig.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

// Random words, with enough TASKs and BLOCKs that every task runs, on a machine with a pack and a noisy cable.
Machine random_machine(std::mt19937& random) {
    Firmware firmware{.constants = roms::built_in_firmware().constants};
    Machine machine(static_cast<Model>(random() % models.size()), firmware, Host{042});
    for (unsigned bank = 0; bank < bank_count; ++bank) {
        for (MicroAddress address = 0; address < bank_words; ++address) {
            auto logical = static_cast<std::uint32_t>(random());
            if (random() % 3 == 0) logical = (logical & ~0xF0000U) | (random() % 2 == 0 ? 0x20000 : 0x30000);
            machine.control_store.write(static_cast<Bank>(bank), address, {logical});
        }
    }
    for (Word& value : machine.cpu.r) value = word(random());
    machine.disk.drives().change_pack(0, media::Pack(static_cast<media::DriveKind>(random() % 2)));
    machine.mouse.move(word(random() % 500), word(random() % 500));
    for (std::int64_t start = 1; start < 30'000; start += 3000) {
        const ethernet::Frame frame{cycle(start), ethernet::Packet(random() % 8, word(random()))};
        for (const ethernet::Symbol& symbol : ethernet::symbols_of(frame)) machine.ethernet.hear({{}, symbol});
    }
    return machine;
}

TEST(StoppingSoak, NeverChangesTheOutcomeOfRandomMicrocodeOnEitherEngine) {
    const unsigned trials = test::soaking() ? 600 : 40;
    std::array engines{Engine(EngineKind::reference), eager_engine()};
    TaskSet seen;
    for (unsigned seed = 0; seed < trials; ++seed) {
        std::mt19937 random(seed);
        Machine whole = random_machine(random);
        Machine cut = whole;
        const auto whole_outputs = std::make_unique<Outputs>();
        const auto cut_outputs = std::make_unique<Outputs>();
        const Cycle end = cycle(30'000);
        run_engine(engines[seed % 2], whole, *whole_outputs, end);
        while (cut.now < end) {
            run_engine(engines[seed / 2 % 2], cut, *cut_outputs,
                       std::min(end, cut.now + Cycles{1 + random() % (1U << random() % 8)}));
            seen.add(cut.cpu.task);
        }
        ASSERT_TRUE(whole == cut && state_hash(whole) == state_hash(cut)) << "seed " << seed;
        ASSERT_TRUE(whole_outputs->picture == cut_outputs->picture) << "seed " << seed;
        ASSERT_TRUE(whole_outputs->ethernet.symbols == cut_outputs->ethernet.symbols) << "seed " << seed;
        ASSERT_TRUE(whole_outputs->sector_writes == cut_outputs->sector_writes) << "seed " << seed;
    }
    for (const unsigned task : {000, 004, 007, 010, 011, 012, 013, 014, 016}) {
        EXPECT_TRUE(seen.has(static_cast<Task>(task))) << "task " << task << " never ran";
    }
}

}  // namespace
}  // namespace alto::test
