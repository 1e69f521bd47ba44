#include "app/window/widgets/widgets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

namespace myxo::widgets {
namespace {

struct ButtonColours {
  ImU32 rest;
  ImU32 hovered;
  ImU32 text;
};

ButtonColours colours_of(ButtonStyle style) {
  switch (style) {
    case ButtonStyle::primary:
      return {palette::accent, palette::accent_hovered, palette::background};
    case ButtonStyle::chosen:
      return {palette::accent_tint, palette::accent_tint, palette::accent_hovered};
    case ButtonStyle::quiet:
      return {palette::clear, palette::control_hovered, palette::faint};
    case ButtonStyle::alert:
      return {palette::alert, palette::alert, palette::background};
    default:
      return {palette::control, palette::control_hovered, palette::text};
  }
}

const char* begin_of(std::string_view text) {
  return text.empty() ? "" : std::to_address(text.begin());
}

const char* end_of(std::string_view text) {
  return begin_of(text) + text.size();
}

}  // namespace

ImU32 packed(const Colour& colour) {
  return ImGui::ColorConvertFloat4ToU32({colour.red, colour.green, colour.blue, 1});
}

ImTextureID texture_id(unsigned name) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

float text_width(std::string_view text) {
  return ImGui::CalcTextSize(begin_of(text), end_of(text)).x;
}

void text(std::string_view text, ImU32 colour, Font font) {
  const TextStyle style(colour, font);
  ImGui::TextUnformatted(begin_of(text), end_of(text));
}

void paragraph(std::string_view words, ImU32 colour, Font font, float width) {
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
  text(words, colour, font);
  ImGui::PopTextWrapPos();
}

void text_in_item(std::string_view text, ImU32 colour, float alignment, float inset) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float spare = std::max(high.x - low.x - (2 * inset) - text_width(text), 0.0F);
  const ImVec2 place(std::round(low.x + inset + (spare * alignment)),
                     std::floor((low.y + high.y - ImGui::GetFontSize()) / 2));
  const ImVec4 clip(low.x, low.y, high.x, high.y);
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, place, colour, begin_of(text), end_of(text), 0, &clip);
}

void name_and_value(std::string_view name, std::string_view value, float right_edge) {
  text(name, palette::label);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(right_edge - text_width(value), ImGui::GetCursorPosX()));
  text(value);
}

void tooltip(std::string_view help, std::string_view footnote) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  // It opens towards the middle of the window, and leaves the item's own row in sight.
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const bool leftwards = low.x > window.x / 2;
  const bool upwards = low.y > window.y / 2;
  ImGui::SetNextWindowPos({leftwards ? high.x : low.x, upwards ? low.y - scaled(4) : high.y + scaled(4)},
                          ImGuiCond_Always, {leftwards ? 1.0F : 0.0F, upwards ? 1.0F : 0.0F});
  ImGui::BeginTooltip();
  if (!help.empty()) paragraph(help, palette::text, Font::regular, scaled(300));
  if (!footnote.empty()) text(footnote, palette::accent, Font::small);
  ImGui::EndTooltip();
}

bool button(std::string_view label, float width, ButtonStyle style) {
  const float height = ImGui::GetFrameHeight();
  ImGui::PushID(begin_of(label), end_of(label));
  const bool clicked = ImGui::InvisibleButton("button", {width > 0 ? width : height, height});
  ImGui::PopID();
  const ButtonColours colours = colours_of(style);
  const bool highlighted = ImGui::IsItemHovered() && !ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            highlighted ? colours.hovered : colours.rest,
                                            ImGui::GetStyle().FrameRounding);
  text_in_item(label, colours.text);
  return clicked;
}

std::string labelled(const char* icon, std::string_view label) {
  return std::string(icon).append("  ").append(label);
}

float toggle_width() {
  return scaled(32);
}

