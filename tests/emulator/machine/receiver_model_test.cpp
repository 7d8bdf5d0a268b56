#include <random>

#include "tests/emulator/machine/rig.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

struct Reception {
    std::vector<Word> words;
    Word status = 0;

    bool operator==(const Reception&) const = default;
};

constexpr int trial_cycles = 1200;
using Levels = std::array<bool, trial_cycles + 2>;

bool carrier(const Levels& high, int at) { return high[at] || high[at - 1] || high[at - 2]; }

// From a rising edge until carrier drops, which is where it leaves `at`.
Reception decode_plainly(const Levels& high, int& at) {
    Reception got;
    Word shifted = 0;
    Word crc = 0;
    int count = -1;  // The start bit.
    for (const int edge = at; carrier(high, at); ++at) {
        if ((at - edge) % 2 == 0 || !(high[at - 1] || high[at])) continue;
        const bool value = high[at - 1];
        crc = word(crc << 1 ^ (bit<0>(crc) != value ? 0x8005 : 0));
        shifted = word(shifted << 1 | (value ? 1 : 0));
        if (++count > 0 && count % 16 == 0) got.words.push_back(shifted);
    }
    got.status = (crc != 0 ? 010 : 0) | (count % 16 != 0 ? 1 : 0);
    return got;
}

// The receiver as the hardware is described: a cycle at a time, from the level of the cable alone.
Reception receive_plainly(const Levels& high, int at) {
    while (carrier(high, at)) ++at;
    for (; at < trial_cycles; ++at) {
        if (!high[at]) continue;
        Reception got = decode_plainly(high, at);
        if (!got.words.empty()) return got;
    }
    return {};
}

// Three stations send a frame each, which may overlap, stop short or end in a jam.
Levels make_noise(std::mt19937& random, EthernetInterface& listener) {
    using ethernet::Symbol;
    Levels high{};
    for (std::uint16_t station = 0; station < 3; ++station) {
        ethernet::Packet packet(random() % 4);
        for (Word& value : packet) value = word(random());
        std::vector<Symbol> symbols = ethernet::symbols_of({cycle(static_cast<int>(5 + random() % 250)), packet});
        if (random() % 2 == 0) {
            const Cycle cut = symbols[0].start + Cycles{1 + random() % 33};
            std::erase_if(symbols, [&](const Symbol& symbol) { return symbol.start >= cut; });
            symbols.push_back({cut, random() % 2 == 0 ? Symbol::Kind::jam : Symbol::Kind::abort});
        }
        Levels own{};
        for (const Symbol& symbol : symbols) {
            listener.hear({ethernet::Station{station}, symbol});
            for (int cell = 0; cell < 32; ++cell) own[cycle_number(symbol.start) + cell] = symbol.cells() >> cell & 1;
        }
        std::ranges::transform(high, own, high.begin(), std::logical_or<>());
    }
    return high;
}

TEST(EthernetReceiverSoak, AgreesWithACycleByCycleModelOnOverlappingSignals) {
    const unsigned trials = test::soaking() ? 50'000 : 1500;
    std::map<int, int> statuses;
    for (unsigned seed = 0; seed < trials; ++seed) {
        std::mt19937 random(seed);
        EthernetInterface listener{Host{042}};
        EthernetOutput output;
        const Levels high = make_noise(random, listener);
        const int started = static_cast<int>(2 + random() % 60);
        listener.catch_up(cycle(started), output);
        listener.perform(F2{016}, 0, output);
        listener.catch_up(cycle(trial_cycles), output);

        Reception got{.status = word(~listener.status())};
        for (; listener.branch(F2{015}) != 0; listener.take_word()) got.words.push_back(listener.fifo_head());
        ASSERT_TRUE(got == receive_plainly(high, started + 1)) << "seed " << seed;
        if (!got.words.empty()) ++statuses[got.status];
    }
    for (const int status : {0, 010, 011}) EXPECT_GT(statuses[status], 10);
}

}  // namespace
}  // namespace alto::test
