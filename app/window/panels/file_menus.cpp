#include "app/window/panels/file_menus.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/exchange.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "studio/run.hpp"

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

void draw_open_menu(Workbench& bench, const std::vector<KeptRun>& kept,
                    const std::vector<SpareCopy>& spares) {
  if (file_menu_entry("Open a file\u2026", "Ctrl O", "A scene, snapshot, screenshot, pattern or P system"))
    ask_for_file(bench);
  if (!bench.keeper.recent().empty()) draw_menu_heading("Recent files");
  for (const std::string& name : bench.keeper.recent()) {
    const Path file = name;
    if (file_menu_entry(file.filename(), "", file.parent_path())) bench.lab.request_scene({.name = file});
  }
  if (!spares.empty()) draw_menu_heading("Unsaved text");
  for (const SpareCopy& spare : spares) {
    ImGui::PushID(spare.file.c_str());
    if (file_menu_entry(spare.name(), "", fmt::format("Typed {}. Opens its scene.", time_ago(spare.age))))
      bench.lab.request_scene({.name = spare.scene});
    ImGui::PopID();
  }
  if (!kept.empty()) draw_menu_heading("Unsaved work, kept for 30 days");
  for (const KeptRun& run : kept) {
    ImGui::PushID(run.file.c_str());
    if (file_menu_entry(run.note.title,
                        run.note.step ? "Step " + readable(static_cast<double>(*run.note.step)) : "",
                        fmt::format("{}, {}", as_label(run.note.contents()), time_ago(run.age))))
      bench.keeper.restore(run);
    ImGui::PopID();
  }
}

void draw_save_menu(Keeper& keeper, bool is_replayable) {
  if (file_menu_entry("Save scene\u2026", "Ctrl S",
                      is_replayable ? "A small text that replays all you did in this run"
                                    : "Leaves out what you drew. A snapshot keeps that."))
    keeper.ask_where(Keeper::Form::scene);
  if (file_menu_entry("Save settings\u2026", "", "A scene that starts afresh with the present values"))
    keeper.ask_where(Keeper::Form::settings);
  if (file_menu_entry("Save snapshot\u2026", "Ctrl Shift S",
                      "The whole world and its rules, to go on from here"))
    keeper.ask_where(Keeper::Form::snapshot);
}

// Two buttons that end at `width`. Returns whether it was the second, if one is clicked.
std::optional<bool> draw_answers(float width, const char* no, const char* yes, widgets::Look look_of_yes) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float button_width = std::min(scaled(100), std::floor((width - gap) / 2));
  ImGui::Dummy({0, scaled(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + width - (2 * button_width) - gap);
  const bool declines = widgets::button(no, button_width);
  ImGui::SameLine();
  const bool agrees = widgets::button(yes, button_width, look_of_yes);
  ImGui::PopStyleVar();
  return agrees || declines ? std::optional(agrees) : std::nullopt;
}

}  // namespace

void FileMenus::draw(Workbench& bench, float button_width) {
  if (begin_file_menu(icon::folder, "Open a file, a recent one, or work that you left unsaved.",
                      button_width)) {
    if (ImGui::IsWindowAppearing()) {
      kept_ = kept_runs();
      spares_ = spare_copies();
    }
    draw_open_menu(bench, kept_, spares_);
    ImGui::EndPopup();
  } else {
    kept_.clear();
    spares_.clear();
  }
  ImGui::SameLine();
  if (begin_file_menu(icon::save, "Save the scene or a snapshot.", button_width)) {
    draw_save_menu(bench.keeper, bench.lab.run().is_replayable());
    ImGui::EndPopup();
  }
}

void draw_replace_question(Workbench& bench) {
  const std::optional<Keeper::Request>& request = bench.keeper.question();
  if (!request) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(20), scaled(16)});
  const widgets::Card card("replace");
  ImGui::PopStyleVar();
  const float width = scaled(360);
  widgets::text("Replace the file?", palette::text, Font::title);
  widgets::paragraph(request->file.string() + " already exists.", palette::label, Font::regular, width);
  if (const auto replaces = draw_answers(width, "Cancel", "Replace", widgets::Look::alert))
    bench.keeper.answer(*replaces);
}

void draw_offer(Workbench& bench) {
  const std::optional<KeptRun>& run = bench.keeper.offer();
  if (!run || bench.editing.arrival().scene() != nullptr) return;
  const float width = widgets::fitting_width(bench.cards, scaled(270));
  const widgets::Card card(bench.cards, "offer", {1, 1}, true);
  const float right_edge = ImGui::GetCursorPosX() + width;
  ImGui::AlignTextToFramePadding();
  widgets::text("Go on where you were?", palette::text, Font::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(right_edge - ImGui::GetFrameHeight());
  const bool closes = widgets::button(icon::close, 0, widgets::Look::quiet);
  widgets::tooltip("Not now. It stays under the folder button.", "Esc");
  const RunNote& note = run->note;
  const std::string words =
      note.ending == RunNote::Ending::crash
          ? fmt::format("Myxo did not close properly {}, and has kept your {} in \u201c{}\u201d.",
                        time_ago(run->age), note.contents(), note.title)
          : fmt::format("You left your {} in \u201c{}\u201d unsaved {}.", note.contents(), note.title,
                        time_ago(run->age));
  widgets::paragraph(words, palette::label, Font::regular, width);
  if (const auto restores = draw_answers(width, "Discard", "Restore", widgets::Look::primary)) {
    bench.keeper.answer_offer(*restores);
  } else if (closes) {
    bench.keeper.dismiss();
  }
}

}  // namespace myxo