bool toggle(bool on) {
  const bool clicked = ImGui::InvisibleButton("toggle", {toggle_width(), ImGui::GetFrameHeight()});
  const float left = ImGui::GetItemRectMin().x;
  const float right = ImGui::GetItemRectMax().x;
  const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  const float radius = scaled(9);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({left, middle - radius}, {right, middle + radius},
                       on ? palette::accent : palette::control_held, radius);
  canvas.AddCircleFilled({on ? right - radius : left + radius, middle}, radius - scaled(3),
                         on ? palette::background : palette::label);
  return clicked;
}

bool list_toggle(const char* icon, std::string_view label, bool on) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, scaled(1)});
  const bool clicked = button("", scaled(240), on ? ButtonStyle::chosen : ButtonStyle::quiet);
  ImGui::PopStyleVar();
  text_in_item(icon, on ? palette::accent_hovered : palette::faint, 0, scaled(8));
  text_in_item(label, on ? palette::accent_hovered : palette::label, 0, scaled(30));
  return clicked;
}

std::optional<std::size_t> segments(const std::vector<std::string>& choices, std::size_t chosen,
                                    float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()},
                                            palette::control, ImGui::GetStyle().FrameRounding);
  std::optional<std::size_t> clicked;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (index > 0) ImGui::SameLine(0, 0);
    const ButtonStyle style = index == chosen ? ButtonStyle::chosen : ButtonStyle::quiet;
    if (button(choices[index], width / static_cast<float>(choices.size()), style) && index != chosen) {
      clicked = index;
    }
  }
  return clicked;
}

bool begin_menu(std::string_view shown, float width) {
  // An open list is a window of its own, so the closed button is drawn with the parent window's draw list.
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float arrow = corner.x + width - padding.x - text_width(icon::open);
  const ImVec4 clip(corner.x, corner.y, arrow, corner.y + ImGui::GetFrameHeight());
  ImGui::SetNextItemWidth(width);
  const bool open =
      ImGui::BeginCombo("##menu", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
  canvas.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, palette::text, begin_of(shown),
                 end_of(shown), 0, &clip);
  canvas.AddText({arrow, corner.y + padding.y}, palette::faint, icon::open);
  return open;
}

std::optional<bool> answer_buttons(float width, const char* no, const char* yes, ButtonStyle style_of_yes) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float button_width = std::min(scaled(100), std::floor((width - gap) / 2));
  ImGui::Dummy({0, scaled(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + width - (2 * button_width) - gap);
  const bool declines = button(no, button_width);
  ImGui::SameLine();
  const bool agrees = button(yes, button_width, style_of_yes);
  ImGui::PopStyleVar();
  return agrees || declines ? std::optional(agrees) : std::nullopt;
}

float usual_label_width() {
  return scaled(114);
}

void row_label(std::string_view label, ImU32 colour, float width) {
  ImGui::Dummy({width > 0 ? width : usual_label_width(), ImGui::GetFrameHeight()});
  text_in_item(label, colour, 0);
  ImGui::SameLine(0, 0);
}

bool section(const char* icon, const std::string& title, bool open_at_first, ImU32 icon_colour) {
  const ImGuiID key = ImGui::GetID(title.c_str());
  bool open = ImGui::GetStateStorage()->GetBool(key, open_at_first);
  const bool is_first = ImGui::GetCursorPosY() <= ImGui::GetStyle().WindowPadding.y;
  if (!is_first) ImGui::Dummy({0, scaled(1)});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  if (!is_first) {
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + 1}, palette::line);
  }
  ImGui::SetCursorScreenPos({corner.x, corner.y + scaled(5)});
  if (ImGui::InvisibleButton(title.c_str(), {width, scaled(22)})) {
    open = !open;
    ImGui::GetStateStorage()->SetBool(key, open);
  }
  const TextStyle bold(palette::text, Font::bold);
  text_in_item(icon, icon_colour, 0);
  text_in_item(title, palette::text, 0, scaled(22));
  text_in_item(open ? icon::open : icon::closed, ImGui::IsItemHovered() ? palette::accent : palette::faint,
               1);
  return open;
}

}  // namespace myxo::widgets
