#include "app/window/panels/file_menus.hpp"

#include <algorithm>

#include "app/window/exchange.hpp"
#include "app/window/widgets.hpp"

namespace myxo {
namespace {

bool begin_file_menu(const char* icon, const char* help, float width) {
  if (widgets::button(icon, width)) ImGui::OpenPopup(icon);
  if (!ImGui::IsPopupOpen(icon)) {
    widgets::tooltip(help);
    return false;
  }
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + scaled(4)});
  return ImGui::BeginPopup(icon, ImGuiWindowFlags_NoMove);
}

// The end of a `note` that is too long is the part that shows, as suits a folder.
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
  canvas.AddText({corner.x + inset, top}, palette::text, label.c_str());
  canvas.AddText({end.x - inset - widgets::text_width(keys), top}, palette::faint, std::string(keys).c_str());
  const TextStyle small(palette::faint, Font::small);
  canvas.AddText({std::min(corner.x + inset, end.x - inset - widgets::text_width(note)), top + scaled(18)},
                 palette::faint, note.c_str());
  canvas.PopClipRect();
  if (clicked) ImGui::CloseCurrentPopup();
  return clicked;
}

void draw_open_menu(Workbench& bench) {
  if (file_menu_entry("Open a file\u2026", "Ctrl O", "A scene, snapshot, screenshot, pattern or P system"))
    ask_for_file(bench);
  if (!bench.keeper.recent().empty()) ImGui::Separator();
  for (const std::string& name : bench.keeper.recent()) {
    const Path file = name;
    if (file_menu_entry(file.filename(), "", file.parent_path())) bench.lab.request_scene({.name = file});
  }
}

void draw_save_menu(Keeper& keeper) {
  if (file_menu_entry("Save scene\u2026", "Ctrl S", "A small text that replays all you did in this run"))
    keeper.ask_where(Keeper::Form::scene);
  if (file_menu_entry("Save settings\u2026", "", "A scene that starts afresh with the present values"))
    keeper.ask_where(Keeper::Form::settings);
  if (file_menu_entry("Save snapshot\u2026", "Ctrl Shift S",
                      "The whole world and its rules, to go on from here"))
    keeper.ask_where(Keeper::Form::snapshot);
}

struct FileQuestion {
  const char* title;
  std::string words;
  const char* no;
  const char* yes;
  widgets::Look look_of_yes;
};

std::optional<bool> ask(const FileQuestion& question, ImVec2 place, ImVec2 pivot) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(20), scaled(16)});
  const widgets::Card card(question.title, place, pivot, true);
  ImGui::PopStyleVar();
  const float width = scaled(360);
  const float button_width = scaled(100);
  const float left = ImGui::GetCursorPosX();
  widgets::text(question.title, palette::text, Font::title);
  widgets::paragraph(question.words, palette::label, Font::regular, width);
  ImGui::Dummy({0, scaled(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  ImGui::SetCursorPosX(left + width - (2 * button_width) - ImGui::GetStyle().ItemSpacing.x);
  const bool no = widgets::button(question.no, button_width);
  ImGui::SameLine();
  const bool yes = widgets::button(question.yes, button_width, question.look_of_yes);
  ImGui::PopStyleVar();
  return yes || no ? std::optional(yes) : std::nullopt;
}

}  // namespace

void draw_file_menus(Workbench& bench, float button_width) {
  if (begin_file_menu(icon::folder, "Open a file, or a recent one.", button_width)) {
    draw_open_menu(bench);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (begin_file_menu(icon::save, "Save the scene or a snapshot.", button_width)) {
    draw_save_menu(bench.keeper);
    ImGui::EndPopup();
  }
}

void draw_file_questions(Workbench& bench) {
  Keeper& keeper = bench.keeper;
  if (const std::optional<Keeper::Request>& request = keeper.question()) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const FileQuestion question{"Replace the file?", request->file.string() + " already exists.", "Cancel",
                                "Replace", widgets::Look::alert};
    if (const auto replaces = ask(question, {window.x / 2, window.y / 2}, {0.5F, 0.5F}))
      keeper.answer(*replaces);
  }
  if (keeper.has_offer() && bench.editing.arrival().question() == nullptr) {
    const glm::vec2 corner = glm::vec2(bench.shell.size().width, bench.viewport.area().high.y) - scaled(12);
    const FileQuestion question{"Go on where you were?",
                                "Myxo did not close properly, and has kept that run.", "Discard", "Restore",
                                widgets::Look::primary};
    if (const auto restores = ask(question, {corner.x, corner.y}, {1, 1})) keeper.answer_offer(*restores);
  }
}

}  // namespace myxo
