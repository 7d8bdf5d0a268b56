#include "emulator/ui/lettering.hpp"

#include <SDL_ttf.h>

#include <map>
#include <tuple>
#include <vector>

#include "emulator/ui/line_breaks.hpp"
#include "support/error.hpp"

namespace alto::ui {

struct FontCloser {
    void operator()(TTF_Font* font) const { TTF_CloseFont(font); }
};

struct FontLibrary {
    FontLibrary() {
        if (TTF_Init() != 0) throw Error("cannot draw text: {}", TTF_GetError());
    }
    ~FontLibrary() { TTF_Quit(); }
    FontLibrary(const FontLibrary&) = delete;
    FontLibrary& operator=(const FontLibrary&) = delete;
};

using OpenFont = std::unique_ptr<TTF_Font, FontCloser>;

namespace {

constexpr unsigned frames_kept = 60;
constexpr std::size_t most_open_fonts = 48;

OpenFont open_font(Face face, int pixels) {
    const std::string_view file = font_file(face);
    OpenFont font(TTF_OpenFontRW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), 1, pixels));
    if (!font) throw Error("cannot draw text: {}", TTF_GetError());
    TTF_SetFontHinting(font.get(), TTF_HINTING_LIGHT);
    return font;
}

int width_of(TTF_Font* font, std::string_view text) {
    int width = 0;
    TTF_SizeUTF8(font, std::string(text).c_str(), &width, nullptr);
    return width;
}

bool can_set(TTF_Font* font, std::string_view text) {
    const Owned<char> wide(SDL_iconv_string("WCHAR_T", "UTF-8", std::string(text).c_str(), text.size() + 1));
    for (const auto* letter = reinterpret_cast<const Uint32*>(wide.get()); letter != nullptr && *letter != 0;
         ++letter) {
        if (*letter >= ' ' && TTF_GlyphIsProvided32(font, *letter) == 0) return false;
    }
    return true;
}

int pixels_of(const TextStyle& style) { return std::clamp(static_cast<int>(std::lround(style.size)), 1, 1024); }

}  // namespace

class Lettering::Cache {
public:
    struct Line {
        std::string text;
        int width = 0;
        Owned<SDL_Texture> texture;
        Size size;
        int ascent = 0;
    };

    struct Block {
        Face face = Face::text;
        std::vector<Line> lines;
        unsigned last_used = 0;
    };

    Cache(const Window& window, std::function<void()> changed) : window_(window), changed_(std::move(changed)) {}

    Block& block(std::string_view text, const TextStyle& style, float room) {
        const int width = static_cast<int>(room);
        const auto [place, is_new] =
            blocks_.try_emplace({style.face, pixels_of(style), width, style.most_lines, std::string(text)});
        Block& found = place->second;
        found.last_used = frame_;
        if (!is_new) return found;

        found.face = face_for(text, style);
        TTF_Font* face = font(found.face, pixels_of(style));
        const auto fits = [&](std::string_view part) { return width_of(face, part) <= width; };
        for (const std::string& line : break_lines(text, style.most_lines, fits))
            found.lines.push_back({line, width_of(face, line)});
        return found;
    }

    void rasterise(Line& line, Face face, int pixels) {
        if (line.texture || line.width == 0) return;
        TTF_Font* chosen = font(face, pixels);
        SDL_Surface* surface = TTF_RenderUTF8_Blended(chosen, line.text.c_str(), {255, 255, 255, 255});
        if (surface == nullptr) return;
        line.texture.reset(SDL_CreateTextureFromSurface(window_.renderer(), surface));
        line.size = {surface->w, surface->h};

        // Stacked accents make a line taller, and they do so upwards.
        line.ascent = TTF_FontAscent(chosen) + std::max(surface->h - TTF_FontHeight(chosen) - 1, 0);
        SDL_FreeSurface(surface);
        changed_();
    }

    void forget_unused() {
        ++frame_;
        std::erase_if(blocks_, [&](const auto& entry) { return frame_ - entry.second.last_used > frames_kept; });
        if (fonts_.size() > most_open_fonts) fonts_.clear();
    }

private:
    TTF_Font* font(Face face, int pixels) {
        OpenFont& open = fonts_[{face, pixels}];
        if (!open) open = open_font(face, pixels);
        return open.get();
    }

    // Charis has the rarest Latin letters, and Inter has Greek and signs.
    Face face_for(std::string_view text, const TextStyle& style) {
        constexpr std::array others{Face::story, Face::title, Face::text, Face::strong, Face::text};
        const Face other = others.at(static_cast<std::size_t>(style.face));
        const auto suits = [&](Face face) { return can_set(font(face, pixels_of(style)), text); };
        return !suits(style.face) && suits(other) ? other : style.face;
    }

    const Window& window_;
    std::function<void()> changed_;
    FontLibrary library_;
    std::map<std::pair<Face, int>, OpenFont> fonts_;
    std::map<std::tuple<Face, int, int, int, std::string>, Block> blocks_;
    unsigned frame_ = 0;
};

Lettering::Lettering(const Window& window, std::function<void()> changed)
    : cache_(std::make_unique<Cache>(window, std::move(changed))) {}

Lettering::~Lettering() = default;

ImVec2 Lettering::measure(std::string_view text, const TextStyle& style, float width) {
    ImVec2 extent;
    for (const Cache::Line& line : cache_->block(text, style, width).lines)
        extent = {std::max(extent.x, static_cast<float>(line.width)), extent.y + style.line_height()};
    return extent;
}

float Lettering::draw(std::string_view text, const TextStyle& style, Box box) {
    Cache::Block& block = cache_->block(text, style, box.width);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float baseline = (style.line_height() + 0.72F * style.size) / 2;  // Capitals are in the middle.
    float top = box.y;
    for (Cache::Line& line : block.lines) {
        const float spare = box.width - static_cast<float>(line.width);
        if (top < canvas.GetClipRectMax().y && top + style.line_height() > canvas.GetClipRectMin().y)
            cache_->rasterise(line, block.face, pixels_of(style));
        const Box place{std::round(box.x + spare * static_cast<float>(style.align) / 2),
                        std::round(top + baseline - static_cast<float>(line.ascent)),
                        static_cast<float>(line.size.width), static_cast<float>(line.size.height)};
        if (line.texture)
            canvas.AddImage(line.texture.get(), place.corner(), place.end(), {0, 0}, {1, 1}, style.colour);
        top += style.line_height();
    }
    return top - box.y;
}

void Lettering::draw_in_middle(std::string_view text, const TextStyle& style, Box box) {
    draw(text, style, box.centred(box.width, measure(text, style, box.width).y));
}

void Lettering::forget_unused() { cache_->forget_unused(); }

bool can_draw(std::string_view text) {
    const FontLibrary library;
    return can_set(open_font(Face::story, 16).get(), text) || can_set(open_font(Face::text, 16).get(), text);
}

}  // namespace alto::ui
