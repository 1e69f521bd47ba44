#include "app/window/panels/parameter_rows.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

void ParameterRows::row(const std::string& name, std::string_view label, float label_width) {
  const Parameter& parameter = scene_.parameters().at(name);
  if (!scene_.parameters().matters(parameter)) return;
  const std::optional<std::string> refused = parameter.free_text ? editor_.refused_text(name) : std::nullopt;
  if (scene_.is_timeline_open()) draw_key_button(keyframes_, name);
  apply(name, controls_.row(parameter, label.empty() ? label_of(parameter) : label, as_flag(parameter),
                            label_width, refused));
  // A symbol, such as a P system's n, tells a newcomer nothing by itself.
  if (name.size() == 1 && !parameter.help.empty())
    widgets::paragraph(first_sentence(unwrapped(parameter.help)), palette::faint, Font::small);
}

void ParameterRows::rows(const std::vector<std::string>& names) {
  float label_width = widgets::usual_label_width();
  for (const std::string& name : names) {
    const Parameter& parameter = scene_.parameters().at(name);
    if (std::holds_alternative<bool>(parameter.value)) continue;
    label_width = std::clamp(std::ceil(widgets::text_width(label_of(parameter))), label_width, scaled(172));
  }
  for (const std::string& name : names) row(name, {}, label_width);
}

void ParameterRows::cell(const std::string& name, float width) {
  const Parameter& parameter = scene_.parameters().at(name);
  const float right_edge = ImGui::GetCursorPosX() + width;
  ImGui::PushID(name.c_str());
  const ParameterEdit reset = ParameterControls::reset_button(parameter);
  if (scene_.is_timeline_open()) draw_key_button(keyframes_, name);
  const ParameterEdit edit = controls_.control(parameter, right_edge - ImGui::GetCursorPosX());
  ImGui::PopID();
  apply(name, reset ? reset : edit);
}

void ParameterRows::skip_key_button() const {
  if (!scene_.is_timeline_open()) return;
  ImGui::Dummy({key_button_width(), ImGui::GetFrameHeight()});
  ImGui::SameLine(0, 0);
}

void ParameterRows::apply(const std::string& name, const ParameterEdit& edit) {
  if (!edit) return;
  const bool has_keys = scene_.is_timeline_open() && keyframes_.state_of(name) >= KeyState::elsewhere;
  has_keys ? keyframes_.add(name, *edit) : editor_.set(name, *edit);
}

}  // namespace myxo
