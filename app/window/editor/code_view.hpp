#pragma once

#include <imgui.h>

#include "app/window/editor/scanned_code.hpp"
#include "app/window/editor/text_buffer.hpp"

namespace myxo {

// A text as it lies in the current window, in the current font, with its top left corner at `origin`. It
// turns positions into points on the screen and back, and draws only the lines that are in sight.
class CodeView {
 public:
  CodeView(const TextBuffer& buffer, ImVec2 origin) : buffer_(buffer), origin_(origin) {}

  ImVec2 point_of(std::size_t position) const;
  std::size_t position_nearest(ImVec2 point) const;
  // The position of the character under the point, if there is one.
  std::optional<std::size_t> character_at(ImVec2 point) const;
  bool shows_line(int line) const;
  // The lines that are in sight.
  TextBuffer::Selection visible_range() const;

  // Selects in `buffer` by the clicks and drags on the last item. Returns whether a drag moved the cursor.
  bool follow_mouse(TextBuffer& buffer) const;

  void fill_line(int line, ImU32 colour) const;
  void fill(TextBuffer::Selection range, ImU32 colour) const;
  void outline_character(std::size_t position, ImU32 colour) const;
  // Draws a wavy line under a part of one line.
  void underline(TextBuffer::Selection range, ImU32 colour) const;
  void draw_code(const ScannedCode& code) const;
  void draw_cursor() const;
  // The gutter stays in place, and covers the text when that scrolls sideways. Lines count from 0.
  void draw_gutter(float width, std::optional<int> cursor_line, const std::vector<int>& marked_lines) const;

 private:
  float top_of(int line) const;
  int line_at(float y) const;
  float width_between(std::size_t begin, std::size_t end) const;

  const TextBuffer& buffer_;
  ImVec2 origin_;
};

}  // namespace myxo
