#include "app/window/panels/sidebar.hpp"

#include <utility>

#include "app/window/exchange.hpp"
#include "app/window/panels/measuring.hpp"
#include "app/window/panels/status_line.hpp"
#include "app/window/widgets.hpp"

namespace myxo {
namespace {

constexpr float sidebar_margin = 14;

void draw_masthead(Workbench& bench) {
  const float button_width = scaled(28);
  const float buttons_left = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (3 * button_width);
  widgets::text("Myxo", palette::text, Font::title);
  if (Editing& editing = bench.editing; editing.live().has_rules()) {
    const float width = scaled(104);
    ImGui::SameLine(buttons_left - width - scaled(6));
    const auto look = editing.is_open() ? widgets::Look::chosen : widgets::Look::normal;
    if (widgets::button(widgets::labelled(icon::code, "Edit rules"), width, look)) editing.toggle();
    widgets::tooltip("Change the model's text while it runs.", "Ctrl E");
  }
  ImGui::SameLine(buttons_left);
  if (widgets::button(icon::fit, button_width, widgets::Look::quiet)) bench.navigator.fit();
  widgets::tooltip("Fit the world, or the pattern in it, to the window.", "F");
  ImGui::SameLine(0, 0);
  if (widgets::button(icon::full_screen, button_width, widgets::Look::quiet))
    bench.shell.toggle_full_screen();
  widgets::tooltip("Full screen.", "F11");
  ImGui::SameLine(0, 0);
  if (widgets::button(icon::hide, button_width, widgets::Look::quiet)) {
    bench.shows_panels = false;
    bench.messages.tell("Tab brings the panels back.");
  }
  widgets::tooltip("Hide the panels.", "Tab");
  ImGui::Dummy({0, scaled(1)});
}

void draw_rule_across(float top) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.PushClipRectFullScreen();
  canvas.AddRectFilled({0, top}, {Sidebar::width(), top + 1}, palette::line);
  canvas.PopClipRect();
}

}  // namespace

float Sidebar::width() {
  return scaled(340);
}

void Sidebar::draw(Workbench& bench) {
  const float height = ImGui::GetIO().DisplaySize.y - status_line_height();
  const widgets::Dock dock("sidebar", {0, 0}, {width(), height}, {scaled(sidebar_margin), scaled(12)},
                           palette::panel);
  // In a short window nothing can be spared to stay in place.
  const bool pins_top = height >= scaled(520);
  const auto draw_top = [&] {
    draw_masthead(bench);
    scenes_.draw(bench);
    draw_run_panel(bench, editor_);
  };
  if (pins_top) {
    draw_top();
    ImGui::Dummy({0, scaled(2)});
    draw_rule_across(ImGui::GetCursorScreenPos().y - 1);
  }

  // The scroll bar lies in the right margin, and is always there so that rows do not shift when it is needed.
  const float footer = scaled(28);
  const float bar = scaled(sidebar_margin - 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, bar);
  ImGui::BeginChild("sections", {ImGui::GetContentRegionAvail().x + bar, -footer - scaled(12)}, false,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleVar();
  // Each scene opens on its main parameters.
  if (std::exchange(openings_, bench.lab.openings()) != bench.lab.openings()) ImGui::SetScrollY(0);
  if (!pins_top) draw_top();
  draw_sections(bench);
  ImGui::EndChild();

  draw_rule_across(ImGui::GetItemRectMax().y);
  ImGui::Dummy({0, scaled(2)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), (footer - ImGui::GetFontSize()) / 2});
  draw_capture_panel(bench);
  ImGui::PopStyleVar();
}

void Sidebar::draw_sections(Workbench& bench) {
  const SidebarPlan plan(bench.lab.parameters());
  draw_first_parameters(bench.lab, editor_, plan);
  draw_buttons_panel(bench.lab);
  ImGui::PushID("brushes");
  draw_brush_panel(bench, editor_);
  ImGui::PopID();
  draw_other_parameters(bench.lab, editor_, plan);
  if (const std::optional<std::string> image = editor_.take_wish_to_browse()) ask_for_picture(bench, *image);
  draw_measures_panel(bench);
  draw_about_panel(bench.lab.simulation());
  draw_help_panel(bench);
  ImGui::Dummy({0, scaled(1)});
}

}  // namespace myxo
