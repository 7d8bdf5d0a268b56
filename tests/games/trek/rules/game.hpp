#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

extern "C" {
#include "network/format.h"
#include "network/network.h"
#include "pilot/pilot.h"
#include "rules/rules.h"
}

namespace alto::trek {

using Words = std::vector<std::uint16_t>;

inline constexpr int sol = 1, our_host = 042, their_host = 060;

// Beside Sol's second stargate, where nothing pulls.
inline constexpr Vector open_space{1800, 700};

// Makes `world` a new game with one ship at rest, heading along x.
void start_alone(int race = TERRAN, int host = our_host);
void move_to(Vector at, Vector velocity = {});
void pass_ticks(
    int count, const std::function<void()>& before_each = [] {});
Words our_packet();
void hear(const Words& packet);
std::string last_line();
Vector at(int dx, int dy);  // From open_space.

// Packets as the 1979 program sends them, written without the game's own encoder. Distances are in its units.
struct OriginalShip {
    int host = their_host, system = sol, race = KLINGON, state = NORMAL, detail = 0;
    double dx = 0, dy = 0;  // From open_space.
    double vx = 0, vy = 0;
    int beam_x = 0, beam_y = 0, beam_ticks = 0;
};

Words original_packet(const OriginalShip& ship, const std::vector<Words>& records = {});
Words original_torpedo(int id, double dx, double vx, int picture = 0, int host = their_host);
Words original_base(int id, double dx, int state = NORMAL, int stock = 0, int host = their_host);
Words original_message(int serial, const std::string& text);
double number_at(const Words& packet, std::size_t place);

// The records that the original would read from a packet, each as its words.
std::vector<Words> public_records(const Words& packet);

// Many machines, which take turns at being `world`.
class Galaxy {
public:
    struct Seat {
        World state{};
        Pilot mind{};
        bool computer = true;
        Words sent;
    };

    Seat& add(int host, int race, int skill, int system = 0);
    void run(int ticks, double loss = 0);
    static void visit(Seat& seat, const std::function<void()>& action);

    std::vector<Seat> seats;
    std::vector<Words> others;  // Heard by all in every step.

private:
    std::mt19937 random_{1979};  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
    std::uint16_t now_ = 0;
};

}  // namespace alto::trek
