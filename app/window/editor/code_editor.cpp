#include "app/window/editor/code_editor.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/editor/code_keys.hpp"
#include "app/window/editor/syntax_colours.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr ImU32 cursor_line_tint = IM_COL32(255, 255, 255, 9);

float width_between(const TextBuffer& buffer, std::size_t begin, std::size_t end) {
  return widgets::text_width(std::string_view(buffer.text()).substr(begin, end - begin));
}

// The point is measured from the top left corner of the text.
ImVec2 point_of(const TextBuffer& buffer, std::size_t position) {
  const int line = buffer.line_of(position);
  return {width_between(buffer, buffer.start_of_line(line), position),
          static_cast<float>(line) * ImGui::GetFontSize()};
}

std::size_t position_nearest(const TextBuffer& buffer, ImVec2 point) {
  using enum TextBuffer::Unit;
  constexpr auto forward = TextBuffer::Direction::forward;
  std::size_t position = buffer.start_of_line(static_cast<int>(std::floor(point.y / ImGui::GetFontSize())));
  const std::size_t end = buffer.position_after(position, line, forward);
  for (float left = 0; position < end;) {
    const std::size_t next = buffer.position_after(position, character, forward);
    const float width = width_between(buffer, position, next);
    if (point.x < left + (width / 2)) break;
    left += width;
    position = next;
  }
  return position;
}

bool is_in_view(float top) {
  const float from_top = top - ImGui::GetWindowPos().y;
  return from_top > -ImGui::GetFontSize() && from_top < ImGui::GetWindowHeight();
}

void draw_code(const EditedFile& edited, ImVec2 origin) {
  ImVec2 place = origin;
  for (const CodeSpan& span : colour_code(edited.text, edited.saved)) {
    const float top = origin.y + (static_cast<float>(span.line) * ImGui::GetFontSize());
    if (!is_in_view(top)) continue;
    if (top != place.y) place = {origin.x, top};
    if (place.x > ImGui::GetWindowPos().x + ImGui::GetWindowWidth()) continue;
    ImGui::GetWindowDrawList()->AddText(place, span.colour, std::to_address(span.text.begin()),
                                        std::to_address(span.text.end()));
    place.x += widgets::text_width(span.text);
  }
}

void highlight_line(float top, ImU32 colour) {
  const float left = ImGui::GetWindowPos().x;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {left, top}, {left + ImGui::GetWindowWidth(), top + ImGui::GetFontSize()}, colour);
}

// The gutter stays in place and covers the text when the text scrolls sideways.
void draw_gutter(int lines, int cursor_line, const std::vector<Place>& marks, float first_top, float width) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  canvas.AddRectFilled(corner, {corner.x + width - scaled(4), corner.y + ImGui::GetWindowHeight()},
                       palette::background);
  for (int line = 1; line <= lines; ++line) {
    const float top = first_top + (static_cast<float>(line - 1) * ImGui::GetFontSize());
    if (!is_in_view(top)) continue;
    ImU32 colour = line == cursor_line ? palette::label : IM_COL32(84, 91, 107, 255);
    if (std::ranges::count(marks, line, &Place::line) > 0) {
      colour = palette::background;
      canvas.AddRectFilled({corner.x, top}, {corner.x + width - scaled(4), top + ImGui::GetFontSize()},
                           palette::alert);
    }
    const std::string number = std::to_string(line);
    canvas.AddText({corner.x + width - scaled(12) - widgets::text_width(number), top}, colour,
                   number.c_str());
  }
}

// Tints the line, and underlines the name or the sign at the column.
void draw_mark(const TextBuffer& buffer, const Place& mark, ImVec2 origin) {
  constexpr auto forward = TextBuffer::Direction::forward;
  std::size_t begin = buffer.start_of_line(mark.line - 1);
  highlight_line(origin.y + point_of(buffer, begin).y, palette::alert_tint);
  if (mark.column == 0) return;
  for (int column = 1; column < mark.column; ++column)
    begin = buffer.position_after(begin, TextBuffer::Unit::character, forward);
  const std::string_view rest = std::string_view(buffer.text()).substr(begin);
  const std::size_t length = std::ranges::find_if_not(rest, is_name_character) - rest.begin();
  const ImVec2 start = point_of(buffer, begin);
  const ImVec2 left(origin.x + start.x, origin.y + start.y + ImGui::GetFontSize() - scaled(1));
  const float width = length > 0 ? width_between(buffer, begin, begin + length) : widgets::text_width(" ");
  ImGui::GetWindowDrawList()->AddLine(left, {left.x + width, left.y}, palette::alert, scaled(1.5F));
}

void draw_selection(const TextBuffer& buffer, ImVec2 origin) {
  if (buffer.selection().empty()) return;
  const ImVec2 start = point_of(buffer, buffer.selection().begin());
  ImVec2 corner(origin.x + start.x, origin.y + start.y);
  const std::vector<std::string_view> lines = split(buffer.selected(), '\n');
  for (const std::string_view& line : lines) {
    const float bottom = corner.y + ImGui::GetFontSize();
    if (is_in_view(corner.y)) {
      const float line_end = &line != &lines.back() ? scaled(5) : 0;
      ImGui::GetWindowDrawList()->AddRectFilled(
          corner, {corner.x + widgets::text_width(line) + line_end, bottom}, palette::accent_tint);
    }
    corner = {origin.x, bottom};
  }
}

