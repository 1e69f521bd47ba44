#pragma once

#include <limits>
#include <map>

#include "app/live/edited_files.hpp"
#include "app/window/editor/code_view.hpp"
#include "app/window/editor/completion_list.hpp"
#include "app/window/editor/find_bar.hpp"
#include "app/window/toolkit/timing.hpp"

namespace myxo {

// Shows a file with line numbers and colours, and edits it. It does not use ImGui's text field, whose undo
// history holds only 99 characters and ends when the field loses the keyboard. Each file has a TextBuffer
// here, which keeps its cursor and history for as long as the file is part of the scene.
class CodeEditor {
 public:
  // The file that is shown, and what is known about it.
  struct Shown {
    EditedFile& file;
    const Parameters& parameters;  // Those of the scene that is running.
    std::vector<Error> mistakes;   // Those that have a line in this file, in order.
  };

  CodeEditor(Messages& messages, WakeTimer& wake_timer) : wake_timer_(wake_timer), find_bar_(messages) {}

  // Whether Esc would close the list of names or the find bar.
  bool takes_escape() const { return list_.is_open() || find_bar_.is_open(); }
  // Takes a key or a character. It may throw, as `edit_by_key` does.
  void handle(const Shown& shown, const Input& input);
  void toggle_find_bar(const Shown& shown);
  // Draws the find bar, if it is open, and then the text down to `bottom`.
  void draw(const Shown& shown, bool has_keyboard, float bottom);
  // It is empty while the list of names, which has its own help, is open.
  std::vector<WordHelp> help(const Shown& shown);
  // Takes effect at the next `draw`. Lines count from 1.
  void show_line(int line) { line_to_show_ = line - 1; }
  void forget_all_but(const std::vector<EditedFile>& files);

 private:
  // Also copies into the buffer any change that was made to the file elsewhere.
  TextBuffer& buffer_of(const EditedFile& edited);
  // The tokens of the file's buffer, as it now is.
  const ScannedCode& code_of(const EditedFile& edited);
  bool handle_command(const Shown& shown, TextBuffer& buffer, const Input& input);
  void edit(const Shown& shown, TextBuffer& buffer, const Input& input);
  void go_to_mistake(const Shown& shown, TextBuffer& buffer, bool backwards);

  void follow_mouse(TextBuffer& buffer, const CodeView& view);
  void draw_text(const Shown& shown, const CodeView& view, bool has_keyboard, float gutter);
  void draw_hover(const Shown& shown, const CodeView& view);
  void scroll(const TextBuffer& buffer, const CodeView& view, float gutter);

  WakeTimer& wake_timer_;
  std::map<int, TextBuffer> buffers_;  // The key is the file's id.
  int shown_id_ = 0;
  std::optional<ScannedCode> code_;
  FindBar find_bar_;
  CompletionList list_;
  std::optional<int> line_to_show_;
  int lines_in_view_ = 1;
  bool shows_cursor_ = false;  // Whether the next `draw` scrolls to the cursor.
  bool is_press_on_list_ = false;
  // When the pointer will have rested for long enough to show help. A key puts this off until it moves again.
  double hover_due_ = std::numeric_limits<double>::infinity();
};

}  // namespace myxo
