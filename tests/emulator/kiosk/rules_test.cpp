#include "emulator/machine/reserved_words.hpp"
#include "tests/emulator/kiosk/kiosk_fixture.hpp"
#include "tests/emulator/window/desktop.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/errors.hpp"

namespace alto::kiosk {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

// Our C has a character to a word.
bool remembers(const lab::Seat& seat, std::string_view text) {
    std::string memory;
    for (unsigned address = 0; address < io_page; ++address)
        memory += static_cast<char>(seat.machine().peek(location(word(address))));
    return memory.find(text) != std::string::npos;
}

TEST(KioskRules, AttractModeCyclesUntilTheFirstTouch) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    BareKiosk bare(scratch, "[timers]\nattract = 1\nstill = 0.5\n" + guest_exhibit + guest_exhibit);
    std::string shown;
    for (int look = 0; look < 10; ++look) {
        shown += std::to_string(bare.kiosk.shown());
        bare.kiosk.pass(500ms);
    }
    EXPECT_EQ(shown, "0001110001");
    bare.kiosk.touch();
    bare.kiosk.pass(2s);
    EXPECT_TRUE(bare.kiosk.visiting());
    EXPECT_EQ(bare.kiosk.shown(), 1);
}

TEST(KioskRules, InputRestartsTheIdleTimerAndAResetFollowsTheCountdown) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    BareKiosk bare(scratch, "[timers]\nidle = 2\ncountdown = 1\n" + guest_exhibit + guest_exhibit);
    Kiosk& kiosk = bare.kiosk;
    const std::vector<std::uint64_t> start = bare.hashes();
    for (const auto& input :
         std::vector<std::function<void()>>{[&] { kiosk.show(1); }, [&] { bare.tap(Key::x); },
                                            [&] { kiosk.point_at(9, 9); }, [&] { kiosk.move_mouse(1, 0); }}) {
        input();
        kiosk.pass(1900ms);
        EXPECT_EQ(kiosk.countdown(), std::nullopt);
        kiosk.pass(600ms);
        EXPECT_EQ(kiosk.countdown(), 500ms);
    }
    kiosk.pass(500ms);
    EXPECT_FALSE(kiosk.visiting());
    EXPECT_EQ(kiosk.shown(), 0);
    EXPECT_EQ(bare.hashes(), start);
    EXPECT_THAT(bare.log, ElementsAre("start", "play 2 pack 8s", "visit 8s", "reset 2 pack idle"));
}

// Runs are repeatable, so any difference between two visits is the visitor's doing.
TEST(KioskRules, InEveryGameTheVisitorHasAnEffectWithinTwoSeconds) {
    const test::Scratch scratch;
    BareKiosk bare(scratch, "");
    for (std::size_t exhibit = 0; exhibit < bare.config.exhibits.size(); ++exhibit) {
        const auto picture_after = [&](Key key) {
            bare.kiosk.show(exhibit);
            if (!dialect_of(bare.config.exhibits[exhibit].game).steers) {
                bare.kiosk.open(List::messages);
                bare.kiosk.choose(key == Key::keyset_3 ? 0 : 1);
            }
            bare.kiosk.press({key, true});
            bare.kiosk.pass(1500ms);
            return bare.seats().front().picture().rows;
        };
        const auto after_up = picture_after(Key::keyset_3);
        EXPECT_TRUE(after_up == picture_after(Key::keyset_3)) << exhibit;
        EXPECT_FALSE(after_up == picture_after(Key::keyset_4)) << exhibit;
    }
}

TEST(KioskRules, OnlyWhatIsPickedFromAListReachesOtherMachines) {
    const test::Scratch scratch;
    const std::string trek = "[[exhibit]]\ngame = 'trek'\nmachines = 2\nmessages = ['Xyzzy']\n";
    BareKiosk bare(scratch, trek + trek + "typing = 'free'\n");
    for (const std::size_t exhibit : {0, 1}) {
        bare.kiosk.show(exhibit);
        bare.kiosk.pass(1s);
        bare.type("plugh\n");
        bare.kiosk.choose(0);
        bare.kiosk.pass(2s);
        EXPECT_EQ(remembers(bare.seats()[1], "plugh"), exhibit == 1);
        EXPECT_EQ(remembers(bare.seats()[1], "Visitor: Xyzzy"), exhibit == 0);
    }
    bare.kiosk.show(0);
    bare.type("\033n");
    EXPECT_EQ(bare.kiosk.panel(), Panel::names);
    bare.tap(Key::keyset_4);
    bare.type("\n\n\n");
    bare.kiosk.pass(3s);
    EXPECT_TRUE(remembers(bare.seats()[1], "Vega: Xyzzy"));
}

