#include "app/window/panels/sidebar_header.hpp"

#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {

void SidebarHeader::draw() {
  const float button_width = scaled(24);
  const float buttons_left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (4 * button_width);
  widgets::text("Myxo", palette::text, Font::title);
  draw_history();
  if (reloads_.live().has_rules()) {
    const float width = scaled(98);
    ImGui::SameLine(buttons_left - width - scaled(4));
    const auto style =
        reloads_.is_editor_open() ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal;
    if (widgets::button(widgets::labelled(icon::code, "Edit rules"), width, style)) reloads_.toggle_editor();
    widgets::tooltip("Change the model's text while it runs.", "Ctrl E");
  }
  ImGui::SameLine(buttons_left);
  if (widgets::button(icon::search, button_width,
                      visible_.search ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::quiet))
    visible_.search = !visible_.search;
  widgets::tooltip("Find a parameter.", "Ctrl F");
  ImGui::SameLine(0, 0);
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

void SidebarHeader::draw_history() {
  const auto button = [](const char* icon, const std::string& verb, const std::string& label,
                         const char* keys) {
    const bool clicked = widgets::button(icon, scaled(24), widgets::ButtonStyle::quiet);
    if (!label.empty()) widgets::text_in_item(icon, palette::text);
    widgets::tooltip(label.empty() ? "There is nothing to " + lower_case(verb) + "." : verb + ": " + label,
                     keys);
    return clicked;
  };
  ImGui::SameLine(0, scaled(6));
  if (button(icon::undo, "Undo", history_.undo_label(), "Ctrl Z")) history_.undo();
  ImGui::SameLine(0, 0);
  if (button(icon::redo, "Redo", history_.redo_label(), "Ctrl Shift Z")) history_.redo();
}

}  // namespace myxo
