#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace alto::trek {

// How bright a picture is, from 0 to 1, at a point. x runs right and y up, in pixels from its middle.
using Shading = std::function<double(double x, double y)>;

// Turns pictures into C source for the game's Sprite type.
class SpriteSheet {
public:
    // Each returns initialisers for define().
    std::string solid(const Shading& shape);     // Sharp edges.
    std::string dithered(const Shading& shape);  // Greys become patterns.
    std::string drawn(const std::vector<std::string_view>& rows);

    // A shape that is symmetric about the x axis, in `count` directions. Those below the axis share the bits of those
    // above, read from the bottom up.
    std::vector<std::string> turned(const Shading& shape, int count);

    void define(std::string_view name, const std::vector<std::string>& sprites);
    std::string source() const;

private:
    struct Cut {
        std::size_t first = 0;
        int columns = 0, height = 0, left = 0, top = 0;
    };

    Cut cut(const std::function<bool(int x, int y)>& lit);
    static std::string upright(const Cut& sprite);

    std::vector<unsigned> bits_;
    std::string definitions_;
};

}  // namespace alto::trek
