#include "emulator/ui/rounding.hpp"

#include <vector>

namespace alto::ui {
namespace {

constexpr float largest_radius = 256;

}  // namespace

SDL_Texture* Rounding::disc(int radius) {
    Owned<SDL_Texture>& texture = discs_[radius];
    if (texture) return texture.get();
    std::vector<Uint32> pixels;
    for (int y = -radius; y < radius; ++y) {
        for (int x = -radius; x < radius; ++x) {
            const double cover = std::clamp(radius + 0.5 - std::hypot(x + 0.5, y + 0.5), 0.0, 1.0);
            pixels.push_back(static_cast<Uint32>(255 * cover) << 24 | 0xFFFFFF);
        }
    }
    texture = window_.make_texture(SDL_PIXELFORMAT_ARGB8888, {2 * radius, 2 * radius});
    SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), 8 * radius);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture.get();
}

void Rounding::fill(Box box, ImU32 colour, float radius) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    box = {std::round(box.x), std::round(box.y), std::round(box.width), std::round(box.height)};
    radius = std::floor(std::min({radius, box.width / 2, box.height / 2, largest_radius}));
    if (radius >= 1) {
        SDL_Texture* texture = disc(static_cast<int>(radius));
        for (const float v : {0.0F, 0.5F}) {
            Box band = v == 0 ? box.cut_top(radius) : box.cut_bottom(radius);
            for (const float u : {0.0F, 0.5F}) {
                const Box corner = u == 0 ? band.cut_left(radius) : band.cut_right(radius);
                canvas.AddImage(texture, corner.corner(), corner.end(), {u, v}, {u + 0.5F, v + 0.5F}, colour);
            }
            canvas.AddRectFilled(band.corner(), band.end(), colour);
        }
    }
    canvas.AddRectFilled(box.corner(), box.end(), colour);
}

}  // namespace alto::ui
