#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// A text that is being edited, with its cursor, its selection and its undo history. Positions count bytes,
// and always lie between two UTF-8 characters. Every change can be undone, however large or old it is.
class TextBuffer {
 public:
  // The anchor is where selecting began. Nothing is selected if it is at the cursor.
  struct Selection {
    std::size_t anchor = 0;
    std::size_t cursor = 0;

    std::size_t begin() const { return std::min(anchor, cursor); }
    std::size_t end() const { return std::max(anchor, cursor); }
    bool empty() const { return anchor == cursor; }
    bool operator==(const Selection&) const = default;
  };
  // How far to go: past one character or word, or to the edge of the line or of the text.
  enum class Unit : std::uint8_t { character, word, line, text };
  enum class Direction : std::uint8_t { back, forward };

  explicit TextBuffer(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }
  const Selection& selection() const { return selection_; }
  std::string_view selected() const;
  // Where a move from `position` would end.
  std::size_t position_after(std::size_t position, Unit unit, Direction direction) const;
  // Lines count from 0. A line beyond the last is taken for the last.
  int line_of(std::size_t position) const;
  std::size_t start_of_line(int line) const;

  // With `selects`, these three leave the anchor where it is.
  void move_to(std::size_t position, bool selects = false);
  void move(Unit unit, Direction direction, bool selects = false);
  void move_lines(int lines, bool selects = false);
  void select(Selection selection);
  void select_all();
  void select_word();

  // These three replace the selection. Characters that are typed in a row are undone a word at a time.
  // A closing brace at the start of a line takes away one indent.
  void type(char32_t character);
  void insert(std::string_view text);
  // The new line keeps the indent of the old one, and gets one more after an opening brace.
  void break_line();
  // Erases the selection, if there is one, and otherwise what a move would pass.
  void erase(Unit unit, Direction direction);
  // Indents the selected lines. With nothing selected, it inserts an indent at the cursor.
  void indent();
  void outdent();
  // Puts `sign` before each selected line that is not blank, or takes it away if they all have it.
  void toggle_comment(std::string_view sign);
  void replace_range(Selection range, std::string_view text) { replace(range, text); }
  // Takes a text that was changed elsewhere. This too can be undone.
  void replace_text(std::string_view text);

  void undo();
  void redo();
  // Makes the next change begin an undo step of its own, even within a word.
  void end_undo_step() { keystroke_ = Keystroke::none; }

 private:
  struct Change {
    std::size_t position = 0;
    std::string removed;
    std::string inserted;
    Selection before;
    Selection after;
  };
  struct LineEdit {
    std::size_t offset = 0;
    std::size_t removed = 0;
    std::string_view added;
  };
  // The kind of keystroke that may still be added to the last change.
  enum class Keystroke : std::uint8_t { none, typing, erasing_back, erasing_forward };

  void replace(Selection range, std::string_view text, std::optional<Selection> after = {},
               Keystroke keystroke = Keystroke::none);
  static bool extend(Change& last, const Change& next, Keystroke keystroke);
  Selection selected_lines() const;
  // Makes one change of the edits, in which the selection stays with its text.
  void edit_lines(const std::function<LineEdit(std::string_view line)>& edit_for);

  std::string text_;
  Selection selection_;
  std::optional<int> column_;  // The column that moves up and down return to after a shorter line.
  std::vector<Change> done_;
  std::vector<Change> undone_;
  Keystroke keystroke_ = Keystroke::none;
};

}  // namespace myxo
