#include "app/window/panels/rules_panel.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "app/window/toolkit/gui.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

float width_for(std::string_view label) {
  return widgets::text_width(label) + scaled(22);
}

// An error in the new text comes first, since a fault's line numbers then belong to an older text.
std::optional<Error> problem_or_fault(ReloadController& reloads) {
  const LiveScene& live = reloads.live();
  return live.problem() || live.is_on_trial() ? live.problem() : reloads.fault();
}

// Once the text has changed, the places of the saved text's mistakes no longer hold.
std::optional<Error> problem_to_mark(ReloadController& reloads) {
  return reloads.live().files().is_modified() ? reloads.live().unsaved_problem() : problem_or_fault(reloads);
}

}  // namespace

float RulesPanel::width() const {
  if (!visible_.panels || !reloads_.is_editor_open()) return 0;
  const float window = ImGui::GetIO().DisplaySize.x;
  return std::min(window, std::max(scaled(320), std::round(fraction_ * (window - sidebar_width()))));
}

void RulesPanel::handle(const Input& input) {
  if (!has_keyboard_ || width() == 0) return;
  if (input.kind != Input::Kind::key && input.kind != Input::Kind::character) return;
  Gui::claim_keyboard();
  if (is_key_press(input) && input.code == GLFW_KEY_ESCAPE && !editor_.takes_escape()) has_keyboard_ = false;
  messages_.attempt([&] { editor_.handle(shown(), input); });
}

void RulesPanel::draw() {
  const float panel = width();
  const bool opens = !std::exchange(was_open_, panel > 0);
  LiveScene& live = reloads_.live();
  editor_.forget_all_but(live.files().all());
  if (panel == 0) return;
  jump_to_new_problem();

  const ImVec2 corner(ImGui::GetIO().DisplaySize.x - panel, 0);
  const float height = ImGui::GetIO().DisplaySize.y - status_line_height();
  const widgets::Dock dock("rules", corner, {panel, height}, {0, 0}, palette::panel);
  if (opens) {
    ImGui::SetWindowFocus();  // This ends any typing in the sidebar.
    has_keyboard_ = true;
  }
  // A click on a tab or a button keeps the keyboard here, or the next letters would be taken for shortcuts.
  if (std::ranges::count(ImGui::GetIO().MouseClicked, true) > 0)
    has_keyboard_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                           ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  draw_handle(corner, height);
  ImGui::SetCursorPos({scaled(rules_margin), scaled(10)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(6)});
  draw_tabs();
  draw_buttons();
  ImGui::PopStyleVar();

  const CodeEditor::Shown current = shown();
  ImGui::SetCursorPos({scaled(5), ImGui::GetCursorPosY() + scaled(4)});
  editor_.draw(current, has_keyboard_, height - footer_height_);

  const float footer_top = ImGui::GetCursorPosY();
  ImGui::SetCursorPos({scaled(rules_margin), footer_top + scaled(5)});
  if (const std::optional<std::string> restored = footer_.draw_backup_offer()) chosen_ = *restored;
  ImGui::SetCursorPosX(scaled(rules_margin));
  if (footer_.draw_state(current.file)) jump_to(problem_to_mark(reloads_));
  if (has_keyboard_) draw_word_help(editor_.help(current));
  footer_height_ = ImGui::GetCursorPosY() - footer_top + scaled(10);
}

void RulesPanel::draw_handle(ImVec2 corner, float height) {
  ImGui::InvisibleButton("handle", {scaled(5), std::max(height, 1.0F)});
  const bool is_highlighted = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + scaled(is_highlighted ? 3 : 1), height},
                                            is_highlighted ? palette::accent : palette::line);
  if (is_highlighted) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!ImGui::IsItemActive()) return;
  const ImGuiIO& io = ImGui::GetIO();
  const float room = std::max(io.DisplaySize.x - sidebar_width(), 1.0F);
  fraction_ = std::clamp((io.DisplaySize.x - io.MousePos.x) / room, 0.2F, 0.9F);
}

