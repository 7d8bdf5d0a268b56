#include "emulator/ui/gui_renderer.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <utility>

namespace alto::ui {
namespace {

std::span<ImDrawList* const> lists_of(const ImDrawData& frame) {
    return {frame.CmdLists, static_cast<std::size_t>(frame.CmdListsCount)};
}

template <typename Element>
void append_bytes(std::string& bytes, const ImVector<Element>& elements) {
    bytes.append(reinterpret_cast<const char*>(elements.Data), elements.size_in_bytes());
}

void set_draw_colour(SDL_Renderer* renderer, ImU32 colour) {
    const auto parts = std::bit_cast<SDL_Color>(colour);
    SDL_SetRenderDrawColor(renderer, parts.r, parts.g, parts.b, parts.a);
}

constexpr std::size_t rectangle_indices = 6;

// If the indices start with an upright rectangle of one opaque colour, as ImDrawList::PrimRect lays it out.
std::optional<SDL_FRect> solid_rectangle(const ImDrawVert* vertices, std::span<const ImDrawIdx> indices) {
    if (indices.size() < rectangle_indices || indices[3] != indices[0] || indices[4] != indices[2]) return std::nullopt;
    const ImDrawVert& first = vertices[indices[0]];
    const ImDrawVert& opposite = vertices[indices[2]];
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const auto is_corner = [&](std::size_t place, float x, float y) {
        const ImDrawVert& vertex = vertices[indices[place]];
        return vertex.pos.x == x && vertex.pos.y == y && vertex.uv.x == white.x && vertex.uv.y == white.y &&
               vertex.col == (first.col | IM_COL32_A_MASK);
    };
    const auto [left, top] = first.pos;
    const auto [right, bottom] = opposite.pos;
    if (left < right && top < bottom && is_corner(0, left, top) && is_corner(1, right, top) &&
        is_corner(2, right, bottom) && is_corner(5, left, bottom)) {
        return SDL_FRect{left, top, right - left, bottom - top};
    }
    return std::nullopt;
}

// Given as triangles, even an opaque rectangle is blended by SDL's software renderer, at many times the cost.
void draw_command(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec4& edges = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y), static_cast<int>(edges.z - edges.x),
                        static_cast<int>(edges.w - edges.y)};
    if (command.ElemCount == 0 || SDL_RectEmpty(&clip) == SDL_TRUE) return;
    SDL_RenderSetClipRect(renderer, &clip);

    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const auto draw_triangles = [&](std::span<const ImDrawIdx> indices) {
        if (indices.empty()) return;
        constexpr int stride = sizeof(ImDrawVert);
        SDL_RenderGeometryRaw(renderer, static_cast<SDL_Texture*>(command.GetTexID()), &vertices->pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&vertices->col), stride, &vertices->uv.x, stride,
                              std::ranges::max(indices) + 1, indices.data(), static_cast<int>(indices.size()),
                              sizeof(ImDrawIdx));
    };
    std::span<const ImDrawIdx> undrawn(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
    for (std::size_t next = 0; next < undrawn.size();) {
        const std::optional<SDL_FRect> rectangle = solid_rectangle(vertices, undrawn.subspan(next));
        if (!rectangle) {
            next += 3;
            continue;
        }
        draw_triangles(undrawn.first(next));
        set_draw_colour(renderer, vertices[undrawn[next]].col);
        SDL_RenderFillRectF(renderer, &*rectangle);
        undrawn = undrawn.subspan(std::exchange(next, 0) + rectangle_indices);
    }
    draw_triangles(undrawn);
}

}  // namespace

std::string appearance_of(const ImDrawData& frame) {
    std::string bytes;
    for (const ImDrawList* list : lists_of(frame)) {
        append_bytes(bytes, list->CmdBuffer);
        append_bytes(bytes, list->VtxBuffer);
        append_bytes(bytes, list->IdxBuffer);
    }
    return bytes;
}

void render(SDL_Renderer* renderer, const ImDrawData& frame, ImU32 backdrop) {
    SDL_RenderSetClipRect(renderer, nullptr);
    set_draw_colour(renderer, backdrop);
    SDL_RenderClear(renderer);
    for (const ImDrawList* list : lists_of(frame)) {
        for (const ImDrawCmd& command : list->CmdBuffer) draw_command(renderer, *list, command);
    }
    SDL_RenderPresent(renderer);
}

}  // namespace alto::ui
