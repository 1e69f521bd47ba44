#include "app/window/panels/rules_panel.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "app/live/data_folder.hpp"
#include "app/window/panels/sidebar.hpp"
#include "app/window/panels/status_line.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr float margin = 12;
// A compiler's complaints can run to pages, and the first of them is the one that matters.
constexpr std::size_t longest_problem = 500;

float width_for(std::string_view label) {
  return widgets::text_width(label) + scaled(22);
}

void draw_status(const char* symbol, ImU32 colour, std::string_view words) {
  widgets::text(symbol, colour);
  ImGui::SameLine(scaled(margin + 22));
  widgets::paragraph(words, palette::text, Font::regular, ImGui::GetContentRegionAvail().x - scaled(margin));
}

void draw_note(std::string_view words) {
  ImGui::SetCursorPosX(scaled(margin + 22));
  widgets::paragraph(words, palette::faint, Font::small, ImGui::GetContentRegionAvail().x - scaled(margin));
}

void draw_problem(const Error& problem, const Draft& shown) {
  const Place& place = problem.place();
  std::string where = place.file == shown.saved.file ? "" : Path(place.file).filename().string();
  if (place.line > 0) where += fmt::format("{} {}", where.empty() ? "Line" : ", line", place.line);
  const std::string_view cause = first_bytes(problem.without_place(), longest_problem);
  draw_status(icon::warning, palette::alert, where.empty() ? cause : fmt::format("{}: {}", where, cause));
}

// A text that was refused comes first, since the lines of a fault are then those of an older text.
std::optional<Error> problem_or_fault(Editing& editing) {
  const LiveScene& live = editing.live();
  return live.problem() || live.is_trying() ? live.problem() : editing.fault();
}

void draw_conflict(Drafts& drafts, Draft& draft, Messages& messages) {
  draw_status(icon::warning, palette::caution,
              fmt::format("{} was changed elsewhere while you had unsaved changes here.", draft.name()));
  ImGui::SetCursorPosX(scaled(margin + 22));
  if (widgets::button("Keep mine", scaled(110))) Drafts::keep_mine(draft);
  widgets::tooltip("The next Apply replaces the file with this text.");
  ImGui::SameLine();
  if (widgets::button("Take theirs", scaled(110))) messages.attempt([&] { drafts.take_theirs(draft); });
  widgets::tooltip("Show the file as it now is. This text is kept in a file of its own.");
}

}  // namespace

float RulesPanel::width(const Workbench& bench) const {
  if (!bench.shows_panels || !bench.editing.is_open()) return 0;
  const float window = ImGui::GetIO().DisplaySize.x;
  return std::min(window, std::max(scaled(320), std::round(share_ * (window - Sidebar::width()))));
}

void RulesPanel::handle(Workbench& bench, const Input& input) {
  if (!has_keyboard_ || width(bench) == 0) return;
  if (input.kind != Input::Kind::key && input.kind != Input::Kind::character) return;
  Gui::claim_keyboard();
  if (is_chord(input) && input.code == GLFW_KEY_ESCAPE) has_keyboard_ = false;
  bench.messages.attempt([&] { editor_.handle(shown_draft(bench.editing), input); });
}

void RulesPanel::draw(Workbench& bench) {
  const float panel = width(bench);
  const bool opens = !std::exchange(was_open_, panel > 0);
  LiveScene& live = bench.editing.live();
  editor_.forget_all_but(live.drafts().all());
  if (panel == 0) return;
  turn_to_problem(bench.editing);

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
  ImGui::SetCursorPos({scaled(margin), scaled(10)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(6)});
  draw_tabs(bench.editing);
  draw_buttons(bench.editing);
  ImGui::PopStyleVar();

  Draft& draft = shown_draft(bench.editing);
  // Once the text has changed, the error's line may no longer be where it was.
  const std::optional<Error> problem = problem_or_fault(bench.editing);
  const bool is_marked = problem && problem->place().file == draft.saved.file && !draft.is_modified();
  ImGui::SetCursorPos({scaled(5), ImGui::GetCursorPosY() + scaled(4)});
  editor_.draw(draft, has_keyboard_, is_marked ? problem->place().line : 0,
               {panel - scaled(5), std::max(height - ImGui::GetCursorPosY() - footer_height_, scaled(40))});

  const float footer_top = ImGui::GetCursorPosY();
  ImGui::SetCursorPos({scaled(margin), footer_top + scaled(5)});
  draw_text_offer(bench);
  ImGui::SetCursorPosX(scaled(margin));
  draw_footer(bench, draft);
  footer_height_ = ImGui::GetCursorPosY() - footer_top + scaled(10);
}

void RulesPanel::draw_handle(ImVec2 corner, float height) {
  ImGui::InvisibleButton("handle", {scaled(5), std::max(height, 1.0F)});
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + scaled(is_lit ? 3 : 1), height},
                                            is_lit ? palette::accent : palette::line);
  if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!ImGui::IsItemActive()) return;
  const ImGuiIO& io = ImGui::GetIO();
  const float room = std::max(io.DisplaySize.x - Sidebar::width(), 1.0F);
  share_ = std::clamp((io.DisplaySize.x - io.MousePos.x) / room, 0.2F, 0.9F);
}

