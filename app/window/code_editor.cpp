#include "app/window/code_editor.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "app/window/code_colours.hpp"
#include "app/window/widgets.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr const char* indent = "  ";
constexpr ImU32 wash_of_cursor_line = IM_COL32(255, 255, 255, 9);

std::string_view line_before(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return before.substr(before.rfind('\n') + 1);
}

// For the line that Enter has just begun at `cursor`.
std::string indent_at(std::string_view text, int cursor) {
  if (cursor < 1 || std::cmp_greater(cursor, text.size()) || text[cursor - 1] != '\n') return {};
  const std::string_view above = line_before(text, cursor - 1);
  const std::string_view spaces = above.substr(0, above.find_first_not_of(' '));
  return std::string(spaces).append(trim(above).ends_with('{') ? indent : "");
}

bool is_in_view(float top) {
  const float from_top = top - ImGui::GetWindowPos().y;
  return from_top > -ImGui::GetFontSize() && from_top < ImGui::GetWindowHeight();
}

void draw_letters(const Draft& draft, ImVec2 origin) {
  ImVec2 place = origin;
  for (const CodeSpan& span : colour_code(draft.text, draft.saved.is_rules)) {
    const float top = origin.y + (static_cast<float>(span.line) * ImGui::GetFontSize());
    if (!is_in_view(top)) continue;
    if (top != place.y) place = {origin.x, top};
    ImGui::GetWindowDrawList()->AddText(place, span.colour, std::to_address(span.text.begin()),
                                        std::to_address(span.text.end()));
    place.x += widgets::text_width(span.text);
  }
}

void wash_line(float top, ImU32 colour) {
  const float left = ImGui::GetWindowPos().x;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {left, top}, {left + ImGui::GetWindowWidth(), top + ImGui::GetFontSize()}, colour);
}

// It stays in place, over the text, when that scrolls sideways.
void draw_gutter(int lines, int cursor_line, int marked_line, float first_top, float width) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  canvas.AddRectFilled(corner, {corner.x + width - scaled(4), corner.y + ImGui::GetWindowHeight()},
                       palette::ground);
  for (int line = 1; line <= lines; ++line) {
    const float top = first_top + (static_cast<float>(line - 1) * ImGui::GetFontSize());
    if (!is_in_view(top)) continue;
    ImU32 colour = line == cursor_line ? palette::label : IM_COL32(84, 91, 107, 255);
    if (line == marked_line) {
      colour = palette::ground;
      canvas.AddRectFilled({corner.x, top}, {corner.x + width - scaled(4), top + ImGui::GetFontSize()},
                           palette::alert);
    }
    const std::string number = std::to_string(line);
    canvas.AddText({corner.x + width - scaled(12) - widgets::text_width(number), top}, colour,
                   number.c_str());
  }
}

}  // namespace

void CodeEditor::handle(const Input& key) {
  if (!is_active_ || key.action == GLFW_RELEASE || key.modifiers != 0) return;
  // Characters, unlike changes made in the field's callback, can be undone.
  if (key.code == GLFW_KEY_TAB) to_type_ += indent;
  if (key.code == GLFW_KEY_ENTER) breaks_line_ = true;
  if (key.code == GLFW_KEY_PAGE_UP) lines_to_move_ -= lines_in_view_;
  if (key.code == GLFW_KEY_PAGE_DOWN) lines_to_move_ += lines_in_view_;
}

