#include <gtest/gtest.h>

#include "emulator/engine/engine.hpp"
#include "emulator/machine/functions.hpp"
#include "microcode/constants.hpp"
#include "tests/helpers/bisect.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

struct World {
    Machine machine;
    Outputs outputs;
};

bool same_world(const World& one, const World& other) {
    return one.machine == other.machine && one.outputs.picture == other.outputs.picture &&
           one.outputs.tripped == other.outputs.tripped && one.outputs.sector_writes == other.outputs.sector_writes &&
           one.outputs.ethernet.symbols == other.outputs.ethernet.symbols &&
           one.outputs.ethernet.frames_received == other.outputs.ethernet.frames_received;
}

auto running_on(Engine& engine) {
    return [&engine](World& world, Cycle until) {
        while (world.machine.now < until) engine.run(world.machine, world.outputs, until);
    };
}

// Wholly random words soon fall into a short loop in the most urgent task. So each seed also has a style: how often a
// word yields, blocks, or does one of the things that end a trace.
class RandomMicrocode {
public:
    explicit RandomMicrocode(std::uint64_t seed) : dice_(seed) {}

    World world() {
        Firmware firmware{bank(), bank(), standard_constants()};
        if (chance(30)) std::ranges::generate(firmware.constants, [&] { return word(dice_() | dice_()); });
        World made{Machine(static_cast<Model>(dice_() % models.size()), firmware, Host{042})};
        Machine& machine = made.machine;
        for (const Bank ram : {Bank::ram0, Bank::ram1, Bank::ram2}) machine.control_store.load(ram, bank());
        for (Word& value : machine.cpu.r) value = word(dice_());
        for (Word address = 0; address < io_page; ++address)
            machine.poke(location(address), word(address * 40503U ^ salt_));
        if (chance(70)) machine.disk.drives().change_pack(0, blank);
        const Word across = word(dice_());
        machine.mouse.move(across, word(dice_()));
        if (chance(30)) made.outputs.tripwires = tripwires();
        return made;
    }

    void disturb(Machine& machine) {
        if (chance(10)) machine.reset();
        if (!chance(30)) return;
        const std::size_t length = dice_() % 30;
        const ethernet::Frame frame{machine.now + Cycles{1 + dice_() % 100}, ethernet::Packet(length, word(dice_()))};
        const auto sender = static_cast<ethernet::Station>(++frames_);
        for (const ethernet::Symbol& symbol : ethernet::symbols_of(frame)) machine.ethernet.hear({sender, symbol});
    }

    std::mt19937_64& dice() { return dice_; }

private:
    bool chance(std::uint64_t percent) { return dice_() % 100 < percent; }

    Microinstruction instruction() {
        Microinstruction random{static_cast<std::uint32_t>(dice_())};
        const auto set_f1 = [&](F1 f1) {
            random.logical = (random.logical & ~0xF0000U) | static_cast<unsigned>(f1) << 16;
        };
        const F1 f1 = random.f1();
        const bool interpreted =
            f1 == emulator_task::startf || f1 == emulator_task::rdram || f1 == emulator_task::wrtram;
        if (interpreted && chance(tame_)) set_f1(F1::load_mar);
        if (chance(yielding_)) set_f1(chance(65) ? F1::task : F1::block);
        if (chance(5)) set_f1(ethernet_task::epfct);
        return random;
    }

    std::shared_ptr<const Tripwires> tripwires() {
        const auto wires = std::make_shared<Tripwires>();
        wires->instruction = [chosen = dice_() % 300](Task, Bank, MicroAddress address, const Decoded&) {
            return address % 300 == chosen;
        };
        for (int count = 0; count < 2000; ++count)
            wires->watch(static_cast<Location>(dice_() % Memory::size), static_cast<Tripwires::Access>(1 << count % 3));
        return wires;
    }

    MicrocodeBank bank() {
        MicrocodeBank words{};
        std::ranges::generate(words, [&] { return instruction(); });
        return words;
    }

    std::mt19937_64 dice_;
    std::uint64_t yielding_ = dice_() % 60;
    std::uint64_t tame_ = chance(50) ? 100 : dice_() % 100;
    std::uint64_t salt_ = dice_();
    unsigned frames_ = 0;
    static inline const media::Pack blank{media::DriveKind::diablo31};
};

void compare_engines(std::uint64_t seed, Engine& fast, std::uint64_t& final_states) {
    Engine reference(EngineKind::reference);
    RandomMicrocode random(seed);
    World world = random.world();
    for (int stop = 0; stop < 12; ++stop) {
        const Cycle from = world.machine.now;
        const auto differs = run_both(world, from, from + random_span(random.dice(), Cycles{60'000}),
                                      running_on(reference), running_on(fast), same_world);
        ASSERT_FALSE(differs) << "seed " << seed << " first differs at cycle " << cycle_number(*differs);
        random.disturb(world.machine);
        world.outputs.tripped = never;
    }
    if (seed % 5 == 0) final_states ^= state_hash(world.machine);
}

void compare_on_many_seeds(EngineKind kind) {
    const std::uint64_t seeds = soaking() ? 20'000 : 150;
    Engine eager(kind, 1);
    Engine usual(kind);
    std::uint64_t final_states = 0;
    for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed)
        compare_engines(seed, seed % 4 == 0 ? usual : eager, final_states);
    testing::Test::RecordProperty("final_states", std::to_string(final_states));  // Other hosts must get the same.
}

TEST(FastEngineSoak, AgreesWithTheReferenceOnRandomMicrocode) { compare_on_many_seeds(EngineKind::fast); }

TEST(PortableEngineSoak, AgreesWithTheReferenceOnRandomMicrocode) { compare_on_many_seeds(EngineKind::portable); }

TEST(Bisection, FindsTheFirstCycleAtWhichTwoRunsDiffer) {
    std::int64_t world = 0;
    const auto count = [](std::int64_t& state, Cycle until) { state = cycle_number(until); };
    const auto stumble = [](std::int64_t& state, Cycle until) {
        state = std::min<std::int64_t>(cycle_number(until), 376);
    };
    EXPECT_EQ(run_both(world, Cycle{}, Cycle{Cycles{1000}}, count, stumble, std::equal_to<>()), Cycle{Cycles{377}});
}

}  // namespace
}  // namespace alto::test
