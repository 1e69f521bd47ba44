#include "app/window/widgets/parameter_controls.hpp"

#include <algorithm>
#include <utility>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/choice_controls.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr float reset_width = 22;

std::string help_for(const Parameter& parameter) {
  std::string help = unwrapped(parameter.help);
  if (parameter.effect == Effect::restart) help += " Changing it restarts the run.";
  if (!parameter.in_force)
    help +=
        fmt::format(" It follows the {} until it is set.",
                    parameter.alternative.empty() ? "others" : lower_case(as_label(parameter.alternative)));
  return std::string(trim(help));
}

// A large array has too many numbers for a tooltip.
std::string shortened(std::string_view text) {
  constexpr std::size_t longest = 160;
  return text.size() > longest ? std::string(first_bytes(text, longest / 3)) + "\u2026" : std::string(text);
}

}  // namespace

ParameterEdit ParameterControls::row(const Parameter& parameter, std::string_view label,
                                     std::string_view footnote, float label_width,
                                     const std::optional<std::string>& refused, const ArrayKey& key) {
  ImGui::PushID(parameter.name.c_str());
  // A switch stands at the right edge, which leaves room for a long label.
  if (std::holds_alternative<bool>(parameter.value))
    label_width = ImGui::GetContentRegionAvail().x - widgets::toggle_width() - scaled(reset_width + 2);
  widgets::row_label(label, parameter.in_force ? palette::label : palette::faint, label_width);
  widgets::tooltip(help_for(parameter), shortened(footnote));

  const ParameterEdit reset = reset_button(parameter);
  const ParameterEdit edit =
      control(parameter, std::max(ImGui::GetContentRegionAvail().x, 1.0F), refused, key);
  ImGui::PopID();
  return reset ? reset : edit;
}

ParameterEdit ParameterControls::control(const Parameter& parameter, float width,
                                         const std::optional<std::string>& refused, const ArrayKey& key) {
  if (const bool* on = std::get_if<bool>(&parameter.value)) {
    return widgets::toggle(*on) ? ParameterEdit(to_text(!*on)) : std::nullopt;
  }
  if (parameter.free_text) return free_text(parameter, width, refused);
  if (std::holds_alternative<std::string>(parameter.value)) return choice_control(parameter, width);
  if (std::holds_alternative<Colour>(parameter.value)) return colour(parameter, width);
  if (std::holds_alternative<Numbers>(parameter.value)) return vectors_.draw(parameter, width, key);
  if (std::holds_alternative<Picture>(parameter.value)) return picture(parameter, width);
  return field_.number(parameter, width);
}

std::optional<std::string> ParameterControls::take_browse_request() {
  return std::exchange(browse_request_, std::nullopt);
}

ParameterEdit ParameterControls::reset_button(const Parameter& parameter) {
  const float width = scaled(reset_width);
  ParameterEdit edit;
  if (parameter.in_force && parameter.value != parameter.default_value) {
    const std::string default_text = to_text(parameter.default_value);
    if (widgets::button(icon::reset, width, widgets::ButtonStyle::quiet)) edit = default_text;
    widgets::tooltip("Back to " +
                     (default_text.empty() ? "none" : shortened(readable_value(parameter.default_value))));
  } else {
    ImGui::Dummy({width, 0});
  }
  ImGui::SameLine(0, scaled(2));
  return edit;
}

ParameterEdit ParameterControls::free_text(const Parameter& parameter, float width,
                                           const std::optional<std::string>& refused) {
  const float left = ImGui::GetCursorPosX();
  ParameterEdit typed = field_.text_field(parameter, width, {}, refused);
  if (refused) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::alert,
                                        ImGui::GetStyle().FrameRounding);
  }
  if (parameter.free_text->examples.empty()) return typed;
  ImGui::SetCursorPosX(left);
  const ParameterEdit chosen = example_menu(parameter, width);
  return chosen ? chosen : typed;
}

ParameterEdit ParameterControls::colour(const Parameter& parameter, float width) {
  const auto& current = std::get<Colour>(parameter.value);
  const float swatch_width = scaled(44);
  if (ImGui::ColorButton("swatch", {current.red, current.green, current.blue, 1},
                         ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {swatch_width, 0})) {
    // The picker keeps its own copy, because its hue would wander if each move were rounded to eight bits.
    picked_ = {current.red, current.green, current.blue};
    ImGui::OpenPopup("picker");
  }
  ImGui::SameLine();
  ParameterEdit edit =
      field_.text_field(parameter, std::max(width - swatch_width - ImGui::GetStyle().ItemSpacing.x, 1.0F));
  if (ImGui::BeginPopup("picker")) {
    ImGui::SetNextItemWidth(scaled(220));
    const bool moved = ImGui::ColorPicker3(
        "##picker", picked_.data(),
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    if (parameter.effect == Effect::restart ? ImGui::IsItemDeactivatedAfterEdit() : moved) {
      edit = Colour{picked_[0], picked_[1], picked_[2]}.text();
    }
    ImGui::EndPopup();
  }
  return edit;
}

ParameterEdit ParameterControls::picture(const Parameter& parameter, float width) {
  const auto& current = std::get<Picture>(parameter.value);
  const float gap = scaled(4);
  ParameterEdit edit =
      field_.text_field(parameter, std::max(width - ImGui::GetFrameHeight() - gap, 1.0F),
                        current.path.empty() ? "None" : Path(current.path).filename().string());
  widgets::tooltip(current.path.empty() ? "No picture." : current.path,
                   current.path.empty() ? "" : to_text(current.size));
  ImGui::SameLine(0, gap);
  if (widgets::button(icon::folder)) browse_request_ = parameter.name;
  widgets::tooltip("Browse for a picture.");
  return edit;
}

}  // namespace myxo
