#include "games/trek/tool/sprite_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace alto::trek {
namespace {

constexpr int farthest_pixel = 80;

// Pixel (0, 0) has its top left corner at the picture's middle.
double coverage(const Shading& shape, int x, int y) {
    double sum = 0;
    for (const double across : {0.17, 0.5, 0.83}) {
        for (const double down : {0.17, 0.5, 0.83}) sum += shape(x + across, -y - down);
    }
    return sum / 9;
}

}  // namespace

SpriteSheet::Cut SpriteSheet::cut(const std::function<bool(int x, int y)>& lit) {
    std::vector<std::array<int, 2>> pixels;
    for (int y = -farthest_pixel / 2; y < farthest_pixel / 2; ++y) {
        for (int x = -farthest_pixel; x < farthest_pixel; ++x) {
            if (lit(x, y)) pixels.push_back({x, y});
        }
    }
    const auto [leftmost, rightmost] = std::ranges::minmax(pixels);
    const int top = pixels.front()[1];
    const Cut sprite{bits_.size(), (rightmost[0] - leftmost[0]) / 16 + 1, pixels.back()[1] - top + 1, leftmost[0], top};
    bits_.resize(bits_.size() + static_cast<std::size_t>(sprite.columns) * sprite.height);
    for (const auto& [x, y] : pixels) {
        const int across = x - sprite.left, word = (y - top) * sprite.columns + across / 16;
        bits_[sprite.first + word] |= 0x8000U >> across % 16;
    }
    return sprite;
}

std::string SpriteSheet::upright(const Cut& sprite) {
    return fmt::format("{{bits + {}, {}, {}, {}, {}}}", sprite.first, sprite.columns, sprite.height, sprite.left,
                       sprite.top);
}

std::string SpriteSheet::solid(const Shading& shape) {
    return upright(cut([&](int x, int y) { return coverage(shape, x, y) > 0.5; }));
}

std::string SpriteSheet::dithered(const Shading& shape) {
    static constexpr std::array thresholds{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return upright(
        cut([&](int x, int y) { return shape(x + 0.5, -y - 0.5) * 16 > thresholds[(y & 3) * 4 + (x & 3)] + 0.5; }));
}

std::string SpriteSheet::drawn(const std::vector<std::string_view>& rows) {
    return upright(cut([&](int x, int y) {
        const std::size_t row = y + rows.size() / 2, column = x + rows.front().size() / 2;
        return row < rows.size() && column < rows[row].size() && rows[row][column] == '#';
    }));
}

std::vector<std::string> SpriteSheet::turned(const Shading& shape, int count) {
    std::vector<std::string> sprites(count);
    for (int step = 0; step <= count / 2; ++step) {
        const double angle = 2 * std::numbers::pi * step / count, cosine = std::cos(angle), sine = std::sin(angle);
        const Shading rotated = [&](double x, double y) {
            return std::abs(x) > 32 ? 0 : shape(x * cosine + y * sine, std::abs(y * cosine - x * sine));
        };
        const Cut sprite = cut([&](int x, int y) { return coverage(rotated, x, y) > 0.5; });
        const int last_row = (sprite.height - 1) * sprite.columns;
        sprites[(count - step) % count] =
            fmt::format("{{bits + {}, {}, {}, {}, {}}}", sprite.first + last_row, -sprite.columns, sprite.height,
                        sprite.left, -sprite.top - sprite.height);
        sprites[step] = upright(sprite);
    }
    return sprites;
}

void SpriteSheet::define(std::string_view name, const std::vector<std::string>& sprites) {
    definitions_ += fmt::format("const Sprite {}[] = {{{}}};\n", name, fmt::join(sprites, ",\n"));
}

std::string SpriteSheet::source() const {
    return fmt::format("#include \"screen/art.h\"\nstatic const unsigned bits[] = {{{:#x}}};\n{}",
                       fmt::join(bits_, ",\n"), definitions_);
}

}  // namespace alto::trek
