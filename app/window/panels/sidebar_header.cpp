#include "app/window/panels/sidebar_header.hpp"

#include "app/window/widgets/widgets.hpp"

namespace myxo {

void SidebarHeader::draw() {
  const float button_width = scaled(28);
  const float buttons_left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (3 * button_width);
  widgets::text("Myxo", palette::text, Font::title);
  if (reloads_.live().has_rules()) {
    const float width = scaled(104);
    ImGui::SameLine(buttons_left - width - scaled(6));
    const auto style =
        reloads_.is_editor_open() ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal;
    if (widgets::button(widgets::labelled(icon::code, "Edit rules"), width, style)) reloads_.toggle_editor();
    widgets::tooltip("Change the model's text while it runs.", "Ctrl E");
  }
  ImGui::SameLine(buttons_left);
  if (widgets::button(icon::fit, button_width, widgets::ButtonStyle::quiet)) camera_.fit();
  widgets::tooltip("Fit the world, or the pattern in it, to the window.", "F");
  ImGui::SameLine(0, 0);
  if (widgets::button(icon::full_screen, button_width, widgets::ButtonStyle::quiet))
    window_.toggle_full_screen();
  widgets::tooltip("Full screen.", "F11");
  ImGui::SameLine(0, 0);
  if (widgets::button(icon::hide, button_width, widgets::ButtonStyle::quiet)) {
    visible_.panels = false;
    messages_.tell("Tab brings the panels back.");
  }
  widgets::tooltip("Hide the panels.", "Tab");
  ImGui::Dummy({0, scaled(1)});
}

}  // namespace myxo
