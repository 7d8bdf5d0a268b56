#include "emulator/ui/scaler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace alto::ui {
namespace {

// The filter is Lanczos's, widened a little so that balancing even and odd pixels hardly bends it.
constexpr double lobes = 3;
constexpr double least_widening = 1.12;

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

bool is_whole_scale(Size size) {
    const int scale = size.width / screen_width;
    return size == Size{scale * screen_width, scale * screen_height};
}

// A mirror at each edge keeps even pixels even.
int mirrored(int pixel, int length) {
    const int period = 2 * (length - 1);
    const int place = std::abs(pixel) % period;
    return place < length ? place : period - place;
}

}  // namespace

Scaler::Filter::Filter(int from, int to, bool repeat) {
    if (repeat) {
        for (int place = 0; place < to; ++place) firsts.push_back(place * from / to);
        weights.assign(to, 1);
        return;
    }
    const double step = static_cast<double>(from) / to;
    const double widening = std::max(step, least_widening);
    const double reach = lobes * widening;
    taps = std::min(from, static_cast<int>(std::ceil(2 * reach)));
    for (int place = 0; place < to; ++place) {
        const double centre = (place + 0.5) * step - 0.5;
        const int nearest = static_cast<int>(std::floor(centre - reach)) + 1;
        const int first = std::clamp(nearest, 0, from - taps);
        std::vector<double> shape(taps);
        std::array<double, 2> by_parity{};
        for (int pixel = nearest; pixel < centre + reach; ++pixel) {
            const double distance = (pixel - centre) / widening;
            const int tap = std::clamp(mirrored(pixel, from) - first, 0, taps - 1);
            const double weight = sinc(distance) * sinc(distance / lobes);
            shape[tap] += weight;
            by_parity[tap % 2] += weight;
        }
        firsts.push_back(first);
        for (int tap = 0; tap < taps; ++tap) weights.push_back(static_cast<float>(shape[tap] / by_parity[tap % 2] / 2));
    }
}

Scaler::Scaler(Size size)
    : size_(size),
      across_(screen_width, size.width, is_whole_scale(size)),
      down_(screen_height, size.height, is_whole_scale(size)),
      stretched_(static_cast<std::size_t>(screen_height) * size.width),
      greys_(static_cast<std::size_t>(size.height) * size.width) {}

Scaler::Rows Scaler::update(const Picture& picture) {
    std::array<int, screen_height + 1> changes_above{};
    for (int y = 0; y < screen_height; ++y) {
        const bool changed = !shown_ || (*shown_)[y] != picture.rows[y];
        changes_above[y + 1] = changes_above[y] + (changed ? 1 : 0);
        if (!changed) continue;
        if (y > 0 && picture.rows[y] == picture.rows[y - 1]) {
            std::copy_n(&stretched_[(y - 1) * size_.width], size_.width, &stretched_[y * size_.width]);
        } else {
            stretch_row(y, picture.rows[y]);
        }
    }
    if (changes_above.back() == 0) return {};
    shown_ = picture.rows;

    Rows band;
    std::vector<float> sums(size_.width);
    for (int y = 0; y < size_.height; ++y) {
        if (changes_above[down_.firsts[y]] == changes_above[down_.firsts[y] + down_.taps]) continue;
        blend_row(y, sums);
        if (band.count == 0) band.first = y;
        band.count = y + 1 - band.first;
    }
    return band;
}

void Scaler::stretch_row(int y, const Picture::Row& words) {
    std::array<float, screen_width> light{};
    for (int x = 0; x < screen_width; ++x) light[x] = static_cast<float>(255 * (~words[x / 16] >> (15 - x % 16) & 1));
    for (int x = 0; x < size_.width; ++x) {
        const float* weights = &across_.weights[x * across_.taps];
        stretched_[y * size_.width + x] =
            std::inner_product(weights, weights + across_.taps, &light[across_.firsts[x]], 0.0F);
    }
}

void Scaler::blend_row(int y, std::span<float> sums) {
    std::ranges::fill(sums, 0.6F);  // Rounds, with the tie kept away from the grey of a checkerboard, 127.5.
    for (int tap = 0; tap < down_.taps; ++tap) {
        const float weight = down_.weights[y * down_.taps + tap];
        const float* source = &stretched_[(down_.firsts[y] + tap) * size_.width];
        for (std::size_t x = 0; x < sums.size(); ++x) sums[x] += weight * source[x];
    }
    std::ranges::transform(sums, &greys_[y * size_.width], [](float sum) {
        return static_cast<std::uint8_t>(std::clamp(static_cast<int>(sum), 0, 255));
    });
}

}  // namespace alto::ui
