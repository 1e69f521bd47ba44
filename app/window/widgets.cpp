#include "app/window/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace myxo::widgets {
namespace {

struct ButtonColours {
  ImU32 rest;
  ImU32 hovered;
  ImU32 text;
};

ButtonColours colours_of(Look look) {
  switch (look) {
    case Look::primary:
      return {palette::accent, palette::accent_hovered, palette::ground};
    case Look::chosen:
      return {palette::accent_wash, palette::accent_wash, palette::accent_hovered};
    case Look::quiet:
      return {palette::clear, palette::control_hovered, palette::faint};
    case Look::alert:
      return {palette::alert, palette::alert, palette::ground};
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

bool button(std::string_view label, float width, Look look) {
  const float height = ImGui::GetFrameHeight();
  ImGui::PushID(begin_of(label), end_of(label));
  const bool clicked = ImGui::InvisibleButton("button", {width > 0 ? width : height, height});
  ImGui::PopID();
  const ButtonColours colours = colours_of(look);
  const bool lit = ImGui::IsItemHovered() && !ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            lit ? colours.hovered : colours.rest,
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
                         on ? palette::ground : palette::label);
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
    const Look look = index == chosen ? Look::chosen : Look::quiet;
    if (button(choices[index], width / static_cast<float>(choices.size()), look) && index != chosen) {
      clicked = index;
    }
  }
  return clicked;
}

bool begin_menu(std::string_view shown, float width) {
  // An open list is a window of its own, so the closed face is drawn through this one's canvas.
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
  const bool is_first = ImGui::GetCursorPosY() == 0;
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

Card::Card(CardLayout& layout, std::string name, glm::dvec2 anchor, bool takes_clicks)
    : layout_(&layout), name_(std::move(name)) {
  // A card that has no place is laid out all the same, out of sight, so that its size becomes known.
  const Rectangle box = layout.place(name_, anchor).value_or(Rectangle{{-2000, 0}, {-1000, 1000}});
  ImGui::SetNextWindowPos({static_cast<float>(box.low.x), static_cast<float>(box.low.y)});
  ImGui::SetNextWindowSize({static_cast<float>(box.size().x), static_cast<float>(box.size().y)});
  begin(takes_clicks ? 0 : ImGuiWindowFlags_NoInputs);
}

Card::Card(std::string name) : name_(std::move(name)) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  begin(ImGuiWindowFlags_AlwaysAutoResize);
}

void Card::begin(ImGuiWindowFlags flags) {
  padding_ = ImGui::GetStyle().WindowPadding;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::card);
  ImGui::Begin(
      name_.c_str(), nullptr,
      flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::BeginGroup();
}

Card::~Card() {
  ImGui::EndGroup();
  const ImVec2 size = ImGui::GetItemRectSize();
  if (layout_ != nullptr) layout_->note_size(name_, {size.x + (2 * padding_.x), size.y + (2 * padding_.y)});
  ImGui::End();
}

float fitting_width(const CardLayout& layout, float wanted) {
  return std::min(wanted, static_cast<float>(layout.width()) - (2 * ImGui::GetStyle().WindowPadding.x));
}

Dock::Dock(const char* name, ImVec2 place, ImVec2 size, ImVec2 padding, ImU32 colour) {
  ImGui::SetNextWindowPos(place);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
}

Dock::~Dock() {
  ImGui::End();
}

}  // namespace myxo::widgets
