#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "emulator/machine/picture.hpp"
#include "emulator/ui/layout.hpp"

namespace alto::ui {

// Turns a picture into greys of any size, redoing only the rows that have changed.
//
// At a whole scale pixels are repeated. At any other, the Alto's one-pixel patterns would beat against the host's
// pixels and show bands, as they do with a graphics card's filters. So each grey takes exactly half its weight from
// even pixels and half from odd ones, along both axes, which makes any pattern with a period of two an even shade.
class Scaler {
public:
    struct Rows {
        int first = 0;
        int count = 0;
    };

    explicit Scaler(Size size);

    Size size() const { return size_; }

    // Returns a band that holds all the rows that it redrew.
    Rows update(const Picture& picture);

    // 0 is black.
    std::span<const std::uint8_t> row(int y) const {
        return std::span(greys_).subspan(static_cast<std::size_t>(y) * size_.width, size_.width);
    }

private:
    // Along one axis, each place is a weighted sum of `taps` neighbouring pixels of the picture.
    struct Filter {
        Filter(int from, int to, bool repeat);

        int taps = 1;
        std::vector<int> firsts;
        std::vector<float> weights;
    };

    void stretch_row(int y, const Picture::Row& words);
    void blend_row(int y, std::span<float> sums);

    Size size_;
    Filter across_;
    Filter down_;
    std::optional<decltype(Picture::rows)> shown_;
    std::vector<float> stretched_;  // The picture's rows at the new width.
    std::vector<std::uint8_t> greys_;
};

}  // namespace alto::ui
