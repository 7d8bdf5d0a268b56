#include "emulator/ui/gui_renderer.hpp"

#include <bit>
#include <span>

namespace alto::ui {
namespace {

std::span<ImDrawList* const> lists_of(const ImDrawData& frame) {
    return {frame.CmdLists, static_cast<std::size_t>(frame.CmdListsCount)};
}

template <typename Element>
void append_bytes(std::string& bytes, const ImVector<Element>& elements) {
    bytes.append(reinterpret_cast<const char*>(elements.Data), elements.size_in_bytes());
}

void draw_triangles(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec4& edges = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y), static_cast<int>(edges.z - edges.x),
                        static_cast<int>(edges.w - edges.y)};
    if (command.ElemCount == 0 || SDL_RectEmpty(&clip) == SDL_TRUE) return;
    SDL_RenderSetClipRect(renderer, &clip);

    constexpr int stride = sizeof(ImDrawVert);
    const int skipped = static_cast<int>(command.VtxOffset);
    const ImDrawVert& first = list.VtxBuffer[skipped];
    SDL_RenderGeometryRaw(renderer, static_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                          list.VtxBuffer.Size - skipped, list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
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
    const auto fill = std::bit_cast<SDL_Color>(backdrop);
    SDL_RenderSetClipRect(renderer, nullptr);
    SDL_SetRenderDrawColor(renderer, fill.r, fill.g, fill.b, fill.a);
    SDL_RenderClear(renderer);
    for (const ImDrawList* list : lists_of(frame)) {
        for (const ImDrawCmd& command : list->CmdBuffer) draw_triangles(renderer, *list, command);
    }
    SDL_RenderPresent(renderer);
}

}  // namespace alto::ui