TEST(KioskRules, HammeringIsDroppedAndNoKeyStaysDown) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    BareKiosk bare(scratch, guest_exhibit);
    for (unsigned stroke = 0; stroke < 10'000; ++stroke) bare.tap(static_cast<Key>(stroke % 64));
    bare.kiosk.pass(1500ms);
    EXPECT_TRUE(bare.seats().front().machine().switches == Switches{});
    bare.kiosk.press({Key::q, true});
    bare.kiosk.pass(50ms);
    EXPECT_TRUE(bare.seats().front().machine().switches.down(Key::q));
}

TEST(KioskRules, AHungGuestIsReset) {
    for (const char* guest : {"while (!key_down(KEY_X)) heartbeat(); for (;;) {}",  // Its heartbeat stops.
                              "for (;;) {}",                                        // It has none, and ignores keys.
                              "while (!key_down(KEY_X)) {} *(int*)0420 = 0; for (;;) {}"}) {
        const test::Scratch scratch;
        build_guest(scratch, guest);
        BareKiosk bare(scratch, "[timers]\nhang = 2\nunresponsive = 2\n" + guest_exhibit);
        bare.kiosk.touch();
        bare.kiosk.pass(3s);
        EXPECT_EQ(bare.kiosk.hangs(), 0) << guest;
        bare.type(std::string_view(guest).starts_with("for") ? "xxxxx" : "x");
        bare.kiosk.pass(3s);
        EXPECT_THAT(bare.log, ElementsAre("start", "reset 1 pack hung")) << guest;
        EXPECT_TRUE(bare.kiosk.visiting());
    }
}

TEST(KioskRules, TheMetersShowTheProcessorAndTheCable) {
    const test::Scratch scratch;
    BareKiosk bare(scratch, "[[exhibit]]\ngame = 'trek'\nmachines = 2\n");
    bare.kiosk.pass(8s);
    const Stage& stage = bare.kiosk.stage();
    EXPECT_NEAR(stage.cable().packets_a_second(), 10, 2);  // Each ship sends five.

    // The same machine, counted cycle by cycle.
    Machine machine = stage.front().machine();
    Outputs outputs;
    Engine engine(EngineKind::reference);
    std::map<Task, double> exact;
    for (const Cycle end = machine.now + frame_time; machine.now < end;) {
        exact[machine.cpu.task] += 1.0 / frame_time.count();
        engine.run(machine, outputs, machine.now + Cycles{1});
    }
    for (const auto& [task, share] : exact) EXPECT_NEAR(stage.tasks().share(task), share, 0.05) << number_of(task);
}

TEST(KioskRules, AScriptOrAStateSetsTheStartAndADemoPlaysFromThere) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    const Path script = scratch.file("start.txt", "3000ms MouseMoveAbsolute 111,0\n");
    scratch.file("demo.txt", "100ms MouseMoveAbsolute 222,0\n");
    test::run_alto({"run", scratch / "guest.dsk", "--headless", "--discard-writes", "--script", script, "--seconds",
                    "4", "--save-state", scratch / "ready.state"});
    for (const char* source : {"image = 'guest.dsk'\nscript = 'start.txt'", "state = 'ready.state'"}) {
        BareKiosk bare(scratch, std::string("[[exhibit]]\ntitle = 'A'\ndemo = 'demo.txt'\nwait = 0\n") + source);
        const auto mouse = [&] { return bare.seats().front().machine().peek(location(reserved::mouse_x)); };
        EXPECT_EQ(mouse(), 111);
        bare.kiosk.pass(1500ms);
        EXPECT_EQ(mouse(), 222);
        bare.kiosk.touch();
        bare.kiosk.pass(500ms);
        EXPECT_EQ(mouse(), 111);
    }
}

