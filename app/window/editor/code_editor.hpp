#pragma once

#include <imgui.h>

#include <map>
#include <optional>

#include "app/live/edited_files.hpp"
#include "app/window/editor/completion.hpp"
#include "app/window/editor/text_buffer.hpp"
#include "app/window/toolkit/input.hpp"

namespace myxo {

// Shows a file with line numbers and colours, and edits it. It does not use ImGui's text field, whose undo
// history holds only 99 characters and ends when the field loses the keyboard. Each file has a TextBuffer
// here, which keeps its cursor and history for as long as the file is part of the scene.
class CodeEditor {
 public:
  // Takes a key or a character. It may throw, as `edit_by_key` does.
  void handle(EditedFile& edited, const Input& input);
  // `marks` are the places of the mistakes in this file.
  void draw(const EditedFile& edited, bool has_keyboard, const std::vector<Place>& marks, ImVec2 size);
  // It is empty unless the file is a model file.
  Completion completion(const EditedFile& edited);
  // Takes effect at the next `draw`.
  void show_line(int line) { line_to_show_ = line; }
  void forget_all_but(const std::vector<EditedFile>& files);

 private:
  // Also copies into the buffer any change that was made to the file elsewhere.
  TextBuffer& buffer_of(const EditedFile& edited);
  void follow_mouse(TextBuffer& buffer, ImVec2 origin);

  std::map<int, TextBuffer> buffers_;  // The key is the file's id.
  std::optional<int> line_to_show_;
  int lines_in_view_ = 1;
  bool shows_cursor_ = false;  // Whether the next `draw` scrolls to the cursor.
};

}  // namespace myxo
