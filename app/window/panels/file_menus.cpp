#include "app/window/panels/file_menus.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

bool begin_file_menu(const char* icon, const char* help, float width) {
  if (widgets::button(icon, width)) ImGui::OpenPopup(icon);
  if (!ImGui::IsPopupOpen(icon)) {
    widgets::tooltip(help);
    return false;
  }
  const float top = ImGui::GetItemRectMax().y + scaled(4);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, top});
  ImGui::SetNextWindowSizeConstraints(
      {0, 0}, {FLT_MAX, std::max(ImGui::GetIO().DisplaySize.y - top - scaled(12), scaled(60))});
  return ImGui::BeginPopup(icon, ImGuiWindowFlags_NoMove);
}

// If `note` is too long, its end is shown, since that is the telling part of a path.
bool file_menu_entry(const std::string& label, std::string_view keys, const std::string& note) {
  const float inset = scaled(8);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end(corner.x + scaled(340), corner.y + scaled(42));
  ImGui::PushID(note.c_str());
  const bool clicked = ImGui::InvisibleButton(label.c_str(), {end.x - corner.x, end.y - corner.y});
  ImGui::PopID();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered())
    canvas.AddRectFilled(corner, end, palette::control_hovered, ImGui::GetStyle().FrameRounding);
  canvas.PushClipRect({corner.x + inset, corner.y}, {end.x - inset, end.y}, true);
  const float top = corner.y + scaled(4);
  canvas.PushClipRect(corner, {end.x - (2 * inset) - widgets::text_width(keys), end.y}, true);
  canvas.AddText({corner.x + inset, top}, palette::text, label.c_str());
  canvas.PopClipRect();
  canvas.AddText({end.x - inset - widgets::text_width(keys), top}, palette::faint, std::string(keys).c_str());
  const TextStyle small(palette::faint, Font::small);
  canvas.AddText({std::min(corner.x + inset, end.x - inset - widgets::text_width(note)), top + scaled(18)},
                 palette::faint, note.c_str());
  canvas.PopClipRect();
  if (clicked) ImGui::CloseCurrentPopup();
  return clicked;
}

void draw_menu_heading(std::string_view heading) {
  ImGui::Separator();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + scaled(8));
  widgets::text(heading, palette::accent, Font::small);
}

}  // namespace

void FileMenus::draw(float button_width) {
  if (begin_file_menu(icon::folder, "Open a file, a recent one, or work that you left unsaved.",
                      button_width)) {
    if (ImGui::IsWindowAppearing()) {
      runs_ = recoverable_runs();
      backups_ = text_backups();
    }
    draw_open_menu();
    ImGui::EndPopup();
  } else {
    runs_.clear();
    backups_.clear();
  }
  ImGui::SameLine();
  if (begin_file_menu(icon::save, "Save the scene or a snapshot.", button_width)) {
    draw_save_menu();
    ImGui::EndPopup();
  }
}

void FileMenus::draw_open_menu() {
  if (file_menu_entry("Open a file\u2026", "Ctrl O", "A scene, snapshot, screenshot, pattern or P system"))
    opener_.ask_for_file();
  if (!recent_.all().empty()) draw_menu_heading("Recent files");
  for (const std::string& name : recent_.all()) {
    const Path file = name;
    if (file_menu_entry(file.filename(), "", file.parent_path())) loader_.request({.name = file});
  }
  if (!backups_.empty()) draw_menu_heading("Unsaved text");
  for (const TextBackup& backup : backups_) {
    ImGui::PushID(backup.file.c_str());
    if (file_menu_entry(backup.name(), "", fmt::format("Typed {}. Opens its scene.", time_ago(backup.age))))
      loader_.request({.name = backup.scene});
    ImGui::PopID();
  }
  if (!runs_.empty()) draw_menu_heading("Unsaved work, kept for 30 days");
  for (const RecoverableRun& run : runs_) {
    ImGui::PushID(run.file.c_str());
    if (file_menu_entry(run.info.title,
                        run.info.step ? "Step " + readable(static_cast<double>(*run.info.step)) : "",
                        fmt::format("{}, {}", as_label(run.info.contents()), time_ago(run.age))))
      offer_.restore(run);
    ImGui::PopID();
  }
}

void FileMenus::draw_save_menu() {
  if (file_menu_entry("Save scene\u2026", "Ctrl S",
                      scene_.run().is_replayable() ? "A small text that replays all you did in this run"
                                                   : "Leaves out what you drew. A snapshot keeps that."))
    saves_.ask_where(SaveKind::scene);
  if (file_menu_entry("Save settings\u2026", "", "A scene that starts afresh with the present values"))
    saves_.ask_where(SaveKind::settings);
  if (file_menu_entry("Save snapshot\u2026", "Ctrl Shift S",
                      "The whole world and its rules, to go on from here"))
    saves_.ask_where(SaveKind::snapshot);
  if (file_menu_entry("Save as a preset\u2026", "Ctrl D", "The present values, in the gallery"))
    visible_.preset_question = true;
}

}  // namespace myxo
