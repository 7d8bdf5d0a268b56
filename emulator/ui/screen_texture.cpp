#include "emulator/ui/screen_texture.hpp"

#include <algorithm>

namespace alto::ui {

void ScreenTexture::update(Gui& gui, const Picture& picture, Size size) {
    if (!scaler_ || scaler_->size() != size) {
        texture_ = gui.window().make_texture(SDL_PIXELFORMAT_XRGB8888, size);
        scaler_.emplace(size);
    }
    const Scaler::Rows changed = scaler_->update(picture);
    const SDL_Rect band{0, changed.first, size.width, changed.count};
    void* pixels = nullptr;
    int pitch = 0;
    if (changed.count == 0 || SDL_LockTexture(texture_.get(), &band, &pixels, &pitch) != 0) return;
    for (int y = 0; y < band.h; ++y) {
        std::ranges::transform(scaler_->row(band.y + y), static_cast<Uint32*>(pixels) + y * (pitch / 4),
                               [](Uint32 grey) { return 0xFF000000 | grey << 16 | grey << 8 | grey; });
    }
    SDL_UnlockTexture(texture_.get());
    gui.invalidate();
}

void ScreenTexture::draw(ImVec2 corner, Size size) const {
    if (!scaler_ || scaler_->size() != size) return;
    const ImVec2 extent = to_vector(size);
    ImGui::GetWindowDrawList()->AddImage(texture_.get(), corner, {corner.x + extent.x, corner.y + extent.y});
}

}  // namespace alto::ui