TEST(KioskRules, AResetUndoesWritesToThePackAndItsFileNeverHasThem) {
    SKIP_WITHOUT_CORPUS();
    const test::Scratch scratch;
    const std::string image = read_file(test::corpus() / "packs/games.dsk", 8 * mebibyte);
    scratch.file("games.dsk", image);
    BareKiosk bare(scratch, "[timers]\nidle = 8\ncountdown = 1\n[[exhibit]]\ntitle = 'A'\nimage = 'games.dsk'");
    const auto pack = [&] { return bare.seats().front().machine().disk.drives().pack(0); };
    const auto first = pack();
    const std::vector<std::uint64_t> start = bare.hashes();
    bare.type("delete trek.run\n");
    bare.kiosk.pass(8s);
    EXPECT_FALSE(pack() == first);
    bare.kiosk.pass(1s);
    EXPECT_TRUE(pack() == first);
    EXPECT_EQ(bare.hashes(), start);
    EXPECT_TRUE(read_file(scratch / "games.dsk", 8 * mebibyte) == image);
}

TEST(KioskRules, ARestartIsAtTheExhibitThatWasOnShowIfThatIsStillThere) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    const std::string two = guest_exhibit + guest_exhibit;
    BareKiosk killed(scratch, two);
    for (std::size_t press = 0; press < 100; ++press) {
        killed.kiosk.show(press);
        killed.kiosk.pass(10ms);
    }
    killed.kiosk.pass(1s);
    EXPECT_LE(killed.bookmarks, 3);
    EXPECT_EQ(BareKiosk(scratch, two).kiosk.shown(), 1);
    killed.kiosk.stop();
    EXPECT_EQ(BareKiosk(scratch, two).kiosk.shown(), 1);
    EXPECT_EQ(BareKiosk(scratch, guest_exhibit).kiosk.shown(), 0);
    EXPECT_EQ(BareKiosk(scratch, guest_exhibit + "[[exhibit]]\ngame = 'ball'\nmachines = 1").kiosk.shown(), 0);
}

TEST(KioskStaff, ARestartClearsNeitherTheWaitNorTheCountOfWrongPins) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    write_pin(usual_pin_file(), "314159");
    const auto guess = [](Kiosk& kiosk) {
        kiosk.hold_staff_door(true);
        kiosk.pass(3s);
        kiosk.choose(0);
        kiosk.choose(kiosk.cursor());
    };
    BareKiosk first(scratch, guest_exhibit);
    guess(first.kiosk);
    BareKiosk second(scratch, guest_exhibit);
    EXPECT_EQ(second.kiosk.lock().wait(), 2s);
    guess(second.kiosk);
    EXPECT_EQ(second.kiosk.lock().wait(), 4s);
    second.kiosk.pass(4s);
    EXPECT_EQ(BareKiosk(scratch, guest_exhibit).kiosk.lock().wait(), 0s);

    StaffLock lock(usual_pin_file());
    lock.resume(1000, true);
    EXPECT_EQ(lock.wait(), 15min);
}

TEST(KioskStaff, WithNoPinThereIsNoWayIn) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    BareKiosk bare(scratch, guest_exhibit);
    bare.kiosk.hold_staff_door(true);
    bare.kiosk.pass(4s);
    EXPECT_EQ(bare.kiosk.panel(), Panel::none);
    EXPECT_FALSE(StaffLock(usual_pin_file()).opens_to(""));
}

