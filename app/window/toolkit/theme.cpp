#include "app/window/toolkit/theme.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "app/window/toolkit/imgui_versions.hpp"
#include "base/embedded.hpp"

namespace myxo {
namespace {

constexpr float text_size = 16;

// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
constexpr std::array<ImWchar, 13> letters{0x20,   0x17f,  0x391,  0x3c9,  0x400,  0x45f, 0x2010,
                                          0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> icons{0xf000, 0xf2e0, 0};

void add_font(std::string_view path, float size, const ImFontConfig& config, const ImWchar* ranges) {
  const std::string_view file = embedded(path);
  // The atlas frees what it is given.
  void* copy = ImGui::MemAlloc(file.size());
  std::memcpy(copy, std::to_address(file.begin()), file.size());
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(file.size()), size, &config, ranges);
}

void add_text_font(std::string_view path, float size) {
  ImFontConfig config;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // Light text on a dark background looks thin otherwise.
  imgui::exclude_characters(config, icons.data());
  add_font(path, std::round(size), config, letters.data());
}

void add_code_font(float size) {
  ImFontConfig config;
  config.OversampleH = 1;
  config.PixelSnapH = true;  // Words are drawn one by one, and their widths must add up to the line's.
  config.RasterizerMultiply = 1.15F;
  add_font("fonts/code", std::floor(size), config, letters.data());
}

void merge_icons(float size) {
  ImFontConfig config;
  config.MergeMode = true;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.GlyphMinAdvanceX = std::round(size);
  add_font("fonts/icons", std::round(size), config, icons.data());
}

void load_fonts(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_text_font("fonts/regular", text_size * scale);
  merge_icons(13 * scale);
  add_text_font("fonts/bold", text_size * scale);
  merge_icons(13 * scale);
  add_text_font("fonts/regular", 14.5F * scale);
  add_text_font("fonts/bold", 25 * scale);
  add_code_font(16.5F * scale);
}

void set_colours(ImGuiStyle& style) {
  ImGui::StyleColorsDark(&style);
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(palette::text, {ImGuiCol_Text});
  set(palette::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(palette::panel, {ImGuiCol_WindowBg});
  set(palette::card | IM_COL32_A_MASK, {ImGuiCol_PopupBg});
  set(palette::clear, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  set(palette::line, {ImGuiCol_Border, ImGuiCol_Separator});
  set(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(palette::control_hovered,
      {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  set(palette::control_held,
      {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered});
  set(palette::accent_tint, {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
}

}  // namespace

void apply_theme(float scale) {
  load_fonts(scale);
  ImGuiStyle style;
  set_colours(style);
  style.WindowPadding = {12, 10};
  style.WindowMinSize = {8, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.WindowRounding = 8;
  style.PopupRounding = 8;
  style.FrameRounding = 5;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  style.MouseCursorScale = scale;
  ImGui::GetStyle() = style;
}

float scaled(float length) {
  // ImGui never draws the cursor here, so its MouseCursorScale is free to hold the scale.
  return std::round(length * ImGui::GetStyle().MouseCursorScale);
}

TextStyle::TextStyle(ImU32 colour, Font font) {
  imgui::push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
}

TextStyle::~TextStyle() {
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

}  // namespace myxo
