#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <complex>
#include <functional>
#include <map>

#include "emulator/lab/assembly.hpp"
#include "games/trek/screen/layout.h"
#include "tests/helpers/scratch.hpp"

namespace alto::trek {

using namespace std::chrono_literals;
using Point = std::complex<double>;  // In space, x runs right and y up; on the screen, y runs down.

inline constexpr Cycles field = frame_time / 2, tick = 36 * field;
inline constexpr double pixel = 65536;
inline constexpr int normal = 0, jumping = 1, exploding = 2, gone = 3, cloaked = 5;

// A machine to put in the arena. With no image it boots our game.
struct Entrant {
    int host = 042;
    bool computer = false;
    int skill = 0;
    std::optional<Path> image;
    std::optional<Path> script;
};

std::vector<Entrant> computers(int count, int first_host = 042);

// What a machine last said of its ship.
struct Report {
    int system = 0, state = 0, race = 0, detail = 0, beam_ticks = 0;
    Point place, velocity;
    ethernet::Packet packet;
    int packets = 0;
    Cycle at;

    bool dead() const { return state == exploding || state == gone; }
};

// Altos on one cable. The test has their keyboards, mice and screens, hears the cable, and can look at, or set up, our
// game's variables by name.
class Arena : private lab::Outside {
public:
    explicit Arena(const std::vector<Entrant>& entrants, const ethernet::Faults& faults = {},
                   const std::optional<Path>& roms = {}, Model model = Model::alto2);

    Cycle now() const { return lab_.now(); }
    void pass(Cycles time);
    bool pass_until(const std::function<bool()>& done, Cycles limit, Cycles step = 6 * field);

    void set_key(int machine, Key key, bool down);
    void hold(int machine, Key key, Cycles time = 120ms);
    void type(int machine, std::string_view text);  // ESC is \033.
    void click_screen(int machine, Point place, Key button = Key::mouse_left);
    void click(int machine, Point on_our_bitmap, Key button = Key::mouse_left);
    void switch_off(int machine);
    void send(const ethernet::Packet& packet);

    const Report& report(int machine) { return reports_[hosts_.at(machine)]; }
    const Picture& picture(int machine) const { return lab_.seats().at(machine).picture(); }
    int lit_around(int machine, Point on_screen, int radius) const;
    const Machine& machine(int number) const { return lab_.seats().at(number).machine(); }

    // `path` is as in C, such as "world.contacts[1].range". A long gives its high word.
    int get(int machine, std::string_view path) const;
    void set(int machine, std::string_view path, int value);
    std::string text(int machine, std::string_view path) const;
    std::string log(int machine) const;
    void move_ship(int machine, Point pixels, Point velocity = {});

private:
    void frame_sent(const ethernet::Frame& frame) override;
    lab::LabPlan plan(const std::vector<Entrant>& entrants, const ethernet::Faults& faults,
                      const std::optional<Path>& roms, Model model);
    int peek(int number, int address) const;

    test::Scratch scratch_;
    std::vector<int> hosts_;
    lab::PackShelf shelf_;
    lab::Lab lab_;
    std::unique_ptr<lab::Runner> runner_ = lab::make_runner(EngineKind::fast, 1);
    std::map<int, Report> reports_;
};

inline Point on_screen(Point on_our_bitmap) { return on_our_bitmap + Point(LEFT_MARGIN, TOP_MARGIN); }
inline const Point scan_middle(MIDDLE_X, MIDDLE_Y);

}  // namespace alto::trek