void RulesPanel::jump_to_new_problem() {
  const std::optional<Error> problem = problem_or_fault(reloads_);
  const std::string words = problem ? problem->what() : "";
  // The editor does not jump to the error if the user has gone on typing.
  if (std::exchange(problem_seen_, words) != words && !reloads_.live().files().is_modified())
    jump_to(problem);
}

void RulesPanel::jump_to(const std::optional<Error>& problem) {
  if (!problem || problem->place().line == 0) return;
  chosen_ = problem->place().file;
  editor_.show_line(problem->place().line);
}

CodeEditor::Shown RulesPanel::shown() const {
  EditedFile& edited = shown_file();
  const std::optional<Error> problem = problem_to_mark(reloads_);
  std::vector<Error> mistakes;
  for (const Error& mistake : problem ? problem->mistakes() : std::vector<Error>()) {
    if (mistake.place().file == edited.saved.file && mistake.place().line > 0) mistakes.push_back(mistake);
  }
  return {edited, reloads_.parameters(), std::move(mistakes)};
}

EditedFile& RulesPanel::shown_file() const {
  std::vector<EditedFile>& files = reloads_.live().files().all();
  const auto named = std::ranges::find_if(
      files, [&](const EditedFile& edited) { return edited.is_shown && edited.saved.file == chosen_; });
  // A tab's file changes when the scene is saved as a copy.
  if (named != files.end()) return *named;
  const auto rules = std::ranges::find_if(
      files, [](const EditedFile& edited) { return edited.is_shown && holds_rules(edited.saved); });
  return extension_of(chosen_) == ".toml" || rules == files.end() ? files.front() : *rules;
}

void RulesPanel::draw_tabs() {
  const EditedFile& current = shown_file();
  for (const EditedFile& edited : std::views::reverse(reloads_.live().files().all())) {
    if (!edited.is_shown) continue;
    ImGui::PushID(edited.saved.file.c_str());
    const auto style = &edited == &current ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::quiet;
    if (widgets::button(edited.name(), width_for(edited.name()), style)) chosen_ = edited.saved.file;
    if (edited.is_modified()) {
      const ImVec2 dot(ImGui::GetItemRectMax().x - scaled(6), ImGui::GetItemRectMin().y + scaled(6));
      ImGui::GetWindowDrawList()->AddCircleFilled(dot, scaled(3), palette::caution);
    }
    widgets::tooltip(edited.saved.built_in ? "Built in" : edited.saved.file);
    ImGui::PopID();
    ImGui::SameLine(0, scaled(2));
  }
}

void RulesPanel::draw_buttons() {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float all = scaled(86) + scaled(72) + (2 * ImGui::GetFrameHeight()) + (3 * gap);
  const float left = ImGui::GetWindowWidth() - scaled(rules_margin) - all;
  if (left < ImGui::GetCursorPosX()) ImGui::NewLine();
  ImGui::SetCursorPosX(left);
  if (widgets::button(FindBar::search_icon, 0, widgets::ButtonStyle::quiet)) editor_.toggle_find_bar(shown());
  widgets::tooltip(
      "Find and replace. Ctrl G goes to a line, Ctrl / comments lines out, Ctrl Space lists the names, and "
      "F8 goes to the next mistake.",
      "Ctrl F or Ctrl H");
  ImGui::SameLine();
  if (widgets::button("Save as\u2026", scaled(86))) reloads_.ask_where_to_save();
  widgets::tooltip("Make a copy of the model where you want it, and go on from that.", "Ctrl Shift S");
  ImGui::SameLine();
  const bool is_due = reloads_.live().files().is_modified();
  if (widgets::button("Apply", scaled(72),
                      is_due ? widgets::ButtonStyle::primary : widgets::ButtonStyle::normal))
    reloads_.apply();
  widgets::tooltip(is_program_text(reloads_.live().texts().back().file)
                       ? "Save the text, and run it from the start."
                       : "Save the text, try it, and let it take over the world as it stands.",
                   "Ctrl S");
  ImGui::SameLine();
  if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet)) reloads_.toggle_editor();
  widgets::tooltip("Close the panel. What you have typed stays in it.", "Ctrl E");
}

}  // namespace myxo
