#include "app/window/widgets/value_field.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/slider_scale.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

std::string text_for(const Parameter& parameter, double number) {
  const bool whole = std::holds_alternative<std::int64_t>(parameter.value);
  return whole ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
}

// A number that the camera has set has seventeen digits, of which only the first few matter.
std::string text_in_field(const Parameter& parameter) {
  const double* number = std::get_if<double>(&parameter.value);
  if (number == nullptr) return to_text(parameter.value);
  const bool needs_few_digits = parameter.effect == Effect::view && std::abs(*number) < 10;
  return fmt::format("{:.{}g}", *number, needs_few_digits ? 5 : 9);
}

void draw_unit(const Parameter& parameter, std::string_view value) {
  const float inset = ImGui::GetStyle().FramePadding.x;
  const float room = ImGui::GetItemRectSize().x - widgets::text_width(value) - (3 * inset);
  const TextStyle small(palette::faint, Font::small);
  if (widgets::text_width(parameter.unit) <= room)
    widgets::text_in_item(parameter.unit, palette::faint, 1, inset);
}

void cover_item(std::string_view text) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            palette::control, style.FrameRounding);
  widgets::text_in_item(text, palette::text, 0, style.FramePadding.x);
}

void draw_slider(const Parameter& parameter, double value, double fraction) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const bool highlighted = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, highlighted ? palette::control_hovered : palette::control, rounding);

  // Clipping the whole shape keeps the fill's corners true however little of it there is.
  const float edge = std::round(std::lerp(low.x, high.x, static_cast<float>(fraction)));
  const auto fill_from = [&](float top, ImU32 colour) {
    canvas.PushClipRect({low.x, top}, {edge, high.y}, true);
    canvas.AddRectFilled(low, high, colour, rounding);
    canvas.PopClipRect();
  };
  fill_from(low.y, palette::accent_tint);
  fill_from(high.y - scaled(2), parameter.in_force ? palette::accent : palette::faint);

  const std::string shown = readable(value);
  widgets::text_in_item(shown, palette::text, 0, ImGui::GetStyle().FramePadding.x);
  draw_unit(parameter, shown);
  if (highlighted) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
}

}  // namespace

std::string as_flag(const Parameter& parameter) {
  // Only a value that changes the run needs all its digits.
  return fmt::format("--set {}={}", parameter.name,
                     parameter.effect == Effect::view ? text_in_field(parameter) : to_text(parameter.value));
}

ParameterEdit ValueField::number(const Parameter& parameter, float width) {
  if (SliderScale::suits(parameter) && typing_in_ != ImGui::GetID("text")) return slider(parameter, width);
  // All the digits show once the field is clicked.
  return text_field(parameter, width,
                    std::holds_alternative<double>(parameter.value) ? readable_value(parameter.value) : "");
}

void ValueField::begin_typing() {
  typing_in_ = ImGui::GetID("text");
  wants_keyboard_ = true;
}

// A drag changes the value relative to where it was, and a click without a drag opens it for typing.
ParameterEdit ValueField::slider(const Parameter& parameter, float width) {
  const SliderScale scale(parameter);
  const double current = number_in(parameter.value);
  ImGui::InvisibleButton("slider", {width, ImGui::GetFrameHeight()});
  const bool released = ImGui::IsItemDeactivated();
  if (ImGui::IsItemActivated()) {
    dragged_ = false;
    dragged_fraction_ = scale.fraction_of(current);
  } else if (ImGui::IsItemActive() || released) {
    const ImGuiIO& io = ImGui::GetIO();
    const float travel = dragged_ ? io.MouseDelta.x : io.MousePos.x - io.MouseClickedPos[0].x;
    dragged_ = dragged_ || std::abs(travel) >= scaled(3);
    if (dragged_) dragged_fraction_ += travel / width * (io.KeyShift ? 0.1 : 1.0);
  }
  const bool dragging = dragged_ && (ImGui::IsItemActive() || released);
  const double value = dragging ? scale.value_at(dragged_fraction_) : current;
  draw_slider(parameter, value, scale.fraction_of(value));

  if (released && !dragged_) begin_typing();
  const bool applies = value != current && (released || parameter.effect != Effect::restart);
  return applies ? ParameterEdit(text_for(parameter, value)) : std::nullopt;
}

ParameterEdit ValueField::text_field(const Parameter& parameter, float width, std::string_view summary,
                                     const std::optional<std::string>& refused) {
  const std::string current = refused.value_or(text_in_field(parameter));
  std::array<char, 4096> buffer{};
  current.copy(buffer.data(), buffer.size() - 1);
  const bool replaces_slider = typing_in_ == ImGui::GetID("text");
  if (replaces_slider && std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##text", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    typed_ = buffer.data();
  }
  if (!ImGui::IsItemActive()) {
    if (!summary.empty()) cover_item(summary);
    draw_unit(parameter, summary.empty() ? current : summary);
  }
  if (replaces_slider && ImGui::IsItemDeactivated()) typing_in_ = 0;
  if (!ImGui::IsItemDeactivatedAfterEdit()) return std::nullopt;
  // Escape puts the old text back, and that is no edit.
  const std::string typed = std::exchange(typed_, {});
  const bool may_be_empty = std::holds_alternative<Picture>(parameter.value);
  return (typed.empty() && !may_be_empty) || typed == current ? std::nullopt : ParameterEdit(typed);
}

}  // namespace myxo
