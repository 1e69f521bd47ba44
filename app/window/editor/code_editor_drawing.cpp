// How the editor draws a file, and follows the mouse in it.

#include <utility>

#include "app/window/editor/code_editor.hpp"
#include "app/window/editor/mistakes.hpp"
#include "app/window/editor/syntax_colours.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr ImU32 cursor_line_tint = IM_COL32(255, 255, 255, 9);
constexpr ImU32 match_tint = IM_COL32(240, 190, 100, 56);
constexpr ImU32 mistake_tint = IM_COL32(255, 92, 92, 22);
constexpr double seconds_to_hover = 0.35;
// Each takes a pass over the text to place, and more than this cannot be told apart on a screen.
constexpr int most_matches_shown = 1000;

}  // namespace

void CodeEditor::draw(const Shown& shown, bool has_keyboard, float bottom) {
  EditedFile& edited = shown.file;
  TextBuffer& buffer = buffer_of(edited);
  if (!has_keyboard) list_.close();
  const float left = ImGui::GetCursorPosX();
  const TextBuffer::Selection before = buffer.selection();
  find_bar_.draw(buffer, ImGui::GetWindowWidth(), has_keyboard);
  if (buffer.selection() != before) {
    list_.close();
    line_to_show_ = buffer.line_of(buffer.selection().cursor);
    shows_cursor_ = true;
  }
  ImGui::SetCursorPosX(left);
  const ImVec2 size(ImGui::GetWindowWidth() - left, std::max(bottom - ImGui::GetCursorPosY(), scaled(40)));

  const TextStyle style(palette::text, Font::code);
  const float height = ImGui::GetFontSize();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::background);
  ImGui::BeginChild(static_cast<ImGuiID>(edited.id), size, false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleColor();
  lines_in_view_ = std::max(1, static_cast<int>(size.y / height) - 2);

  const int lines = buffer.line_of(buffer.text().size()) + 1;
  const float gutter = widgets::text_width(std::to_string(std::max(lines, 100))) + scaled(22);
  const CodeView view(buffer,
                      {ImGui::GetCursorScreenPos().x + gutter, ImGui::GetCursorScreenPos().y + scaled(8)});
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::InvisibleButton("text", {std::max(gutter + widgets::text_width(buffer.text()) + scaled(60), room.x),
                                  std::max(static_cast<float>(lines + 3) * height, room.y)});
  follow_mouse(buffer, view);
  edited.text = buffer.text();
  draw_text(shown, view, has_keyboard && !find_bar_.has_keyboard(), gutter);
  if (list_.is_open()) list_.draw(view.point_of(list_.begin()));
  draw_hover(shown, view);
  scroll(buffer, view, gutter);
  ImGui::EndChild();
}

void CodeEditor::follow_mouse(TextBuffer& buffer, const CodeView& view) {
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  if (ImGui::IsItemActivated()) {
    find_bar_.release_keyboard();
    is_press_on_list_ = list_.click(buffer, pointer);
    if (!is_press_on_list_) list_.close();
  }
  const bool is_pressed = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  if (is_pressed ? is_press_on_list_ : list_.covers(pointer)) return;
  if (view.follow_mouse(buffer)) shows_cursor_ = true;
}

