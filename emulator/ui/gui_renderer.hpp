#pragma once

#include <SDL.h>
#include <imgui.h>

#include <string>

// Debian's ImGui library has no back end for SDL_Renderer. A texture's ImTextureID is its SDL_Texture.
namespace alto::ui {

// Frames with equal appearances look alike, if their textures have not changed.
std::string appearance_of(const ImDrawData& frame);

void render(SDL_Renderer* renderer, const ImDrawData& frame, ImU32 backdrop);

}  // namespace alto::ui