void RulesPanel::turn_to_problem(Editing& editing) {
  const std::optional<Error> problem = problem_or_fault(editing);
  const std::string words = problem ? problem->what() : "";
  if (std::exchange(problem_seen_, words) == words || !problem) return;
  // Someone who has gone on typing is not taken elsewhere.
  const Place& place = problem->place();
  if (place.line == 0 || editing.live().drafts().is_modified()) return;
  chosen_ = place.file;
  editor_.show_line(place.line);
}

Draft& RulesPanel::shown_draft(Editing& editing) const {
  std::vector<Draft>& drafts = editing.live().drafts().all();
  const auto named = std::ranges::find_if(
      drafts, [&](const Draft& draft) { return draft.is_shown && draft.saved.file == chosen_; });
  // The file of a tab changes when the scene goes to a copy.
  Draft& otherwise = extension_of(chosen_) == ".toml" ? drafts.front() : drafts.back();
  return named != drafts.end() ? *named : otherwise;
}

void RulesPanel::draw_tabs(Editing& editing) {
  const Draft& shown = shown_draft(editing);
  for (const Draft& draft : std::views::reverse(editing.live().drafts().all())) {
    if (!draft.is_shown) continue;
    ImGui::PushID(draft.saved.file.c_str());
    const auto look = &draft == &shown ? widgets::Look::chosen : widgets::Look::quiet;
    if (widgets::button(draft.name(), width_for(draft.name()), look)) chosen_ = draft.saved.file;
    if (draft.is_modified()) {
      const ImVec2 dot(ImGui::GetItemRectMax().x - scaled(6), ImGui::GetItemRectMin().y + scaled(6));
      ImGui::GetWindowDrawList()->AddCircleFilled(dot, scaled(3), palette::caution);
    }
    widgets::tooltip(draft.saved.built_in ? "Built in" : draft.saved.file);
    ImGui::PopID();
    ImGui::SameLine(0, scaled(2));
  }
}

void RulesPanel::draw_buttons(Editing& editing) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float all = scaled(86) + scaled(72) + ImGui::GetFrameHeight() + (2 * gap);
  const float left = ImGui::GetWindowWidth() - scaled(margin) - all;
  if (left < ImGui::GetCursorPosX()) ImGui::NewLine();
  ImGui::SetCursorPosX(left);
  if (widgets::button("Save as\u2026", scaled(86))) editing.ask_where_to_save();
  widgets::tooltip("Make a copy of the model where you want it, and go on from that.", "Ctrl Shift S");
  ImGui::SameLine();
  const bool is_due = editing.live().drafts().is_modified();
  if (widgets::button("Apply", scaled(72), is_due ? widgets::Look::primary : widgets::Look::normal))
    editing.apply();
  widgets::tooltip("Save the text, try it, and let it take over the world as it stands.", "Ctrl S");
  ImGui::SameLine();
  if (widgets::button(icon::close, 0, widgets::Look::quiet)) editing.toggle();
  widgets::tooltip("Close the panel. What you have typed stays in it.", "Ctrl E");
}

void RulesPanel::draw_text_offer(Workbench& bench) {
  Drafts& drafts = bench.editing.live().drafts();
  for (Draft& draft : drafts.all()) {
    if (!draft.offer) continue;
    draw_status(icon::warning, palette::caution,
                fmt::format("You left unsaved changes to {} {}.", draft.name(), time_ago(draft.offer->age)));
    ImGui::SetCursorPosX(scaled(margin + 22));
    const bool restores = widgets::button("Restore", scaled(110), widgets::Look::primary);
    widgets::tooltip("Put that text in the editor. The file stays as it is until you apply it.");
    ImGui::SameLine();
    if (widgets::button("Discard", scaled(110))) Drafts::discard_offer(draft);
    widgets::tooltip("Delete that text.");
    if (restores && bench.messages.attempt([&] { drafts.restore_offer(draft); })) chosen_ = draft.saved.file;
    return;
  }
}

void RulesPanel::draw_footer(Workbench& bench, Draft& draft) {
  LiveScene& live = bench.editing.live();
  std::vector<Draft>& drafts = live.drafts().all();
  if (const auto torn = std::ranges::find(drafts, true, &Draft::conflicts); torn != drafts.end()) {
    draw_conflict(live.drafts(), *torn, bench.messages);
    return;
  }
  if (live.is_trying()) {
    draw_status(icon::waiting, palette::caution, "Saved. Compiling it and trying it out\u2026");
  } else if (live.problem()) {
    draw_problem(*live.problem(), draft);
    if (ImGui::IsItemClicked()) problem_seen_.clear();
    draw_note("The last good rules are still running.");
    return;
  } else if (live.drafts().is_modified()) {
    draw_status(icon::dot, palette::caution, "Changed. Ctrl S saves it and runs it.");
  } else if (const std::optional<Error> fault = bench.editing.fault()) {
    draw_problem(*fault, draft);
    if (ImGui::IsItemClicked()) problem_seen_.clear();
  } else {
    draw_status(icon::done, palette::accent, "This is the text that is running.");
  }
  if (is_temporary_copy(draft.saved.file)) {
    ImGui::SetCursorPosX(scaled(margin));
    draw_status(icon::warning, palette::caution,
                "You are editing this run's own copy, and your files stay as they are. Save as makes it a "
                "model of your own.");
  }
  draw_note(draft.saved.built_in ? "Built in. Your changes will go to a copy of your own."
                                 : draft.saved.file);
}

}  // namespace myxo
