#include "app/window/panels/scene_panel.hpp"

#include <algorithm>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/text_input.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

void ScenePanel::draw() {
  const Simulation& simulation = scene_.simulation();
  const float button_width = scaled(32);
  const float width =
      ImGui::GetContentRegionAvail().x - (2 * (button_width + ImGui::GetStyle().ItemSpacing.x));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(12), scaled(7)});
  const float room_below =
      static_cast<float>(viewport_.area().high.y) - ImGui::GetCursorScreenPos().y - ImGui::GetFrameHeight();
  if (widgets::begin_menu(simulation.title(), width)) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
    draw_menu(room_below);
    ImGui::PopStyleVar();
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  file_menus_.draw(button_width);
  ImGui::PopStyleVar();

  const std::string about = unwrapped(simulation.about());
  if (about.empty()) return;
  widgets::paragraph(first_sentence(about), palette::faint, Font::small);
  widgets::tooltip(about, "The Notes section says more.");
}

void ScenePanel::read_entries() {
  if (built_in_.empty()) {
    built_in_ = built_in_entries();
    for (const GalleryEntry& entry : built_in_) {
      if (std::ranges::count(tabs_, entry.tab) == 0) tabs_.push_back(entry.tab);
    }
    tabs_.emplace_back(presets_tab);
  }
  entries_ = preset_entries();
  entries_.insert(entries_.end(), built_in_.begin(), built_in_.end());
}

void ScenePanel::draw_menu(float height) {
  if (ImGui::IsWindowAppearing()) {
    read_entries();
    gallery_.forget_thumbnails();
    query_.clear();
    const auto open = std::ranges::find(entries_, scene_.name(), &GalleryEntry::scene);
    if (open != entries_.end())
      tab_ = static_cast<std::size_t>(std::ranges::find(tabs_, open->tab) - tabs_.begin());
  }
  const float width = Gallery::width_within(ImGui::GetIO().DisplaySize.x - scaled(48));
  const float search_width = std::floor(width / 4);
  const float tabs_width = width - search_width - scaled(20);
  // A search looks through all the tabs, so none is chosen then.
  if (const auto clicked = widgets::segments(tabs_, query_.empty() ? tab_ : tabs_.size(), tabs_width)) {
    tab_ = *clicked;
    query_.clear();
  }
  ImGui::SameLine(0, scaled(20));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool is_entered =
      widgets::text_input(widgets::labelled(icon::search, "Search").c_str(), query_, search_width);
  const auto first =
      std::ranges::find_if(entries_, [&](const GalleryEntry& it) { return it.matches(query_); });
  bool is_done = is_entered && !query_.empty() && first != entries_.end();
  if (is_done) loader_.request({.name = first->scene});

  // The gallery scrolls by itself, so that the tabs above it and the buttons below stay in a short window.
  const float room = height - (2 * ImGui::GetFrameHeightWithSpacing()) - scaled(32);
  is_done |= draw_gallery({width, std::clamp(room, scaled(60), scaled(760))});
  is_done |= draw_buttons(width);
  if (is_done) ImGui::CloseCurrentPopup();
}

bool ScenePanel::draw_gallery(ImVec2 size) {
  std::vector<GalleryEntry> shown;
  std::ranges::copy_if(entries_, std::back_inserter(shown), [&](const GalleryEntry& entry) {
    return query_.empty() ? entry.tab == tabs_.at(tab_) : entry.matches(query_);
  });
  const Gallery::Choice choice =
      query_.empty() ? gallery_.draw(tabs_.at(tab_), shown, scene_.name(), size,
                                     "When you have found settings that you like, click Save as a preset.")
                     : gallery_.draw("found", shown, "", size, "No scene has all of those words.");
  if (choice.opened != nullptr) loader_.request({.name = choice.opened->scene});
  if (choice.removed != nullptr) {
    scene_.messages().attempt([&] {
      scene_.messages().confirm("The preset has been moved to " +
                                remove_preset(choice.removed->scene).string());
    });
    read_entries();
  }
  return choice.opened != nullptr;
}

bool ScenePanel::draw_buttons(float width) {
  const float third = (width - (2 * ImGui::GetStyle().ItemSpacing.x)) / 3;
  const bool opens_file = widgets::button(widgets::labelled(icon::folder, "Open a file\u2026"), third);
  widgets::tooltip("Open a scene, a pattern or a P system.", "Ctrl O");
  ImGui::SameLine();
  const bool opens_clipboard = widgets::button(widgets::labelled(icon::paste, "Open the clipboard"), third);
  widgets::tooltip("Open the pattern that you have copied as a world of its own.", "Ctrl Shift V");
  ImGui::SameLine();
  visible_.preset_question = widgets::button(widgets::labelled(icon::main, "Save as a preset\u2026"), third);
  widgets::tooltip("Keep the present settings in this gallery, with a name and a picture.", "Ctrl D");
  if (opens_file) opener_.ask_for_file();
  if (opens_clipboard) opener_.open_clipboard();
  return opens_file || opens_clipboard || visible_.preset_question;
}

}  // namespace myxo
