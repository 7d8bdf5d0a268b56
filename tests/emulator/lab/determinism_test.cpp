#include <random>

#include "emulator/lab/runner.hpp"
#include "emulator/lab/saved_state.hpp"
#include "roms/built_in.hpp"
#include "support/state_stream.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::lab {
namespace {

using testing::HasSubstr;

// The one place where these tests choose an engine.
void run_lab(Lab& lab, Cycle until, EngineKind kind) {
    static const std::array runners{make_runner(EngineKind::reference), make_runner(EngineKind::fast, 2)};
    Outside nowhere;
    lab.run_until(until, *runners.at(static_cast<unsigned>(kind)), nowhere);
}

Seat seat_running(const test::BootSector& guest, int number) {
    Machine machine(Model::alto2, roms::built_in_firmware(), static_cast<Host>(042 + number));
    machine.disk.drives().change_pack(0, guest.pack());
    return {std::move(machine), {}, Cycle{number * boot_stagger}, never};
}

// Three machines that send long packets without rest, and one that listens while a script stops and starts it.
Lab busy_lab(const ethernet::Faults& faults) {
    std::vector<Seat> seats;
    for (const int number : {0, 1, 2}) seats.push_back(seat_running(test::talker_guest(1, 60), number));
    seats.push_back(seat_running(test::listener_guest(), 3));
    seats.back().play(std::make_shared<const Script>(
        parse_script("55ms Command stop\n1ms Command start\n- MouseMove 50,50\n1ms KeyStroke A", "")));
    return {std::move(seats), ethernet::Cable(4, faults)};
}

bool same_state(const Lab& one, const Lab& other) {
    const auto same_seat = [](const Seat& left, const Seat& right) {
        return left.machine() == right.machine() && left.picture() == right.picture() &&
               left.frames_received() == right.frames_received();
    };
    return one.cable() == other.cable() && std::ranges::equal(one.seats(), other.seats(), same_seat);
}

void expect_stopping_to_change_nothing(const ethernet::Faults& faults) {
    const Cycle end{Cycles{test::soaking() ? 30'000'000 : 3'000'000}};
    Lab whole = busy_lab(faults);
    Lab cut = whole;
    run_lab(whole, end, EngineKind::reference);
    std::mt19937 random(1973);
    while (cut.now() < end) {
        const Cycles step{1 + random() % (1U << random() % 16)};
        run_lab(cut, std::min(end, cut.now() + step), static_cast<EngineKind>(random() % 2));
    }
    EXPECT_TRUE(same_state(whole, cut));
    EXPECT_GT(whole.cable().counts({}).collisions, 0U);
    EXPECT_GT(whole.seats().back().frames_received(), 10U);
}

TEST(LabStoppingSoak, ChangesNothingOnABusyCable) { expect_stopping_to_change_nothing({}); }

TEST(LabStoppingSoak, ChangesNothingOnAFaultyCable) {
    expect_stopping_to_change_nothing({.seed = 3,
                                       .loss = ethernet::Chance{200'000},
                                       .reorder = ethernet::Chance{200'000},
                                       .delay = Cycles{5000},
                                       .jitter = Cycles{5000},
                                       .partitions = {{Cycle{Cycles{300'000}}, Cycle{Cycles{350'000}}, {{}}}}});
}

// The fast runner, counting how often the machines must meet.
struct CountingRunner : Runner {
    void advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) override {
        ++meetings;
        runner->advance(seats, cable, until, outside);
    }

    std::unique_ptr<Runner> runner = make_runner(EngineKind::fast, 1);
    int meetings = 0;
};

// The talkers make the listener go back and run again.
TEST(ScriptedInput, ArrivesOnItsCycleWithoutStoppingTheOtherMachines) {
    constexpr int steps = 2000;
    constexpr Cycles pause{101};
    Lab stopped = busy_lab({});
    run_lab(stopped, Cycle{std::chrono::milliseconds{150}}, EngineKind::fast);
    Lab scripted = stopped;

    Outside nowhere;
    Script script;
    for (int step = 0; step < steps; ++step) {
        script.push_back(
            {pause, step % 3 == 0 ? Action(KeyEdge{Key::a, step % 2 == 0}) : MouseAction{false, 1, all_ones}});
        run_lab(stopped, stopped.now() + pause, EngineKind::reference);
        stopped.perform(3, script.back().action, nowhere);
    }
    scripted.seat(3).play(std::make_shared<const Script>(script));
    CountingRunner runner;
    scripted.run_until(stopped.now(), runner, nowhere);
    EXPECT_TRUE(same_state(scripted, stopped));
    EXPECT_LT(runner.meetings, steps / 4);
}

// A machine with its pack taken out, caught while it hears a frame.
Seat seat_in_mid_frame() {
    Lab lab = busy_lab({});
    while (lab.seats().back().frames_received() == 0) run_lab(lab, lab.now() + Cycles{100}, EngineKind::reference);
    run_lab(lab, lab.now() + Cycles{3000}, EngineKind::reference);
    Outside nowhere;
    lab.perform(3, ChangePack{}, nowhere);
    return lab.seats().back();
}

// Checksums stop accidents, so this goes behind them, to the fields. It spares the bulk in the middle of the stream:
// memory, microcode and pixels, where any value is valid.
TEST(MutatedStateSoak, IsRefusedOrRunsSafely) {
    StateWriter writer;
    writer.write(seat_in_mid_frame());
    const std::size_t bulk = sizeof(Word) * Memory::size + sizeof(MicrocodeBank) * bank_count + sizeof(Picture::rows);
    const std::size_t fields = writer.stream().size() - bulk;
    const std::size_t last_fields = 250;
    std::mt19937 random(1973);
    int refused = 0;
    int ran = 0;
    for (int trial = 0; trial < (test::soaking() ? 6000 : 300); ++trial) {
        std::string stream = writer.stream();
        for (auto count = 1 + random() % 4; count > 0; --count) {
            const std::size_t place = random() % fields;
            stream[place < fields - last_fields ? place : place + bulk] = static_cast<char>(random());
        }
        Seat seat;
        try {
            StateReader(stream, "state")("seat", seat);
        } catch (const Error&) {
            ++refused;
            continue;
        }
        if (seat.now() < Cycle{}) continue;  // The file's reader refuses this.
        const Cycle end = seat.now() + Cycles{25'000};
        Lab lab({seat}, {1, {}});
        run_lab(lab, end, static_cast<EngineKind>(trial % 2));
        ran += lab.now() == end ? 1 : 0;
    }
    EXPECT_GT(refused, 30);
    EXPECT_GT(ran, 30);
}

TEST(SavedStates, ThatAreCutShortDamagedNewerOrSomethingElseAreRefusedAsSuch) {
    const test::Scratch scratch;
    const Path path = scratch / "state";
    write_saved_state(path, Lab({seat_in_mid_frame()}, {1, {}}), PackShelf(1, true, {}));
    const std::string sound = read_file(path, mebibyte);
    ASSERT_EQ(read_saved_state(path).seats.size(), 1U);

    const auto complaint = [&](std::string_view bytes) {
        return test::error_from([&] { read_saved_state(scratch.file("other", bytes)); });
    };
    const std::size_t body = sound.find('\n') + 1;
    for (std::size_t place = body; place < sound.size(); place += 1 + (place - body) / 4) {
        EXPECT_THAT(complaint(sound.substr(0, place)), HasSubstr("damaged or cut short")) << place;
    }
    std::string flipped = sound;
    flipped[sound.size() / 2] ^= 1;
    EXPECT_THAT(complaint(flipped), HasSubstr("damaged"));
    EXPECT_THAT(complaint("Altissimo saved state, format 999\n"), HasSubstr("needs a later Altissimo"));
    EXPECT_THAT(complaint("hello"), HasSubstr("not a saved state"));
}

}  // namespace
}  // namespace alto::lab
