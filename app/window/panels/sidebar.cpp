#include "app/window/panels/sidebar.hpp"

#include <utility>

#include "app/window/panels/notes.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/text_input.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr float sidebar_margin = 14;

void draw_separator(float top) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.PushClipRectFullScreen();
  canvas.AddRectFilled({0, top}, {sidebar_width(), top + 1}, palette::line);
  canvas.PopClipRect();
}

}  // namespace

void Sidebar::draw() {
  const float height = ImGui::GetIO().DisplaySize.y - status_line_height();
  const widgets::Dock dock("sidebar", {0, 0}, {sidebar_width(), height}, {scaled(sidebar_margin), scaled(12)},
                           palette::panel);
  // A short window has no room to pin the top panels, so they scroll too.
  const bool pins_top = height >= scaled(520);
  const auto draw_top = [&] {
    sections_.header.draw();
    sections_.scene.draw();
    sections_.run.draw();
  };
  if (pins_top) {
    draw_top();
    ImGui::Dummy({0, scaled(2)});
    draw_separator(ImGui::GetCursorScreenPos().y - 1);
  }

  // The scroll bar lies in the right margin, and is always there so that rows do not shift when it is needed.
  const float footer = scaled(28);
  const float bar = scaled(sidebar_margin - 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, bar);
  ImGui::BeginChild("sections", {ImGui::GetContentRegionAvail().x + bar, -footer - scaled(12)}, false,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleVar();
  // Each scene opens on its main parameters.
  if (std::exchange(open_count_, scene_.open_count()) != scene_.open_count()) ImGui::SetScrollY(0);
  if (!pins_top) draw_top();
  draw_search();
  query_ && !query_->empty() ? sections_.parameters.draw_found(*query_) : draw_scrolling_sections();
  ImGui::EndChild();

  draw_separator(ImGui::GetItemRectMax().y);
  ImGui::Dummy({0, scaled(2)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), (footer - ImGui::GetFontSize()) / 2});
  sections_.capture.draw();
  ImGui::PopStyleVar();
}

void Sidebar::draw_search() {
  if (!visible_.search) return query_.reset();
  ImGui::Dummy({0, scaled(2)});
  if (!query_) {
    query_ = "";
    ImGui::SetScrollY(0);
    ImGui::SetKeyboardFocusHere();
  }
  widgets::text_input("Find a parameter", *query_,
                      ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeightWithSpacing());
  ImGui::SameLine();
  if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet)) visible_.search = false;
  widgets::tooltip("Show all the sections again.", "Esc");
}

void Sidebar::draw_scrolling_sections() {
  const ParameterGroups groups(scene_.parameters());
  sections_.catalogue.draw();
  sections_.parameters.draw_first(groups);
  if (has_notes(scene_.simulation()) &&
      widgets::section(icon::about, "Notes: how it works, what to try", false))
    draw_notes(scene_.simulation());
  sections_.explore.draw();
  sections_.buttons.draw();
  ImGui::PushID("brushes");
  sections_.brushes.draw();
  ImGui::PopID();
  sections_.pictures.draw();
  sections_.parameters.draw_others(groups);
  sections_.measures.draw();
  sections_.help.draw();
  ImGui::Dummy({0, scaled(1)});
}

}  // namespace myxo
