#include <algorithm>

#include "app/window/exchange.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

constexpr float entry_margin = 5;
constexpr float entry_inset = 8;

std::string summary_of(const SceneSummary& scene) {
  return unwrapped(first_sentence(scene.about));
}

float entry_height(const SceneSummary& scene, float width) {
  const float title = ImGui::GetTextLineHeight();
  const TextStyle small(palette::faint, Font::small);
  const float wrap = width - (2 * scaled(entry_inset));
  return title + ImGui::CalcTextSize(summary_of(scene).c_str(), nullptr, false, wrap).y +
         (2 * scaled(entry_margin));
}

bool scene_entry(const SceneSummary& scene, bool is_open, float width) {
  const float top = ImGui::GetCursorPosY();
  const float height = entry_height(scene, width);
  const float inset = scaled(entry_inset);
  const bool clicked = ImGui::InvisibleButton(scene.name.c_str(), {width, height});
  if (is_open || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              is_open ? palette::accent_wash : palette::control_hovered,
                                              ImGui::GetStyle().FrameRounding);
  }
  if (is_open && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();

  ImGui::SetCursorPos({inset, top + scaled(entry_margin)});
  widgets::text(scene.title, palette::text, Font::bold);
  const TextStyle small(palette::faint, Font::small);
  ImGui::SameLine(width - inset - widgets::text_width(scene.name));
  widgets::text(scene.name, palette::faint, Font::small);
  ImGui::SetCursorPosX(inset);
  widgets::paragraph(summary_of(scene), palette::label, Font::small, width - (2 * inset));
  ImGui::Dummy({0, scaled(entry_margin)});
  return clicked;
}

}  // namespace

ScenePanel::ScenePanel() : scenes_(built_in_scenes()) {
  for (const SceneSummary& scene : scenes_) {
    if (std::ranges::count(kinds_, scene.kind) == 0) kinds_.push_back(scene.kind);
  }
}

void ScenePanel::draw(Workbench& bench) {
  const Simulation& simulation = bench.lab.simulation();
  const float button_width = scaled(36);
  const float width = ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(12), scaled(7)});
  const float room_below = static_cast<float>(bench.viewport.area().high.y) - ImGui::GetCursorScreenPos().y -
                           ImGui::GetFrameHeight();
  if (widgets::begin_menu(simulation.title(), width)) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
    draw_menu(bench, room_below);
    ImGui::PopStyleVar();
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  if (widgets::button(icon::folder, button_width)) ask_for_file(bench);
  ImGui::PopStyleVar();
  widgets::tooltip("Open a scene, a pattern or a P system from a file. You can also drop it on the window.",
                   "Ctrl O");

  const std::string about = unwrapped(simulation.about());
  if (about.empty()) return;
  widgets::paragraph(first_sentence(about), palette::faint, Font::small);
  widgets::tooltip(about);
}

void ScenePanel::draw_menu(Workbench& bench, float height) {
  const auto open = std::ranges::find(scenes_, bench.lab.scene_name(), &SceneSummary::name);
  if (ImGui::IsWindowAppearing() && open != scenes_.end()) {
    kind_ = static_cast<std::size_t>(std::ranges::find(kinds_, open->kind) - kinds_.begin());
  }
  const float width = std::min(scaled(440), ImGui::GetIO().DisplaySize.x - scaled(48));
  if (const auto clicked = widgets::segments(kinds_, kind_, width)) kind_ = *clicked;

  // The list scrolls by itself, so that the kinds above it and the buttons below stay in a short window.
  const float room = height - (2 * ImGui::GetFrameHeightWithSpacing()) - scaled(32);
  bool done = draw_list(bench.lab, {width, std::max(room, scaled(60))});

  const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (widgets::button(widgets::labelled(icon::folder, "Open a file\u2026"), half)) {
    ask_for_file(bench);
    done = true;
  }
  widgets::tooltip("Open a scene, a pattern or a P system.", "Ctrl O");
  ImGui::SameLine();
  if (widgets::button(widgets::labelled(icon::paste, "Open the clipboard"), half)) {
    open_clipboard(bench);
    done = true;
  }
  widgets::tooltip("Open the pattern that you have copied as a world of its own.", "Ctrl Shift V");
  if (done) ImGui::CloseCurrentPopup();
}

bool ScenePanel::draw_list(Lab& lab, ImVec2 room) const {
  const std::string& kind = kinds_.at(kind_);
  const auto height_at = [&](float width) {
    float height = 0;
    for (const SceneSummary& scene : scenes_) height += scene.kind == kind ? entry_height(scene, width) : 0;
    return height;
  };
  const bool scrolls = height_at(room.x) > room.y;
  const float width = room.x - (scrolls ? ImGui::GetStyle().ScrollbarSize : 0);
  ImGui::BeginChild(fmt::format("list {}", kind).c_str(), {room.x, scrolls ? room.y : height_at(width)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  bool chosen = false;
  for (const SceneSummary& scene : scenes_) {
    if (scene.kind != kind || !scene_entry(scene, scene.name == lab.scene_name(), width)) continue;
    lab.request_scene({.name = scene.name});
    chosen = true;
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return chosen;
}

}  // namespace myxo
