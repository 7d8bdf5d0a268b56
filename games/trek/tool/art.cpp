#include "games/trek/tool/art.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "games/trek/tool/sprite_sheet.hpp"

namespace alto::trek {
namespace {

constexpr double pi = std::numbers::pi;

struct Point {
    double x = 0, y = 0;
};

bool in_disc(Point p, Point middle, double radius) { return std::hypot(p.x - middle.x, p.y - middle.y) < radius; }
bool in_ring(Point p, Point middle, double inner, double outer) {
    return in_disc(p, middle, outer) && !in_disc(p, middle, inner);
}

bool in_stroke(Point p, Point from, Point to, double width) {
    const double dx = to.x - from.x, dy = to.y - from.y;
    const double along = std::clamp(((p.x - from.x) * dx + (p.y - from.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    return in_disc(p, {from.x + along * dx, from.y + along * dy}, width / 2);
}

bool in_polygon(Point p, std::initializer_list<Point> corners) {
    bool inside = false;
    Point last = *std::prev(corners.end());
    for (const Point next : corners) {
        if ((next.y > p.y) != (last.y > p.y) && p.x < next.x + (p.y - next.y) * (last.x - next.x) / (last.y - next.y)) {
            inside = !inside;
        }
        last = next;
    }
    return inside;
}

// From 0 to 1, and the same on every machine.
double noise(int a, int b) {
    const unsigned mixed = (static_cast<unsigned>(a) * 73856093U ^ static_cast<unsigned>(b) * 19349663U) * 2654435761U;
    return ((mixed ^ mixed >> 15) * 2246822519U >> 16) / 65536.0;
}

Shading where(const std::function<bool(Point)>& inside) {
    return [inside](double x, double y) { return inside({x, y}) ? 1.0 : 0.0; };
}

// Ships face along x, and only their upper halves are described.
bool terran_ship(Point p) {
    return (in_disc(p, {7, 0}, 7.6) && !in_ring(p, {7, 0}, 2, 3.6)) || in_stroke(p, {-9, 0}, {0, 0}, 4) ||
           in_stroke(p, {-4, 0}, {-8, 7}, 2) || in_stroke(p, {-12.5, 7.5}, {-3.5, 7.5}, 3.4);
}

bool klingon_ship(Point p) {
    return in_polygon(p, {{15.5, 0},
                          {11, 4},
                          {8, 1.4},
                          {0, 1.6},
                          {-3, 8},
                          {3, 12},
                          {3, 13.4},
                          {-7, 12.5},
                          {-12, 4},
                          {-9, 0},
                          {0, -1}}) &&
           !in_stroke(p, {-7.5, 3.5}, {-5.5, 8}, 1.7);
}

bool romulan_ship(Point p) {
    const bool wings = in_disc(p, {-1, 0}, 14.3) && !in_disc({p.x * 0.95, p.y}, {7, 0}, 12.5);
    return (wings && !in_ring(p, {2, 0}, 11.2, 12.8)) ||
           in_polygon(p, {{15.5, 0}, {2, 3.8}, {-14, 2}, {-14, -1}, {2, -1}});
}

bool flame(Point p) { return in_polygon(p, {{-14.5, -1}, {-14.5, 2}, {-16.5, 3.6}, {-23, 0.4}, {-23, -1}}); }

// It thickens with its level, from a row of dots to a wall.
Shading shield(int level) {
    return where([level](Point p) {
        const double radius = std::hypot(p.x, p.y), angle = std::atan2(p.y, p.x) * 180 / pi;
        if (angle > 38) return false;
        if (level == 1) return radius > 19.2 && radius < 20.8 && std::fmod(angle + 2.5, 18) < 5;
        return (radius > 19.5 && radius < (level == 4 ? 23 : 20.7)) || (level == 3 && radius > 21.9 && radius < 23);
    });
}

double glow(Point p, Point middle, double radius) {
    const double dx = p.x - middle.x, dy = p.y - middle.y, out = std::hypot(dx, dy) / radius - 1;
    const double rays = 0.55 + 0.75 * std::pow(std::abs(std::cos(4 * std::atan2(dy, dx))), 6);
    return out < 0 ? 1 : 0.62 * std::max(0.0, 1 - out / rays);
}

Shading star(double radius) {
    return [radius](double x, double y) { return std::hypot(x, y) < 24 ? glow({x, y}, {}, radius) : 0; };
}

double twin_stars(double x, double y) { return std::max(glow({x, y}, {-7, 7}, 7.5), glow({x, y}, {12, -12}, 5)); }

// Lit from the upper left. `surface` takes a point on the unit disc.
Shading planet(double radius, const Shading& surface) {
    return [=](double x, double y) {
        const double u = x / radius, v = y / radius, height = 1 - u * u - v * v;
        if (height < 0) return 0.0;
        if (std::hypot(x, y) > radius - 1) return v > u - 0.6 ? 1.0 : 0.5;
        return std::max(0.0, 0.55 * (v - u) + 0.65 * std::sqrt(height) + 0.05) * surface(u, v);
    };
}

double craters(double u, double v) {
    const Point p{u, v};
    return in_disc(p, {-0.35, 0.3}, 0.24) || in_disc(p, {0.25, 0.45}, 0.16) || in_disc(p, {-0.2, -0.35}, 0.2) ? 0.25
                                                                                                              : 1;
}
double continents(double u, double v) {
    return std::sin(5 * u + 2 * std::sin(4 * v)) + std::cos(5 * v - u) > 0.2 ? 1.4 : 0.35;
}
double bands(double u, double v) { return std::sin(13 * (v + 0.25 * u + 0.12 * u * u)) > -0.2 ? 1.15 : 0.35; }

double ringed_planet(double x, double y) {
    const double along = x * 0.94 + y * 0.34, across = y * 0.94 - x * 0.34, ring = std::hypot(along, across * 3.3);
    const bool hidden = across > 0 && std::hypot(x, y) < 16;
    if (!hidden && ring > 20 && ring < 32) return ring > 22.5 && ring < 30.5 ? 1 : 0;
    return planet(15, [](double, double) { return 0.9; })(x, y);
}

double asteroids(double x, double y) {
    for (int rock = 0; rock < 17; ++rock) {
        const double angle = rock * 2.4, distance = 5 * std::sqrt(rock),
                     size = 1 + 2.8 * noise(rock, 1) * (1 - rock / 24.0);
        const Point middle{distance * std::cos(angle), distance * std::sin(angle)};
        if (in_disc({x, y}, middle, size)) return y - middle.y > x - middle.x - 1 ? 1 : 0.5;
    }
    return 0;
}

Shading stargate(int frame) {
    return where([frame](Point p) {
        const double radius = std::hypot(p.x, p.y), turn = std::atan2(p.y, p.x) / (2 * pi) + 1;
        if (radius > 18) return radius > 20 && radius < 21.3 ? true : radius < 24 && std::fmod(turn * 6 + 0.6, 1) < 0.2;
        return radius > 2 && radius < 17 && std::fmod(turn * 3 + radius / 11 + frame / 3.0, 1) * radius < 0.65;
    });
}

bool terran_base(Point p) {
    return in_ring(p, {}, 11, 15) || in_disc(p, {}, 4.5) ||
           (in_disc(p, {}, 12) && std::min(std::abs(p.x), std::abs(p.y)) < 1);
}
bool klingon_base(Point p) {
    p.x = std::abs(p.x);
    return (in_polygon(p, {{0, 16}, {15, -11}, {-1, -11}}) && !in_polygon(p, {{0, 8}, {8.5, -7.5}, {-1, -7.5}})) ||
           in_disc(p, {0, -2}, 3);
}
bool romulan_base(Point p) {
    const double diamond = std::abs(p.x) + std::abs(p.y);
    return (diamond < 16 && diamond > 11.5) || (std::max(std::abs(p.x), std::abs(p.y)) < 5 && diamond > 2.5);
}

// A ragged fireball that hollows out and scatters in rays.
Shading fireball(int frame) {
    return [frame](double x, double y) {
        const double angle = std::atan2(y, x), edge = std::min(13.0 + 6 * frame, 24.0);
        const double out =
            std::hypot(x, y) / (edge * (0.84 + 0.1 * std::sin(9 * angle) + 0.06 * std::sin(14 * angle + 1)));
        const double grain = noise(static_cast<int>((angle + pi) * 7), static_cast<int>(out * (2 + frame)));
        const double heat =
            frame == 0 ? 1 : (1.35 - 0.3 * frame) * (1 - std::abs(out - 0.2 * frame) * (0.6 + 0.5 * frame));
        return out < 1 && grain < heat ? 1.0 : 0.0;
    };
}

Shading sparkle(double radius, double turn) {
    return where([=](Point p) {
        return std::hypot(p.x, p.y) <
               radius * (0.42 + 0.58 * std::pow(std::abs(std::cos(2 * std::atan2(p.y, p.x) + turn)), 8));
    });
}

Shading disc(double radius) {
    return where([radius](Point p) { return in_disc(p, {}, radius); });
}

// T, R, E and K: slanted, and cut by scan lines towards their feet.
bool title(Point p) {
    if (p.y < -2 && static_cast<int>(-p.y) % 3 == 0) return false;
    p.x -= p.y * 0.25;
    const auto stroke = [p](double x0, double y0, double x1, double y1) { return in_stroke(p, {x0, y0}, {x1, y1}, 6); };
    return stroke(-59, 11, -37, 11) || stroke(-48, 11, -48, -11) || stroke(-27, 11, -27, -11) ||
           stroke(-27, 11, -13, 11) || stroke(-27, 0, -13, 0) || (p.x > -13 && in_ring(p, {-13, 5.5}, 2.5, 8.5)) ||
           stroke(-16, 0, -7, -11) || stroke(4, 11, 4, -11) || stroke(4, 11, 23, 11) || stroke(4, 0, 18, 0) ||
           stroke(4, -11, 23, -11) || stroke(34, 11, 34, -11) || stroke(36, -1, 53, 11) || stroke(42, 2, 55, -11);
}

void append(std::vector<std::string>& to, const std::vector<std::string>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

std::string art_source() {
    SpriteSheet sheet;
    std::vector<std::string> hulls, shields;
    for (const auto ship : {terran_ship, klingon_ship, romulan_ship}) append(hulls, sheet.turned(where(ship), 32));
    for (const int level : {1, 2, 3, 4}) append(shields, sheet.turned(shield(level), 16));
    sheet.define("hull_art", hulls);
    sheet.define("shield_art", shields);
    sheet.define("flame_art", sheet.turned(where(flame), 16));

    const std::string twins = sheet.dithered(twin_stars), blue_planet = sheet.dithered(planet(18, continents));
    sheet.define("body_art",
                 {sheet.dithered(star(7)), sheet.dithered(star(10)), sheet.dithered(star(13)), twins, twins, twins,
                  twins, sheet.dithered(planet(16, craters)), blue_planet, sheet.dithered(ringed_planet), blue_planet,
                  sheet.dithered(planet(24, bands)), sheet.dithered(asteroids), sheet.solid(stargate(0)),
                  sheet.solid(stargate(1)), sheet.solid(stargate(2))});
    sheet.define("base_art",
                 {sheet.solid(where(terran_base)), sheet.solid(where(klingon_base)), sheet.solid(where(romulan_base))});
    sheet.define("fireball_art", {sheet.solid(fireball(0)), sheet.solid(fireball(1)), sheet.solid(fireball(2)),
                                  sheet.solid(fireball(3))});
    sheet.define("torpedo_art", {sheet.solid(sparkle(6.5, 0)), sheet.solid(sparkle(6.5, pi / 2)), sheet.solid(disc(4)),
                                 sheet.solid(where([](Point p) { return in_ring(p, {}, 2.5, 5.5); }))});
    sheet.define("dot_art", {sheet.solid(disc(1)), sheet.solid(disc(2)), sheet.solid(disc(3)), sheet.solid(disc(4))});
    sheet.define("title_art", {sheet.solid(where(title))});
    sheet.define("blip_art",
                 {
                     sheet.drawn({"#####", "..#..", "..#..", "..#..", "..#.."}),
                     sheet.drawn({"#..#", "#.#.", "##..", "#.#.", "#..#"}),
                     sheet.drawn({"###.", "#..#", "###.", "#.#.", "#..#"}),
                     sheet.drawn({"#####", "#...#", "#.#.#", "#...#", "#####"}),
                     sheet.drawn({"#..#..#", ".#.#.#.", "..###..", "#######", "..###..", ".#.#.#.", "#..#..#"}),
                     sheet.drawn({".###.", "#####", "#####", "#####", ".###."}),
                     sheet.drawn({".#...", "....#", "#.#..", "....#", ".#..."}),
                     sheet.drawn({"..###..", ".#...#.", "#.....#", "#..#..#", "#.....#", ".#...#.", "..###.."}),
                 });
    return sheet.source();
}

}  // namespace alto::trek
