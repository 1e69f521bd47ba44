#include "app/window/editor/code_view.hpp"

#include <cmath>

#include "app/window/editor/syntax_colours.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {

float CodeView::top_of(int line) const {
  return origin_.y + (static_cast<float>(line) * ImGui::GetFontSize());
}

int CodeView::line_at(float y) const {
  return static_cast<int>(std::floor((y - origin_.y) / ImGui::GetFontSize()));
}

float CodeView::width_between(std::size_t begin, std::size_t end) const {
  return widgets::text_width(std::string_view(buffer_.text()).substr(begin, end - begin));
}

ImVec2 CodeView::point_of(std::size_t position) const {
  const int line = buffer_.line_of(position);
  return {origin_.x + width_between(buffer_.start_of_line(line), position), top_of(line)};
}

std::size_t CodeView::position_nearest(ImVec2 point) const {
  using enum TextBuffer::Unit;
  constexpr auto forward = TextBuffer::Direction::forward;
  std::size_t position = buffer_.start_of_line(line_at(point.y));
  const std::size_t end = buffer_.position_after(position, line, forward);
  for (float left = origin_.x; position < end;) {
    const std::size_t next = buffer_.position_after(position, character, forward);
    const float width = width_between(position, next);
    if (point.x < left + (width / 2)) break;
    left += width;
    position = next;
  }
  return position;
}

std::optional<std::size_t> CodeView::character_at(ImVec2 point) const {
  const float width = widgets::text_width(" ");
  const std::size_t position = position_nearest({point.x - (width / 2), point.y});
  const ImVec2 corner = point_of(position);
  const bool is_on_it =
      line_at(point.y) == buffer_.line_of(position) && std::abs(point.x - corner.x - (width / 2)) <= width;
  return is_on_it ? std::optional(position) : std::nullopt;
}

bool CodeView::shows_line(int line) const {
  const float from_top = top_of(line) - ImGui::GetWindowPos().y;
  return from_top > -ImGui::GetFontSize() && from_top < ImGui::GetWindowHeight();
}

TextBuffer::Selection CodeView::visible_range() const {
  const float top = ImGui::GetWindowPos().y;
  return {buffer_.start_of_line(line_at(top)),
          buffer_.position_after(buffer_.start_of_line(line_at(top + ImGui::GetWindowHeight())),
                                 TextBuffer::Unit::line, TextBuffer::Direction::forward)};
}

bool CodeView::follow_mouse(TextBuffer& buffer) const {
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  // The last move of a drag may come in the same frame as its release.
  if (!(ImGui::IsItemActive() || ImGui::IsItemDeactivated()) || !ImGui::IsMousePosValid()) return false;
  const ImGuiIO& io = ImGui::GetIO();
  const std::size_t position = position_nearest(io.MousePos);
  if (ImGui::IsItemActivated()) {
    buffer.move_to(position, io.KeyShift);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !io.KeyShift) buffer.select_word();
    return false;
  }
  const ImVec2 pressed_at = io.MouseClickedPos[ImGuiMouseButton_Left];
  const bool has_moved = std::hypot(io.MousePos.x - pressed_at.x, io.MousePos.y - pressed_at.y) > scaled(3);
  if (!has_moved || position == buffer.selection().cursor) return false;
  buffer.move_to(position, true);
  return true;
}

void CodeView::fill_line(int line, ImU32 colour) const {
  const float left = ImGui::GetWindowPos().x;
  ImGui::GetWindowDrawList()->AddRectFilled({left, top_of(line)},
                                            {left + ImGui::GetWindowWidth(), top_of(line + 1)}, colour);
}

void CodeView::fill(TextBuffer::Selection range, ImU32 colour) const {
  if (range.empty()) return;
  float left = point_of(range.begin()).x;
  int line = buffer_.line_of(range.begin());
  const std::vector<std::string_view> parts =
      split(std::string_view(buffer_.text()).substr(range.begin(), range.end() - range.begin()), '\n');
  for (const std::string_view& part : parts) {
    if (shows_line(line)) {
      const float line_end = &part != &parts.back() ? scaled(5) : 0;
      ImGui::GetWindowDrawList()->AddRectFilled(
          {left, top_of(line)}, {left + widgets::text_width(part) + line_end, top_of(line + 1)}, colour);
    }
    left = origin_.x;
    ++line;
  }
}

void CodeView::outline_character(std::size_t position, ImU32 colour) const {
  const ImVec2 low = point_of(position);
  ImGui::GetWindowDrawList()->AddRect(
      {low.x - 1, low.y}, {low.x + width_between(position, position + 1) + 1, low.y + ImGui::GetFontSize()},
      colour, scaled(2));
}

void CodeView::underline(TextBuffer::Selection range, ImU32 colour) const {
  const ImVec2 start = point_of(range.begin());
  const float width = std::clamp(width_between(range.begin(), range.end()), widgets::text_width(" "),
                                 ImGui::GetIO().DisplaySize.x);
  const float pitch = scaled(2);
  const float bottom = start.y + ImGui::GetFontSize() - scaled(1);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int corner = 0; static_cast<float>(corner) * pitch <= width; ++corner)
    canvas.PathLineTo(
        {start.x + (static_cast<float>(corner) * pitch), bottom - (corner % 2 == 0 ? 0 : pitch)});
  canvas.PathStroke(colour, 0, scaled(1));
}

void CodeView::draw_code(const ScannedCode& code) const {
  const TextBuffer::Selection visible = visible_range();
  const float right_edge = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  ImVec2 place = point_of(visible.begin());
  for (std::size_t at = visible.begin(); at < visible.end();) {
    if (code.text()[at] == '\n') {
      place = {origin_.x, place.y + ImGui::GetFontSize()};
      ++at;
    } else if (place.x > right_edge) {
      at = code.text().find('\n', at);
    } else {
      const CodeToken& token = *code.token_at(at);
      std::string_view part = code.text_of(token).substr(at - token.begin);
      part = part.substr(0, part.find('\n'));
      ImGui::GetWindowDrawList()->AddText(place, colour_of_token(code, token), std::to_address(part.begin()),
                                          std::to_address(part.end()));
      place.x += widgets::text_width(part);
      at += part.size();
    }
  }
}

void CodeView::draw_cursor() const {
  const ImVec2 place = point_of(buffer_.selection().cursor);
  ImGui::GetWindowDrawList()->AddRectFilled(place, {place.x + scaled(1.6F), place.y + ImGui::GetFontSize()},
                                            palette::accent_hovered);
}

void CodeView::draw_gutter(float width, std::optional<int> cursor_line,
                           const std::vector<int>& marked_lines) const {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  const float right = corner.x + width - scaled(4);
  canvas.AddRectFilled(corner, {right, corner.y + ImGui::GetWindowHeight()}, palette::background);
  const TextBuffer::Selection visible = visible_range();
  const int last = buffer_.line_of(visible.end());
  for (int line = buffer_.line_of(visible.begin()); line <= last; ++line) {
    ImU32 colour = line == cursor_line ? palette::label : IM_COL32(84, 91, 107, 255);
    if (std::ranges::count(marked_lines, line) > 0) {
      colour = palette::background;
      canvas.AddRectFilled({corner.x, top_of(line)}, {right, top_of(line + 1)}, palette::alert);
    }
    const std::string number = std::to_string(line + 1);
    canvas.AddText({right - scaled(8) - widgets::text_width(number), top_of(line)}, colour, number.c_str());
  }
}

}  // namespace myxo
