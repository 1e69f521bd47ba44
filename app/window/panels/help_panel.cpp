#include "app/window/panels/help_panel.hpp"

#include "app/window/widgets/widgets.hpp"

namespace myxo {

void HelpPanel::draw() {
  ImGui::Dummy({0, scaled(2)});
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (widgets::button(widgets::labelled(icon::keyboard, "Shortcuts"), half, widgets::ButtonStyle::quiet))
    visible_.shortcuts = !visible_.shortcuts;
  widgets::tooltip("Show what the keys do.", "F1");
  ImGui::SameLine();
  if (widgets::button(widgets::labelled(icon::copy, "Copy diagnostics"), half, widgets::ButtonStyle::quiet))
    diagnostics_.copy();
  widgets::tooltip("Copy the versions, the device, the scene's settings and any errors, for a bug report.",
                   "Ctrl Shift D");
}

}  // namespace myxo