TEST(KioskStaff, OnlyThePinOpensTheMenuAndItIsStoredNowhere) {
    const test::Scratch scratch;
    build_guest(scratch, beating);
    write_pin(usual_pin_file(), "314159");
    EXPECT_THAT(read_file(usual_pin_file(), 1000),
                testing::AllOf(testing::HasSubstr("$argon2id$"), Not(testing::HasSubstr("314159"))));
    BareKiosk bare(scratch, guest_exhibit);
    bare.kiosk.hold_staff_door(true);
    bare.kiosk.pass(3s);
    bare.type("271828\n314159\n");  // The second comes too soon.
    EXPECT_EQ(bare.kiosk.panel(), Panel::pin);
    bare.kiosk.pass(2s);
    bare.type("314159\n");
    ASSERT_EQ(bare.kiosk.panel(), Panel::staff);
    bare.tap(Key::keyset_3);
    bare.tap(Key::carriage_return);
    EXPECT_TRUE(bare.kiosk.staff_have_quit());
    EXPECT_THAT(bare.log, ElementsAre("start", "staff wrong-pin", "staff in"));
}

TEST(KioskStaff, EachWrongTryDoublesTheWait) {
    const test::Scratch scratch;
    write_pin(usual_pin_file(), "314159");
    StaffLock lock(usual_pin_file());
    for (const Cycles wait : {2s, 4s, 8s}) {
        EXPECT_FALSE(lock.opens_to("000000"));
        lock.pass(wait - 1ms);
        EXPECT_FALSE(lock.opens_to("314159"));
        lock.pass(1ms);
    }
    EXPECT_TRUE(lock.opens_to("314159"));
    EXPECT_THAT(test::error_from([] { write_pin(usual_pin_file(), "1234"); }), testing::HasSubstr("6 to 12 digits"));
    EXPECT_THAT(test::error_from([&] { const StaffLock damaged(scratch.file("pin", "314159")); }),
                testing::HasSubstr("is damaged"));
}

TEST(KioskNetwork, ABridgeThatWillNotOpenIsTriedAgainLater) {
    const test::Scratch scratch;
    const Path obstacle = scratch.file("altissimo-cable", "");
    BareKiosk bare(scratch,
                   "[timers]\nstill = 120\nattract = 1\n[network]\nbridges = ['local']\nhost = '100'\n"
                   "[[exhibit]]\ngame = 'trek'\nmachines = 1\n");
    EXPECT_FALSE(bare.kiosk.stage().session().network().bridged());
    std::filesystem::remove(obstacle);
    bare.kiosk.pass(121s);
    EXPECT_TRUE(bare.kiosk.stage().session().network().bridged());
    EXPECT_EQ(bare.seats().front().machine().ethernet.host(), Host{0100});
}

TEST(KioskNetwork, TwoShareOneUniverseAndComputersFillItsPlaces) {
    const test::Scratch scratch;
    const std::string toml =
        "[timers]\nidle = 9999\n[network]\nbridges = ['local']\n"
        "[[exhibit]]\ngame = 'trek'\nmachines = 3\nmessages = ['Xyzzy']\n";
    BareKiosk one(scratch, toml);
    BareKiosk other(scratch, toml);
    const auto host = [](const BareKiosk& bare) { return bare.seats().front().machine().ethernet.host(); };
    const auto running = [](const BareKiosk& bare) { return std::ranges::count_if(bare.seats(), &lab::Seat::running); };
    const auto play_until = [](std::initializer_list<BareKiosk*> kiosks, const std::function<bool()>& condition) {
        return test::eventually([&] {
            for (BareKiosk* bare : kiosks) bare->kiosk.pass(100ms);
            return condition();
        });
    };
    const Host first_host = host(other);
    EXPECT_NE(host(one), first_host);

    one.kiosk.touch();
    one.kiosk.pass(100ms);
    EXPECT_EQ(running(one), 1);
    EXPECT_TRUE(play_until({&one}, [&] { return running(one) == 3; }));
    other.kiosk.touch();
    other.kiosk.pass(100ms);
    EXPECT_TRUE(play_until({&one, &other}, [&] { return running(one) == 2 && running(other) == 1; }));

    other.kiosk.show(0);
    EXPECT_EQ(host(other), first_host);
    other.type("\n\n");
    EXPECT_TRUE(play_until({&one, &other}, [&] { return remembers(one.seats().front(), "Visitor: Xyzzy"); }));
    EXPECT_TRUE(play_until({&one}, [&] { return running(one) == 3; }));
    EXPECT_THAT(one.log, Not(Contains("reset 1 trek hung")));
}

}  // namespace
}  // namespace alto::kiosk
