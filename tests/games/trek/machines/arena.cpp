#include "tests/games/trek/machines/arena.hpp"

#include "emulator/lab/script.hpp"
#include "games/trek/image.hpp"
#include "support/error.hpp"
#include "toolchain/image/image.hpp"

namespace alto::trek {
namespace {

namespace debug = toolchain::debug;

template <typename Item>
const Item& named(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) throw Error("the game has no '{}'", name);
    return *found;
}

int address_in_game(std::string_view path) {
    static const debug::Info info = debug::decode(debug_file(), "trek.debug");
    const auto take_name = [&] {
        const std::string_view name = path.substr(0, path.find_first_of(".[]"));
        path.remove_prefix(name.size());
        return std::string(name);
    };
    const debug::Global& global = named(info.globals, take_name());
    int address = global.address;
    const debug::Type* type = &info.types.at(global.type);
    while (!path.empty()) {
        const char mark = path.front();
        path.remove_prefix(1);
        if (mark == '.') {
            const debug::Member& member = named(type->members, take_name());
            address += member.value;
            type = &info.types.at(member.type);
        } else if (mark == '[') {
            type = &info.types.at(type->target);
            address += std::stoi(take_name()) * type->size;
        }
    }
    return address;
}

Point pair_at(const ethernet::Packet& packet, int place) {
    const auto number = [&](int at) {
        const int exponent = static_cast<std::int16_t>(packet.at(at) << 1) / 2;
        return (bit<0>(packet[at]) ? -1 : 1) *
               std::ldexp(packet.at(at + 1) * 65536.0 + packet.at(at + 2), exponent - 32);
    };
    return {number(place), number(place + 3)};
}

}  // namespace

std::vector<Entrant> computers(int count, int first_host) {
    std::vector<Entrant> entrants;
    entrants.reserve(count);
    for (int number = 0; number < count; ++number) entrants.push_back({.host = first_host + number, .computer = true});
    return entrants;
}

Arena::Arena(const std::vector<Entrant>& entrants, const ethernet::Faults& faults, const std::optional<Path>& roms,
             Model model)
    : shelf_(entrants.size(), true, [](const std::string& /*line*/) {}),
      lab_(lab::assemble_lab(plan(entrants, faults, roms, model), shelf_)) {}

lab::LabPlan Arena::plan(const std::vector<Entrant>& entrants, const ethernet::Faults& faults,
                         const std::optional<Path>& roms, Model model) {
    const Path game = scratch_.file("trek.boot", boot_file());
    lab::LabPlan plan{.roms = roms, .faults = faults};
    for (const Entrant& entrant : entrants) {
        hosts_.push_back(entrant.host);
        plan.machines.push_back({.images = {entrant.image.value_or(game)},
                                 .model = model,
                                 .host = static_cast<Host>(entrant.host),
                                 .script = entrant.script});
        if (entrant.image) continue;
        plan.machines.back().parameters = {.autopilot = entrant.computer, .skill = word(entrant.skill), .seed = 2};
    }
    return plan;
}

void Arena::pass(Cycles time) {
    for (const Cycle end = now() + time; now() < end && !lab_.finished();) lab_.run_until(end, *runner_, *this);
}

bool Arena::pass_until(const std::function<bool()>& done, Cycles limit, Cycles step) {
    for (Cycles gone_by{}; !done(); gone_by += step) {
        if (gone_by >= limit) return false;
        pass(step);
    }
    return true;
}

void Arena::set_key(int machine, Key key, bool down) { lab_.perform(machine, lab::KeyEdge{key, down}, *this); }

void Arena::hold(int machine, Key key, Cycles time) {
    set_key(machine, key, true);
    pass(time);
    set_key(machine, key, false);
    pass(150ms);
}

void Arena::type(int machine, std::string_view text) {
    for (const char character : text) {
        if (character == '\033') hold(machine, Key::esc);
        for (const lab::KeyEdge& edge : lab::edges_to_type(character)) {
            set_key(machine, edge.key, edge.down);
            pass(lab::typing_pause);
        }
    }
    pass(150ms);
}

void Arena::click_screen(int machine, Point place, Key button) {
    lab_.perform(machine, lab::MouseAction{true, word(std::lround(place.real())), word(std::lround(place.imag()))},
                 *this);
    pass(50ms);
    hold(machine, button, 150ms);
}

void Arena::click(int machine, Point on_our_bitmap, Key button) {
    click_screen(machine, on_screen(on_our_bitmap), button);
}
void Arena::switch_off(int machine) { lab_.perform(machine, lab::SetRunning{false}, *this); }
void Arena::send(const ethernet::Packet& packet) { EXPECT_TRUE(lab_.import({.packet = packet})); }

int Arena::lit_around(int machine, Point on_screen, int radius) const {
    int lit = 0;
    for (int dy = -radius; dy < radius; ++dy) {
        for (int dx = -radius; dx < radius; ++dx) {
            lit +=
                picture(machine).black(static_cast<int>(on_screen.real()) + dx, static_cast<int>(on_screen.imag()) + dy)
                    ? 0
                    : 1;
        }
    }
    return lit;
}

int Arena::peek(int number, int address) const {
    return static_cast<std::int16_t>(machine(number).peek(location(word(address))));
}
int Arena::get(int machine, std::string_view path) const { return peek(machine, address_in_game(path)); }

void Arena::set(int machine, std::string_view path, int value) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): a lab has no way to write to memory, and this one is ours.
    const_cast<Machine&>(this->machine(machine)).poke(location(word(address_in_game(path))), word(value));
}

std::string Arena::text(int machine, std::string_view path) const {
    std::string characters;
    for (int address = address_in_game(path); peek(machine, address) != 0; ++address) {
        characters += static_cast<char>(peek(machine, address));
    }
    return characters;
}

std::string Arena::log(int machine) const {
    std::string lines;
    for (int line = 0; line < 4; ++line) lines += text(machine, fmt::format("world.log[{}]", line)) + "\n";
    return lines;
}

// Done twice, in case the game was half-way through moving the ship itself.
void Arena::move_ship(int machine, Point pixels, Point velocity) {
    for (int round = 0; round < 2; ++round) {
        set(machine, "world.ship.craft.track.from.x", static_cast<int>(pixels.real()));
        set(machine, "world.ship.craft.track.from.y", static_cast<int>(pixels.imag()));
        set(machine, "world.ship.craft.track.velocity.x", static_cast<int>(velocity.real()));
        set(machine, "world.ship.craft.track.velocity.y", static_cast<int>(velocity.imag()));
        pass(field);
    }
}

void Arena::frame_sent(const ethernet::Frame& frame) {
    const ethernet::Packet& packet = frame.packet;
    if (packet.size() < 34 || packet[2] != 0x6215) return;
    Report& report = reports_[packet[0] & 0xFF];
    report = {packet[3],          packet[4] >> 8,      (packet[4] & 0xFF) - 1, packet[5],
              packet[32] & 15,    pair_at(packet, 20), pair_at(packet, 14),    packet,
              report.packets + 1, frame.start};
}

}  // namespace alto::trek
