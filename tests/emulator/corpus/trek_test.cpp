#include <complex>

#include "emulator/lab/session.hpp"
#include "tests/emulator/run_command/run_fixture.hpp"
#include "tests/helpers/corpus.hpp"

namespace alto::test {
namespace {

using namespace std::chrono_literals;
using Vector = std::complex<double>;  // x runs right and y up.

// What a copy of Trek last said of its ship.
struct Ship {
    Vector velocity;
    Vector position;
    bool firing = false;
    std::optional<Word> killed_by;
};

// A sign, a 15-bit exponent and a 32-bit mantissa.
double trek_number(const Word* words) {
    const int exponent = static_cast<std::int16_t>(words[0] << 1) / 2;
    return (bit<0>(words[0]) ? -1 : 1) * std::ldexp(words[1] * 65536.0 + words[2], exponent - 32);
}

Ship ship_in(const ethernet::Packet& packet) {
    const auto vector_at = [&](int place) {
        return Vector(trek_number(&packet[place]), trek_number(&packet[place + 3]));
    };
    const unsigned state = bits<0, 7>(packet[4]);
    return {vector_at(14), vector_at(20), bits<12, 15>(packet.at(32)) != 0,
            state == 2 || state == 3 ? std::optional(packet[5]) : std::nullopt};
}

// The game's own measure of distance.
double separation(Vector offset) { return std::abs(offset.real()) + std::abs(offset.imag()); }

lab::LabPlan two_players(std::optional<Path> roms) {
    lab::LabPlan plan = lab::plan_alike({.images = {corpus() / "packs/games.dsk"}}, 2);
    plan.roms = std::move(roms);
    return plan;
}

// Two players who have only their keyboards and mice, and know where the ships are from the packets on the cable.
class TrekDuel {
public:
    explicit TrekDuel(std::optional<Path> roms)
        : session_(two_players(std::move(roms)), {.discard_writes = true, .capture = scratch_ / "trek.pcap"}) {}

    // Klingons, in Sol, with no gravity. Ships appear at random near one of two stargates, so this tries until the
    // voyage is a short one.
    void start_near_each_other() {
        pass(16s);
        save();
        for (int attempt = 0; attempt < 20; ++attempt) {
            restore();
            for (const int player : {0, 1}) {
                pass(100ms + attempt * 37ms);
                session_.input(player).type("trek/gbk\n");
            }
            pass(7s);
            if (distance() > 8e6 && distance() < 45e6) return;
        }
        throw Error("the ships never started near each other");
    }

    void fly_within(double range) {
        if (distance() < range) return;
        click(0, dial + std::polar(48.0, bearing(0)));
        pass(3s);
        click(0, full_thrust);
        for (int ticks = 0; ticks < 30 && std::abs(ship(0).velocity) < 350e3 && distance() > range; ++ticks) pass(tick);
        click(0, no_thrust);
        for (int ticks = 0; ticks < 120 && distance() > range; ++ticks) pass(tick);
    }

    // Returns whether the player's packets showed a phaser beam.
    bool fire_until_the_other_dies(int player) {
        bool fired = false;
        for (int shots = 0; shots < 12 && !ship(1 - player).killed_by; ++shots) {
            click(player, dial + std::polar(31.0, bearing(player)));
            click(player, phaser_button);
            pass(tick);
            fired |= ship(player).firing;
        }
        return fired;
    }

    // The white dots on the player's short scan around where the other ship should be.
    int dots_at_the_other(int player) const {
        const Vector place = short_scan + offset(player) / 60'000.0;
        const Picture& picture = session_.lab().seats()[player].picture();
        int dots = 0;
        for (int dot = 0; dot < 32 * 32; ++dot) {
            const int x = static_cast<int>(place.real()) - 16 + dot % 32;
            dots += picture.black(x, static_cast<int>(-place.imag()) - 16 + dot / 32) ? 0 : 1;
        }
        return dots;
    }

    const Ship& ship(int player) const { return ships_[player]; }
    double distance() const { return separation(offset(0)); }
    void save() { session_.save_state(scratch_ / "state"); }
    void restore() {
        session_.load_state(scratch_ / "state");
        pass(tick);
    }

private:
    static constexpr Cycles tick = 35 * frame_time / 2;

    // Places on the screen, with y negated.
    static constexpr Vector dial{346, -189}, full_thrust{422, -141}, no_thrust{422, -239}, phaser_button{494, -203},
        short_scan{288, -545};

    Vector offset(int player) const { return ships_[1 - player].position - ships_[player].position; }
    double bearing(int player) const { return std::arg(offset(player)); }

    void click(int player, Vector place) {
        const Vector cursor = place - Vector(3, -3);  // Its centre is the point.
        session_.input(player).point_at(static_cast<int>(std::lround(cursor.real())),
                                        static_cast<int>(std::lround(-cursor.imag())));
        for (const bool down : {true, false}) {
            session_.input(player).press(Key::mouse_left, down);
            pass(150ms);
        }
    }

    void pass(Cycles time) {
        const Cycle end = session_.lab().now() + time;
        while (session_.lab().now() < end) session_.advance_towards(end);
        for (const ethernet::Frame& frame : read_capture(scratch_ / "trek.pcap")) {
            if (frame.packet.at(1) == 0x1000) ships_.at(bits<8, 15>(frame.packet[0]) - 042) = ship_in(frame.packet);
        }
    }

    Scratch scratch_;
    lab::Session session_;
    std::array<Ship, 2> ships_;
};

void expect_a_duel(std::optional<Path> roms) {
    TrekDuel duel(std::move(roms));
    duel.start_near_each_other();
    duel.fly_within(13.5e6);
    ASSERT_LT(duel.distance(), 13.5e6);
    for (const int player : {0, 1}) {
        EXPECT_THAT(duel.dots_at_the_other(player), testing::AllOf(testing::Gt(20), testing::Lt(200))) << player;
        ASSERT_FALSE(duel.ship(player).killed_by);
    }

    // Each in turn shoots first, from the same moment. It is the victim that declares itself dead, and by whom.
    duel.save();
    for (const int player : {0, 1}) {
        duel.restore();
        EXPECT_TRUE(duel.fire_until_the_other_dies(player)) << player;
        EXPECT_EQ(duel.ship(1 - player).killed_by, 042 + player);
        EXPECT_FALSE(duel.ship(player).killed_by);
        EXPECT_GT(duel.distance(), 4e6) << "too close to rule out ramming";
    }
}

TEST(TrekOf1979, TwoShipsSeeAndKillEachOtherOnXeroxProms) {
    SKIP_WITHOUT_CORPUS();
    expect_a_duel(corpus() / "proms/contralto");
}

TEST(TrekOf1979, TwoShipsSeeAndKillEachOtherOnOurRom) {
    SKIP_WITHOUT_CORPUS();
    expect_a_duel(std::nullopt);
}

}  // namespace
}  // namespace alto::test
