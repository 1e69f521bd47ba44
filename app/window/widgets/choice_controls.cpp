#include "app/window/widgets/choice_controls.hpp"

#include <algorithm>

#include "app/window/widgets/widgets.hpp"

namespace myxo {

ParameterEdit choice_control(const Parameter& parameter, float width) {
  const std::vector<std::string>& choices = parameter.choices;
  const auto& chosen = std::get<std::string>(parameter.value);
  const float room = (width / static_cast<float>(choices.size())) - scaled(6);
  if (std::ranges::all_of(choices,
                          [&](const std::string& name) { return widgets::text_width(name) <= room; })) {
    const auto place = static_cast<std::size_t>(std::ranges::find(choices, chosen) - choices.begin());
    const std::optional<std::size_t> clicked = widgets::segments(choices, place, width);
    return clicked ? ParameterEdit(choices[*clicked]) : std::nullopt;
  }
  ParameterEdit edit;
  if (widgets::begin_menu(chosen, width)) {
    for (const std::string& name : choices) {
      if (ImGui::Selectable(name.c_str(), name == chosen) && name != chosen) edit = name;
    }
    ImGui::EndCombo();
  }
  return edit;
}

ParameterEdit example_menu(const Parameter& parameter, float width) {
  const auto& examples = parameter.free_text->examples;
  const auto& current = std::get<std::string>(parameter.value);
  const auto named = std::ranges::find(examples, current, &std::pair<std::string, std::string>::second);
  if (!widgets::begin_menu(named != examples.end() ? named->first : "Choose by name", width)) return {};
  ParameterEdit edit;
  const float right_edge = ImGui::GetCursorPosX() + scaled(250);
  for (const auto& [name, text] : examples) {
    if (ImGui::Selectable(name.c_str(), text == current) && text != current) edit = text;
    if (text == current) ImGui::SetItemDefaultFocus();
    ImGui::SameLine(right_edge - widgets::text_width(text));
    widgets::text(text, palette::faint);
  }
  ImGui::EndCombo();
  return edit;
}

}  // namespace myxo