void CodeEditor::draw_text(const Shown& shown, const CodeView& view, bool has_keyboard, float gutter) {
  const TextBuffer& buffer = buffers_.at(shown.file.id);
  const ScannedCode& code = code_of(shown.file);
  const int cursor_line = buffer.line_of(buffer.selection().cursor);
  if (has_keyboard) view.fill_line(cursor_line, cursor_line_tint);
  std::vector<int> marked_lines;
  for (const Error& mistake : shown.mistakes) {
    const TextBuffer::Selection range = range_of_mistake(buffer, code, mistake.place());
    view.fill_line(marked_lines.emplace_back(buffer.line_of(range.begin())), mistake_tint);
    view.underline(range, palette::alert);
  }
  const TextBuffer::Selection visible = view.visible_range();
  int matches_shown = 0;
  for (const TextBuffer::Selection& match : find_bar_.matches_in(buffer.text())) {
    if (match.begin() < visible.begin() || match.end() > visible.end()) continue;
    if (++matches_shown > most_matches_shown) break;
    view.fill(match, match == buffer.selection() ? palette::accent_tint : match_tint);
  }
  view.fill(buffer.selection(), palette::accent_tint);
  if (const auto brackets = code.brackets_at(buffer.selection().cursor);
      brackets && has_keyboard && buffer.selection().empty()) {
    for (const std::size_t bracket : {brackets->first, brackets->second}) {
      view.fill({bracket, bracket + 1}, palette::control_held);
      view.outline_character(bracket, palette::faint);
    }
  }
  view.draw_code(code);
  if (has_keyboard) view.draw_cursor();
  view.draw_gutter(gutter, has_keyboard ? std::optional(cursor_line) : std::nullopt, marked_lines);
}

void CodeEditor::draw_hover(const Shown& shown, const CodeView& view) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive() || list_.covers(io.MousePos)) return;
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) hover_due_ = now() + seconds_to_hover;
  if (now() < hover_due_) return wake_timer_.wake_at(hover_due_);
  const std::optional<std::size_t> position = view.character_at(io.MousePos);
  if (!position) return;
  const ScannedCode& code = code_of(shown.file);
  const CodeToken* token = code.token_at(*position);
  const std::vector<WordHelp> words =
      token != nullptr ? help_on(code, *token, shown.parameters) : std::vector<WordHelp>();
  const auto mistake = std::ranges::find_if(shown.mistakes, [&](const Error& it) {
    const TextBuffer::Selection range = range_of_mistake(buffers_.at(shown.file.id), code, it.place());
    return *position >= range.begin() && *position < std::max(range.end(), range.begin() + 1);
  });
  if (words.empty() && mistake == shown.mistakes.end()) return;
  const float width = scaled(380);
  ImGui::BeginTooltip();
  if (mistake != shown.mistakes.end())
    widgets::paragraph(cause_of_mistake(*mistake), palette::alert, Font::regular, width);
  for (const WordHelp& word : words) {
    widgets::paragraph(word.usage, colour_of_word(word), Font::code, width);
    if (!word.help.empty()) widgets::paragraph(word.help, palette::label, Font::small, width);
  }
  ImGui::EndTooltip();
}

void CodeEditor::scroll(const TextBuffer& buffer, const CodeView& view, float gutter) {
  const auto keep_in_view = [](float scrolled, float place, float room, float margin) {
    return std::max(0.0F, scrolled + std::min(std::max(0.0F, place + margin - room), place - margin));
  };
  const float height = ImGui::GetFontSize();
  if (std::exchange(shows_cursor_, false)) {
    const ImVec2 cursor = view.point_of(buffer.selection().cursor);
    const ImVec2 corner = ImGui::GetWindowPos();
    // After a jump, as much as possible of the line's start is shown, wherever the last jump had led.
    const float undone = line_to_show_ ? ImGui::GetScrollX() : 0;
    ImGui::SetScrollX(keep_in_view(ImGui::GetScrollX() - undone, cursor.x - corner.x - gutter + undone,
                                   ImGui::GetWindowWidth() - gutter, scaled(40)));
    ImGui::SetScrollY(keep_in_view(ImGui::GetScrollY(), cursor.y - corner.y + (height / 2),
                                   ImGui::GetWindowHeight(), 2 * height));
  }
  if (const std::optional<int> line = std::exchange(line_to_show_, std::nullopt)) {
    if (!view.shows_line(*line + 1) || !view.shows_line(*line - 1))
      ImGui::SetScrollY((static_cast<float>(*line + 1) * height) - (ImGui::GetWindowHeight() / 2));
  }
}

}  // namespace myxo
