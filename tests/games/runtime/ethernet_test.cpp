#include <fmt/core.h>

#include "tests/games/runtime/rig.hpp"

namespace alto::runtime {
namespace {

enum Count : std::uint8_t { received, sent, dropped, damaged };

// Returns when the packet ends.
Cycle arrange(Rig& rig, Cycle start, const ethernet::Packet& packet, bool spoilt = false) {
    std::vector<ethernet::Symbol> symbols = ethernet::symbols_of({start, packet});
    if (spoilt) symbols.at(2).value ^= 1;
    for (const ethernet::Symbol& symbol : symbols) rig.machine.ethernet.hear({.symbol = symbol});
    return start + ethernet::time_to_send(packet.size());
}

// A driver with room for three packets of 20 words in, and two out.
class Station : public Puppet {
public:
    explicit Station(const Firmware& firmware)
        : Puppet({"ether_start_with", "ether_listen", "ether_ignore", "ether_listen_to_all", "ether_favour",
                  "ether_receive", "ether_send", "ether_sending", "settle", "memory"},
                 firmware, "unsigned memory[ETHER_MEMORY(20, 3, 2) + 1]; void settle(void) { wait_fields(2); }") {
        call("ether_start_with", {address_of("memory"), 20, 3, 2});
    }

    void offer(const ethernet::Packet& packet, bool spoilt = false) {
        arrange(*this, machine.now + Cycles{500}, packet, spoilt);
        call("settle");
    }
    ethernet::Packet take() {
        const Word packet = word(call("ether_receive"));
        return packet == 0 ? ethernet::Packet{} : words(packet + 1, peek(packet));
    }
    bool hears(int address, Word type = 7) {
        const ethernet::Packet packet{word(address << 8 | 5), type};
        offer(packet);
        return take() == packet;
    }
    int count(Count which) const { return variable("ether_counts", which); }
};

ON_BOTH_ROMS(Ethernet);

TEST_P(Ethernet, HearsJustTheAddressesThatTheProgramSets) {
    Station station(firmware());
    const auto heard = [&] {
        std::vector<int> addresses;
        for (const int address : {0, 042, 043, 0347, 0377}) {
            if (station.hears(address)) addresses.push_back(address);
        }
        return addresses;
    };
    EXPECT_EQ(heard(), (std::vector{0, 042}));
    station.call("ether_listen", {0347});
    station.call("ether_listen", {0377});
    EXPECT_EQ(heard(), (std::vector{0, 042, 0347, 0377}));
    station.call("ether_ignore", {042});
    station.call("ether_ignore", {0377});
    EXPECT_EQ(heard(), (std::vector{0, 0347}));
    EXPECT_EQ(station.peek(0610), 0347) << "one address is left to the microcode";
    station.call("ether_listen_to_all", {1});
    EXPECT_EQ(heard().size(), 5);
    station.call("ether_listen_to_all", {0});
    station.call("ether_ignore", {0347});
    EXPECT_EQ(heard(), (std::vector{0}));
    for (int address = 1; address <= 17; ++address)
        EXPECT_EQ(station.call("ether_listen", {address}), address <= 16 ? 1 : 0);
    EXPECT_TRUE(station.hears(16));
    EXPECT_FALSE(station.hears(17));
}

TEST_P(Ethernet, BadPacketsAndAFullQueueAreCountedAndDoNoHarm) {
    Station station(firmware());
    const auto of_length = [](int length) { return ethernet::Packet(length, word(042 << 8 | length)); };
    for (const int length : {1, 21, 22, 200}) station.offer(of_length(length));
    station.offer(of_length(5), true);
    EXPECT_EQ(station.count(damaged), 5);
    for (int round = 0; round < 3; ++round) {
        for (const int length : {2, 20, 19, 4}) station.offer(of_length(length));
        for (const int length : {2, 20, 19, 0}) EXPECT_EQ(station.take(), of_length(length));
    }
    EXPECT_EQ(station.count(received), 9);
    EXPECT_EQ(station.count(dropped), 3);
    EXPECT_EQ(station.variable("memory", 24 * 10), 0) << "the word after the driver's memory";
}

TEST_P(Ethernet, OthersAreRationedWhileTheFavouredAllCome) {
    Station station(firmware());
    station.call("ether_favour", {1, 99});
    station.poke(station.address_of("ether_ration"), 1);
    EXPECT_TRUE(station.hears(0, 99));
    EXPECT_TRUE(station.hears(0, 1));
    EXPECT_FALSE(station.hears(0, 1));
    EXPECT_TRUE(station.hears(0, 99));
}

TEST_P(Ethernet, OutputWaitsForAPacketThatIsComingIn) {
    Station station(firmware());
    station.call("ether_listen", {1});
    const int packet = station.place(std::vector<Word>(21, 0x0102));
    EXPECT_EQ(station.call("ether_send", {packet, 1}), 0);
    EXPECT_EQ(station.call("ether_send", {packet, 21}), 0);
    int lost = 0;
    for (int delay = 10; delay < 2010; delay += 20) {
        const ethernet::Packet incoming(20, word(0x0100 + delay / 20));
        arrange(station, station.machine.now + Cycles{delay}, incoming);
        ASSERT_EQ(station.call("ether_send", {packet, 2}), 1);
        station.call("settle");
        ASSERT_EQ(station.call("ether_sending"), 0);
        lost += station.take() == incoming ? 0 : 1;
    }
    EXPECT_EQ(station.count(sent), 100);
    EXPECT_LE(lost, 45) << "only those that start, without sensing carrier, while the interface is turned to output";
}

// The least gap between packets at which none of 60 is lost.
Cycles least_gap(const Firmware& firmware, std::string_view set_up) {
    Rig rig(build(fmt::format("int main(void) {{ {}; ether_start(); mark(); for (;;) ether_receive(); }}", set_up)),
            firmware);
    rig.run_to_mark();
    rig.run_for(frame_time);
    for (Cycles gap{100};; gap += Cycles{50}) {
        const int before = rig.variable("ether_counts");
        Cycle start = rig.machine.now + Cycles{100};
        for (int count = 0; count < 60; ++count) {
            const Cycle end = arrange(rig, start, ethernet::Packet(60 + count % 7, 042 << 8));
            rig.run_for(end - rig.machine.now);
            start = end + gap;
        }
        rig.run_for(milliseconds{1});
        if (rig.variable("ether_counts") == before + 60 || gap > milliseconds{1}) return gap;
    }
}

TEST_P(Ethernet, TheReceiverIsSoonReadyAgain) {
    const Cycles blank = least_gap(firmware(), "");
    const Cycles shown = least_gap(firmware(), "screen_open()");
    fmt::print("least gap: {} cycles with the screen blank, {} with all of it shown\n", blank.count(), shown.count());
    EXPECT_LE(blank, Cycles{450});
    EXPECT_LE(shown, ethernet::turnaround / 2);
}

constexpr std::string_view talker = R"(
    int heard[8], wrong;
    int main(void) {
        static unsigned packet[45];
        screen_open();
        ether_start();
        ether_listen(0347);
        ether_ignore(ether_host());
        wait_fields(3);
        for (int next = 1;;) {
            packet[0] = ether_header(0347);
            packet[1] = packet[44] = next;
            if (next <= 100 && WANTS_TO && ether_send(packet, 45)) ++next;
            for (const Packet* got; (got = ether_receive()) != NULL;) {
                static unsigned last[8];
                const int from = (got->words[0] & 0377) - 042;
                wrong += got->length != 45 || got->words[1] != got->words[44] || got->words[1] <= last[from];
                last[from] = got->words[1];
                ++heard[from];
            }
        }
    })";

// The share of packets that arrive, when each machine sends 100.
double delivered(const Firmware& firmware, int machines, std::string_view when) {
    Crowd crowd(build(fmt::format("#define WANTS_TO {}\n{}", when, talker)), machines, firmware);
    for (int step = 0, done = 0; step < 100 && done < machines; ++step) {
        crowd.run_for(milliseconds{100});
        while (done < machines && crowd.variable(done, "ether_counts", sent) == 100) ++done;
    }
    crowd.run_for(milliseconds{10});
    int heard = 0;
    for (int machine = 0; machine < machines; ++machine) {
        EXPECT_EQ(crowd.lab().cable().counts(static_cast<ethernet::Station>(machine)).frames_sent, 100);
        EXPECT_EQ(crowd.variable(machine, "wrong"), 0);
        for (int from = 0; from < machines; ++from) heard += crowd.variable(machine, "heard", from);
    }
    const double share = heard / (100.0 * machines * (machines - 1));
    fmt::print("{} machines, sending when {}: {:.1f}% arrive\n", machines, when, 100 * share);
    return share;
}

TEST_P(Ethernet, OnABusyCableAllIsSentInOrderAndNearlyAllArrives) {
    EXPECT_GE(delivered(firmware(), 2, "true"), 0.95);
    EXPECT_GE(delivered(firmware(), 6, "true"), 0.85);
    EXPECT_GE(delivered(firmware(), 6, "random_below(32) == 0"), 0.93);  // The sample varies by about 0.01.
}

}  // namespace
}  // namespace alto::runtime
