#include "app/window/panels/parameter_rows.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

void ParameterRows::row(const std::string& name, std::string_view label, float label_width) {
  const Parameter& parameter = scene_.parameters().at(name);
  if (!scene_.parameters().matters(parameter)) return;
  const std::optional<std::string> refused = parameter.free_text ? editor_.refused_text(name) : std::nullopt;
  if (scene_.is_timeline_open()) draw_key_button(keyframes_, name);
  apply(name, controls_.row(parameter, label.empty() ? label_of(parameter) : label, as_flag(parameter),
                            label_width, refused, key_of(parameter)));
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

ArrayKey ParameterRows::key_of(const Parameter& parameter) {
  ArrayKey key;
  if (!parameter.shown.empty())
    key.shown =
        static_cast<int>(std::max<std::int64_t>(scene_.parameters().get<std::int64_t>(parameter.shown), 1));
  Statistics* statistics = scene_.simulation().statistics();
  // A fault in the colours is told once, and they are tried again after the next change.
  if (statistics != nullptr && faulty_revision_ != scene_.revision() &&
      !scene_.messages().attempt([&] { key.colours = statistics->index_colours(parameter.name); }))
    faulty_revision_ = scene_.revision();
  return key;
}

bool ParameterRows::has_keys(const std::string& name) const {
  return scene_.is_timeline_open() && keyframes_.state_of(name) >= KeyState::elsewhere;
}

void ParameterRows::apply(const std::string& name, const ParameterEdit& edit) {
  if (edit) has_keys(name) ? keyframes_.add(name, *edit) : editor_.set(name, *edit);
}

void ParameterRows::apply_all(RunEditor::Settings settings, const std::string& label) {
  for (const auto& [name, text] : settings) {
    if (has_keys(name)) keyframes_.add(name, text);
  }
  std::erase_if(settings, [&](const auto& setting) { return has_keys(setting.first); });
  if (settings.size() == 1) editor_.set(settings.front().first, settings.front().second);
  if (settings.size() > 1) editor_.set_all(settings, label);
}

}  // namespace myxo
