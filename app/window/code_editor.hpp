#pragma once

#include <imgui.h>

#include <map>
#include <optional>

#include "app/live/drafts.hpp"
#include "app/window/input.hpp"
#include "app/window/text_buffer.hpp"

namespace myxo {

// Shows a draft with line numbers and colours, and edits it. It does not use ImGui's text field, whose undo
// history holds only 99 characters and ends when the field loses the keyboard. Each draft has a TextBuffer
// here, which keeps its cursor and history for as long as the draft is part of the scene.
class CodeEditor {
 public:
  // Takes a key or a character. It may throw, as `edit_by_key` does.
  void handle(Draft& draft, const Input& input);
  // `marked_line` counts from 1, and is 0 for none.
  void draw(const Draft& draft, bool has_keyboard, int marked_line, ImVec2 size);
  // Takes effect at the next `draw`.
  void show_line(int line) { line_to_show_ = line; }
  void forget_all_but(const std::vector<Draft>& drafts);

 private:
  // It first takes in any change that was made to the draft elsewhere.
  TextBuffer& buffer_of(const Draft& draft);
  void follow_mouse(TextBuffer& buffer, ImVec2 origin);

  std::map<int, TextBuffer> buffers_;  // By the draft's id.
  std::optional<int> line_to_show_;
  int lines_in_view_ = 1;
  bool shows_cursor_ = false;  // Whether the next `draw` scrolls to it.
};

}  // namespace myxo
