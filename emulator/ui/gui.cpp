#include "emulator/ui/gui.hpp"

#include <backends/imgui_impl_sdl.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "emulator/ui/gui_renderer.hpp"

namespace alto::ui {
namespace {

constexpr float font_height = 16;
constexpr float fixed_font_height = 13;
constexpr float large_font_height = 23;

// Latin, Greek and Cyrillic, punctuation, arrows and shapes.
constexpr std::array<ImWchar, 17> glyph_ranges{0x20,   0x2BF,  0x370,  0x45F,  0x1E00, 0x1EFF, 0x2010, 0x2026, 0x20AC,
                                               0x20AC, 0x2190, 0x2193, 0x25A0, 0x25CF, 0xFFFD, 0xFFFD, 0};

constexpr std::array<ImWchar, 3> common_glyph_ranges{0x20, 0x17F, 0};

ImFont* add_font(ImFontAtlas& atlas, Face face, float height, const ImWchar* glyphs = glyph_ranges.data()) {
    const std::string_view file = font_file(face);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.15F;
    return atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), std::round(height),
                                      &config, glyphs);
}

// Corners are square and edges hard, because SDL's software renderer is quick and exact only with rectangles.
ImGuiStyle house_style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {10, 7};
    style.ScrollbarRounding = 0;
    style.DisplaySafeAreaPadding = {0, 0};
    style.WindowBorderSize = style.PopupBorderSize = style.ChildBorderSize = 0;
    style.AntiAliasedLines = style.AntiAliasedFill = false;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(value);
    };
    paint(colour::text, {ImGuiCol_Text, ImGuiCol_CheckMark});
    paint(colour::quiet, {ImGuiCol_TextDisabled});
    paint(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(colour::well, {ImGuiCol_MenuBarBg, ImGuiCol_ChildBg, ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg});
    paint(colour::button, {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(colour::lit_button, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_ScrollbarGrab});
    paint(colour::accent, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    paint(colour::highlight, {ImGuiCol_NavHighlight});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ModalWindowDimBg});
    return style;
}

std::optional<std::size_t> gui_button(Uint8 button) {
    if (button == SDL_BUTTON_LEFT) return ImGuiMouseButton_Left;
    if (button == SDL_BUTTON_RIGHT) return ImGuiMouseButton_Right;
    if (button == SDL_BUTTON_MIDDLE) return ImGuiMouseButton_Middle;
    return std::nullopt;
}

}  // namespace

Gui::Gui(Window& window, std::optional<float> scale)
    : window_(window), chosen_scale_(scale), lettering_(window, [this] { invalidate(); }) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(window.handle());
    rescale();
}

Gui::~Gui() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

int Gui::line_height() const { return static_cast<int>(std::lround(font_height * scale_)); }

int Gui::menu_bar_height() const { return line_height() + static_cast<int>(2 * ImGui::GetStyle().FramePadding.y); }

void Gui::rescale() {
    const float scale = chosen_scale_.value_or(window_.natural_scale());
    if (std::exchange(scale_, scale) == scale) return;
    ImGui::GetStyle() = house_style(scale);

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    add_font(atlas, Face::text, font_height * scale);
    fixed_font_ = add_font(atlas, Face::fixed, fixed_font_height * scale);
    large_font_ = add_font(atlas, Face::text, large_font_height * scale, common_glyph_ranges.data());

    unsigned char* pixels = nullptr;
    Size size;
    atlas.GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    font_ = window_.make_texture(SDL_PIXELFORMAT_RGBA32, size);
    SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * size.width);
    SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
    atlas.SetTexID(font_.get());
}

void Gui::move_pointer(int x, int y) {
    const float ratio = window_.pixels_per_point();
    pointer_ = {static_cast<float>(x) * ratio, static_cast<float>(y) * ratio};
}

bool Gui::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
    switch (event.type) {
        case SDL_MOUSEMOTION: move_pointer(event.motion.x, event.motion.y); return false;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            move_pointer(event.button.x, event.button.y);
            if (const auto button = gui_button(event.button.button))
                buttons_[*button] = event.button.state == SDL_PRESSED;
            return true;
        case SDL_KEYDOWN:
        case SDL_TEXTINPUT: return has_keyboard_ && ImGui_ImplSDL2_ProcessEvent(&event);
        case SDL_KEYUP: ImGui_ImplSDL2_ProcessEvent(&event); return has_keyboard_;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) buttons_ = {};
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && buttons_ == decltype(buttons_){}) {
                pointer_ = {-FLT_MAX, -FLT_MAX};
            }
            invalidate();
            [[fallthrough]];
        default: ImGui_ImplSDL2_ProcessEvent(&event); return false;
    }
}

void Gui::begin_frame() {
    rescale();
    lettering_.forget_unused();
    ImGui_ImplSDL2_NewFrame();

    // The back end works in points, and asks how things are now, which may be several events ahead.
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_vector(window_.size());
    io.DisplayFramebufferScale = {1, 1};
    io.DeltaTime = std::max(io.DeltaTime, 1e-6F);
    io.MousePos = pointer_;
    std::ranges::copy(buttons_, std::begin(io.MouseDown));
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = false;  // Letting go of a shortcut would move the focus to a dialog's title bar.
    ImGui::NewFrame();
}

void Gui::end_frame(bool wants_keyboard) {
    has_keyboard_ = wants_keyboard || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
}

void Gui::present() {
    std::string appearance = appearance_of(*ImGui::GetDrawData());
    if (appearance == presented_) return;
    presented_ = std::move(appearance);
    render(window_.renderer(), *ImGui::GetDrawData(), colour::backdrop);
}

float em(float lines) { return std::round(lines * ImGui::GetFontSize()); }

void show_text(std::string_view text) { ImGui::TextUnformatted(text.begin(), text.end()); }

void show_wrapped(std::string_view text) {
    ImGui::PushTextWrapPos();
    show_text(text);
    ImGui::PopTextWrapPos();
}

void show_in_colour(ImU32 colour, std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    show_wrapped(text);
    ImGui::PopStyleColor();
}

bool begin_dialog(const char* title, ImVec2 size, bool& open) {
    if (!open) return false;
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    size = {std::min(size.x, room.x - em(1)), std::min(size.y, room.y - em(4))};
    ImGui::SetNextWindowPos({std::round((room.x - size.x) / 2), std::round((room.y - size.y) / 2)});
    ImGui::SetNextWindowSize(size);
    if (!ImGui::BeginPopupModal(title, &open, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return false;
    if (ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE, false)) open = false;
    return true;
}

void end_dialog(bool open) {
    if (!open) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace alto::ui
