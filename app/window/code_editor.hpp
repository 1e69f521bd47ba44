#pragma once

#include <imgui.h>

#include <optional>

#include "app/live/drafts.hpp"
#include "app/window/input.hpp"

namespace myxo {

// A text with line numbers and colours. ImGui's own field does the editing, unseen and as large as the text,
// while this scrolls it and draws the letters and the cursor.
class CodeEditor {
 public:
  // For the keys that the field lacks. Call it before `draw`.
  void handle(const Input& key);
  // `marked_line` counts from 1, and is 0 for none.
  void draw(Draft& draft, int marked_line, ImVec2 size);

  // Both take effect at the next `draw`.
  void focus() { wants_keyboard_ = true; }
  void show_line(int line) { line_to_show_ = line; }

 private:
  struct Spot {
    int line = 0;
    float x = 0;
  };

  static int on_field_event(ImGuiInputTextCallbackData* event);
  void edit(Draft& draft, ImVec2 size, ImVec2 padding);
  void turn_page(ImGuiInputTextCallbackData& field);
  Spot spot_of_cursor(std::string_view text) const;
  void scroll_to(const Spot& spot, float gutter);

  std::string buffer_;
  std::string to_type_;
  std::optional<int> line_to_show_;
  int cursor_ = 0;  // In bytes.
  int cursor_shown_ = 0;
  int lines_to_move_ = 0;
  int lines_in_view_ = 1;
  bool is_active_ = false;
  bool wants_keyboard_ = false;
  bool breaks_line_ = false;
};

}  // namespace myxo
