#include "tests/games/trek/rules/game.hpp"

#include <cmath>

namespace alto::trek {
namespace {

void put(Words& words, std::initializer_list<int> values) {
    for (const int value : values) words.push_back(static_cast<std::uint16_t>(value));
}

void put_numbers(Words& words, std::initializer_list<double> values) {
    for (const double value : values) {
        int exponent = 0;
        const auto mantissa = static_cast<std::uint32_t>(std::ldexp(std::frexp(std::abs(value), &exponent), 32));
        put(words, {(value < 0 ? 0x8000 : 0) | (exponent & 0x7FFF), static_cast<int>(mantissa >> 16),
                    static_cast<int>(mantissa & 0xFFFF)});
    }
}

constexpr double origin_x = open_space.x * 65536.0, origin_y = open_space.y * 65536.0;

void begin(int host, int race, int system, std::uint16_t now) {
    world = {};
    pilot = {};
    begin_world(static_cast<std::uint16_t>(host), 1, static_cast<std::int16_t>(race), now);
    set_name(computer_name(static_cast<std::uint16_t>(host)));
    enter_system(system != 0 ? static_cast<std::int16_t>(system) : first_system());
    join_game();
}

}  // namespace

void start_alone(int race, int host) {
    begin(host, race, sol, 0);
    move_to(open_space);
    world.ship.craft.heading = world.ship.wanted_heading = world.ship.aim = 0;
}

void move_to(Vector at, Vector velocity) {
    place_at(&world.here, at);
    world.ship.craft.track = {world.here, velocity, world.now};
}

void pass_ticks(int count, const std::function<void()>& before_each) {
    for (int tick = 0; tick < count; ++tick) {
        before_each();
        if (advance_to(world.now + TICK)) finish_tick();
    }
}

Words our_packet() {
    Words packet(LONGEST_PACKET);
    packet.resize(compose_packet(packet.data()));
    return packet;
}

void hear(const Words& packet) { receive_packet(packet.data(), static_cast<std::int16_t>(packet.size())); }
std::string last_line() { return world.log[(world.lines_logged + LOG_LINES - 1) % LOG_LINES]; }

Vector at(int dx, int dy) {
    return {static_cast<std::int16_t>(open_space.x + dx), static_cast<std::int16_t>(open_space.y + dy)};
}

Words original_packet(const OriginalShip& ship, const std::vector<Words>& records) {
    Words words;
    put(words, {0xE700 | ship.host, 0x1000, 0x6215, ship.system});
    put(words, {ship.state << 8 | (1 + ship.race), ship.detail, ship.host << 8, 1});
    put_numbers(words, {0, 0, ship.vx, ship.vy, origin_x + ship.dx, origin_y + ship.dy});
    put(words, {0x0102, 0x0304, 'k' << 8 | 'A', 'B' << 8 | ' ', ship.beam_x, ship.beam_y, ship.beam_ticks});
    for (const Words& record : records) words.insert(words.end(), record.begin(), record.end());
    words.push_back(0);
    return words;
}

Words original_torpedo(int id, double dx, double vx, int picture, int host) {
    Words words;
    put(words, {4, picture, host << 8, id});
    put_numbers(words, {0, 0, vx, 0, origin_x + dx, origin_y});
    put(words, {79});
    return words;
}

Words original_base(int id, double dx, int state, int stock, int host) {
    Words words;
    put(words, {state << 8 | 0x41, sol, host << 8, id, stock});
    put_numbers(words, {origin_x + dx, origin_y});
    return words;
}

Words original_message(int serial, const std::string& text) {
    const std::string bytes = static_cast<char>(text.size()) + text;
    Words words;
    put(words, {0x64, serial});
    for (std::size_t place = 0; place < bytes.size(); place += 2) {
        put(words, {static_cast<std::uint8_t>(bytes[place]) << 8 | static_cast<std::uint8_t>(bytes[place + 1])});
    }
    return words;
}

double number_at(const Words& packet, std::size_t place) {
    const int exponent = static_cast<std::int16_t>(packet.at(place) << 1) / 2;
    return (packet[place] >= 0x8000 ? -1 : 1) *
           std::ldexp(packet.at(place + 1) * 65536.0 + packet.at(place + 2), exponent - 32);
}

std::vector<Words> public_records(const Words& packet) {
    std::vector<Words> records;
    if (packet.empty() || packet[1] != 0x1000) return records;
    for (std::size_t place = 4; packet.at(place) != 0;) {
        const int type = packet[place] & 0xFF;
        const bool known = (type >= 1 && type <= 4) || (type >= 0x40 && type <= 0x42) || type == 0x64;
        if (!known) throw std::runtime_error("the original would stop at this record");
        std::size_t length = type == 4 ? 23 : 29;
        if (type >= 0x40) length = type == 0x64 ? 3 + (packet.at(place + 2) >> 9) : 11;
        records.emplace_back(&packet[place], &packet.at(place + length));
        place += length;
    }
    return records;
}

Galaxy::Seat& Galaxy::add(int host, int race, int skill, int system) {
    begin(host, race, system, now_);
    pilot.skill = static_cast<std::int16_t>(skill);
    if (skill != 0) ourselves()->flags = COMPUTER;
    return seats.emplace_back(Seat{world, pilot, skill != 0});
}

void Galaxy::visit(Seat& seat, const std::function<void()>& action) {
    world = seat.state;
    pilot = seat.mind;
    action();
    seat.state = world;
    seat.mind = pilot;
}

void Galaxy::run(int ticks, double loss) {
    std::bernoulli_distribution lost(loss);
    for (int step = 0; step < ticks * TICK / SEND_INTERVAL; ++step) {
        now_ += SEND_INTERVAL;
        for (Seat& seat : seats) {
            visit(seat, [&] {
                for (const Seat& other : seats) {
                    if (!lost(random_)) hear(other.sent);
                }
                for (const Words& packet : others) hear(packet);
                if (advance_to(now_)) {
                    finish_tick();
                    if (seat.computer) fly_as_computer();
                }
                seat.sent = our_packet();
            });
        }
    }
}

}  // namespace alto::trek