void CodeEditor::draw(Draft& draft, int marked_line, ImVec2 size) {
  const TextStyle unseen(palette::clear, Font::code);
  const float height = ImGui::GetFontSize();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::ground);
  ImGui::BeginChild(draft.saved.is_rules ? "rules" : draft.name().c_str(), size, false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleColor();
  lines_in_view_ = std::max(1, static_cast<int>(size.y / height) - 2);

  const auto count_lines = [&] { return static_cast<int>(std::ranges::count(draft.text, '\n')) + 1; };
  const float gutter = widgets::text_width(std::to_string(std::max(count_lines(), 100))) + scaled(22);
  // The margins are for what the next frame adds, since the field would otherwise scroll by itself.
  const ImVec2 needed(widgets::text_width(draft.text) + scaled(80),
                      static_cast<float>(count_lines() + 3) * height);
  // The field lies under the gutter too, since ImGui scrolls to its corner when it takes the keyboard.
  const ImVec2 padding(gutter, scaled(8));
  const ImVec2 origin(ImGui::GetCursorScreenPos().x + padding.x, ImGui::GetCursorScreenPos().y + padding.y);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  edit(draft, {std::max(needed.x + padding.x, room.x), std::max(needed.y + padding.y, room.y)}, padding);

  const Spot cursor = spot_of_cursor(draft.text);
  const auto top_of = [&](int line) { return origin.y + (static_cast<float>(line) * height); };
  if (is_active_) wash_line(top_of(cursor.line), wash_of_cursor_line);
  if (marked_line > 0) wash_line(top_of(marked_line - 1), palette::alert_wash);
  draw_letters(draft, origin);
  if (is_active_) {
    const ImVec2 place(origin.x + cursor.x, top_of(cursor.line));
    ImGui::GetWindowDrawList()->AddRectFilled(place, {place.x + scaled(1.6F), place.y + height},
                                              palette::accent_hovered);
  }
  draw_gutter(count_lines(), is_active_ ? cursor.line + 1 : 0, marked_line, origin.y, gutter);

  if (std::exchange(cursor_shown_, cursor_) != cursor_) scroll_to(cursor, gutter);
  if (const std::optional<int> line = std::exchange(line_to_show_, std::nullopt)) {
    if (!is_in_view(top_of(*line)) || !is_in_view(top_of(*line - 2)))
      ImGui::SetScrollY((static_cast<float>(*line) * height) - (size.y / 2));
  }
  ImGui::EndChild();
}

void CodeEditor::edit(Draft& draft, ImVec2 size, ImVec2 padding) {
  ImGui::GetIO().AddInputCharactersUTF8(std::exchange(to_type_, {}).c_str());
  // An active field keeps a text of its own, so one that is replaced needs another field.
  ImGui::PushID(draft.version);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, palette::clear);
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  buffer_ = draft.text;
  const bool changed =
      ImGui::InputTextMultiline("##code", buffer_.data(), buffer_.size() + 1, size,
                                ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways |
                                    ImGuiInputTextFlags_NoHorizontalScroll,
                                on_field_event, this);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  ImGui::PopID();
  is_active_ = ImGui::IsItemActive();
  // On Esc the field lets go of the keyboard and takes back all that was typed, which must not be lost.
  if (changed && is_active_) draft.text = buffer_;
  if (std::exchange(breaks_line_, false)) to_type_ = indent_at(draft.text, cursor_);
}

int CodeEditor::on_field_event(ImGuiInputTextCallbackData* event) {
  CodeEditor& editor = *static_cast<CodeEditor*>(event->UserData);
  if (event->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    editor.buffer_.resize(event->BufTextLen);
    event->Buf = editor.buffer_.data();
    return 0;
  }
  if (editor.lines_to_move_ != 0) editor.turn_page(*event);
  editor.cursor_ = event->CursorPos;
  return 0;
}

// The field takes itself for one page, and has gone to an end of the text.
void CodeEditor::turn_page(ImGuiInputTextCallbackData& field) {
  const std::string_view text(field.Buf, field.BufTextLen);
  const std::vector<std::string_view> lines = split(text, '\n');
  const int last = static_cast<int>(lines.size()) - 1;
  const int line = std::clamp(spot_of_cursor(text).line + std::exchange(lines_to_move_, 0), 0, last);
  field.CursorPos = static_cast<int>(lines[line].begin() - text.begin());
  field.SelectionStart = field.SelectionEnd = field.CursorPos;
}

CodeEditor::Spot CodeEditor::spot_of_cursor(std::string_view text) const {
  return {static_cast<int>(std::ranges::count(text.substr(0, cursor_), '\n')),
          widgets::text_width(line_before(text, cursor_))};
}

void CodeEditor::scroll_to(const Spot& spot, float gutter) {
  const auto keep_in_view = [](float scroll, float place, float room, float margin) {
    return std::max(0.0F, std::min(std::max(scroll, place + margin - room), place - margin));
  };
  const float height = ImGui::GetFontSize();
  ImGui::SetScrollX(keep_in_view(ImGui::GetScrollX(), spot.x, ImGui::GetWindowWidth() - gutter, scaled(40)));
  ImGui::SetScrollY(keep_in_view(ImGui::GetScrollY(),
                                 (static_cast<float>(spot.line + 1) * height) + scaled(4),
                                 ImGui::GetWindowHeight(), 2 * height));
}

}  // namespace myxo
