#include "app/window/panels/buttons_panel.hpp"

#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

void ButtonsPanel::draw() {
  const std::vector<std::string> names = scene_.simulation().buttons();
  if (names.empty() || !widgets::section(icon::buttons, "Buttons", true)) return;
  const float whole = ImGui::GetContentRegionAvail().x;
  const float half = std::floor((whole - ImGui::GetStyle().ItemSpacing.x) / 2);
  bool has_room_beside = false;
  for (std::size_t button = 0; button < names.size(); ++button) {
    const std::string label = as_label(names[button]);
    const bool is_short = widgets::text_width(label) + scaled(16) < half;
    const bool goes_beside = is_short && has_room_beside;
    if (goes_beside) ImGui::SameLine();
    if (widgets::button(label, is_short ? half : whole)) editor_.press(button);
    has_room_beside = is_short && !goes_beside;
  }
}

}  // namespace myxo