void scroll_to(ImVec2 point, float gutter) {
  const auto keep_in_view = [](float scroll, float place, float room, float margin) {
    return std::max(0.0F, std::min(std::max(scroll, place + margin - room), place - margin));
  };
  const float height = ImGui::GetFontSize();
  ImGui::SetScrollX(keep_in_view(ImGui::GetScrollX(), point.x, ImGui::GetWindowWidth() - gutter, scaled(40)));
  ImGui::SetScrollY(
      keep_in_view(ImGui::GetScrollY(), point.y + height + scaled(4), ImGui::GetWindowHeight(), 2 * height));
}

}  // namespace

TextBuffer& CodeEditor::buffer_of(const EditedFile& edited) {
  TextBuffer& buffer = buffers_.try_emplace(edited.id, edited.text).first->second;
  buffer.replace_text(edited.text);
  return buffer;
}

void CodeEditor::forget_all_but(const std::vector<EditedFile>& files) {
  std::erase_if(buffers_, [&](const auto& entry) {
    return std::ranges::count(files, entry.first, &EditedFile::id) == 0;
  });
}

Completion CodeEditor::completion(const EditedFile& edited) {
  const ModelFormat* format = model_format_of(edited.saved.file);
  const TextBuffer::Selection selection = buffer_of(edited).selection();
  return format != nullptr && selection.empty() ? complete(edited.text, selection.cursor, *format)
                                                : Completion();
}

void CodeEditor::handle(EditedFile& edited, const Input& input) {
  TextBuffer& buffer = buffer_of(edited);
  const TextBuffer::Selection before = buffer.selection();
  const bool is_tab =
      is_key_press(input) && input.code == GLFW_KEY_TAB && (input.modifiers & GLFW_MOD_SHIFT) == 0;
  const std::string ending = is_tab ? completion(edited).ending() : "";
  ending.empty() ? edit_by_key(buffer, input, lines_in_view_) : buffer.insert(ending);
  if (buffer.selection() != before || buffer.text() != edited.text) shows_cursor_ = true;
  edited.text = buffer.text();
}

void CodeEditor::draw(const EditedFile& edited, bool has_keyboard, const std::vector<Place>& marks,
                      ImVec2 size) {
  TextBuffer& buffer = buffer_of(edited);
  const TextStyle style(palette::text, Font::code);
  const float height = ImGui::GetFontSize();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::background);
  ImGui::BeginChild(edited.saved.is_rules ? "rules" : edited.name().c_str(), size, false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleColor();
  lines_in_view_ = std::max(1, static_cast<int>(size.y / height) - 2);

  const int lines = buffer.line_of(edited.text.size()) + 1;
  const float gutter = widgets::text_width(std::to_string(std::max(lines, 100))) + scaled(22);
  const ImVec2 origin(ImGui::GetCursorScreenPos().x + gutter, ImGui::GetCursorScreenPos().y + scaled(8));
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::InvisibleButton("text", {std::max(gutter + widgets::text_width(edited.text) + scaled(60), room.x),
                                  std::max(static_cast<float>(lines + 3) * height, room.y)});
  follow_mouse(buffer, origin);

  const int cursor_line = buffer.line_of(buffer.selection().cursor);
  const ImVec2 cursor = point_of(buffer, buffer.selection().cursor);
  const auto top_of = [&](int line) { return origin.y + (static_cast<float>(line) * height); };
  if (has_keyboard) highlight_line(top_of(cursor_line), cursor_line_tint);
  for (const Place& mark : marks) draw_mark(buffer, mark, origin);
  draw_selection(buffer, origin);
  draw_code(edited, origin);
  if (has_keyboard) {
    const ImVec2 place(origin.x + cursor.x, origin.y + cursor.y);
    ImGui::GetWindowDrawList()->AddRectFilled(place, {place.x + scaled(1.6F), place.y + height},
                                              palette::accent_hovered);
  }
  draw_gutter(lines, has_keyboard ? cursor_line + 1 : 0, marks, origin.y, gutter);

  if (std::exchange(shows_cursor_, false)) scroll_to(cursor, gutter);
  if (const std::optional<int> line = std::exchange(line_to_show_, std::nullopt)) {
    if (!is_in_view(top_of(*line)) || !is_in_view(top_of(*line - 2)))
      ImGui::SetScrollY((static_cast<float>(*line) * height) - (size.y / 2));
  }
  ImGui::EndChild();
}

void CodeEditor::follow_mouse(TextBuffer& buffer, ImVec2 origin) {
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  // The last move of a drag may come in the same frame as its release.
  if (!(ImGui::IsItemActive() || ImGui::IsItemDeactivated()) || !ImGui::IsMousePosValid()) return;
  const ImGuiIO& io = ImGui::GetIO();
  const std::size_t position = position_nearest(buffer, {io.MousePos.x - origin.x, io.MousePos.y - origin.y});
  const ImVec2 pressed_at = io.MouseClickedPos[ImGuiMouseButton_Left];
  const bool has_moved = std::hypot(io.MousePos.x - pressed_at.x, io.MousePos.y - pressed_at.y) > scaled(3);
  if (ImGui::IsItemActivated()) {
    buffer.move_to(position, io.KeyShift);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !io.KeyShift) buffer.select_word();
  } else if (has_moved && position != buffer.selection().cursor) {
    buffer.move_to(position, true);
    shows_cursor_ = true;
  }
}

}  // namespace myxo
