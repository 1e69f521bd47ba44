#pragma once

#include <array>

#include "app/window/editor/text_search.hpp"
#include "app/window/toolkit/input.hpp"
#include "app/window/toolkit/messages.hpp"

namespace myxo {

// The bar above the text, for finding, replacing and going to a line. Its fields are TextBuffers, as the
// editor is, so a key that follows Ctrl F within the same frame already goes to the field.
class FindBar {
 public:
  enum class Mode : std::uint8_t { closed, find, replace, go_to_line };
  static constexpr const char* search_icon = "\uf002";

  explicit FindBar(Messages& messages) : messages_(messages) {}

  // Text that is selected within one line becomes what is searched for.
  void open(Mode mode, const TextBuffer& buffer);
  void close() { mode_ = Mode::closed; }
  bool is_open() const { return mode_ != Mode::closed; }
  bool has_keyboard() const { return is_open() && focus_.has_value(); }
  void release_keyboard() { focus_.reset(); }

  // Returns whether the bar has used the key or the character.
  bool handle(TextBuffer& buffer, const Input& input);
  // Its buttons may change the buffer. The cursor is shown only if the panel `has_keyboard`.
  void draw(TextBuffer& buffer, float width, bool panel_has_keyboard);
  // It is empty unless the bar is open for finding.
  std::vector<TextBuffer::Selection> matches_in(std::string_view text) const;

 private:
  enum Field : std::uint8_t { wanted, replacement, line_number };

  TextSearch search() const { return {fields_[wanted].text(), matches_case_, whole_words_}; }
  bool handle_shortcut(TextBuffer& buffer, const Input& input);
  void enter(TextBuffer& buffer, int modifiers);
  void find_next(TextBuffer& buffer, bool backwards) const;
  void replace_every(TextBuffer& buffer);
  std::optional<int> typed_line() const;

  void draw_field(Field field, float width, std::string_view hint, std::string_view note, bool is_active);
  void draw_find_row(TextBuffer& buffer, float width, bool is_active);
  void draw_replace_row(TextBuffer& buffer, float width, bool is_active);

  Messages& messages_;
  Mode mode_ = Mode::closed;
  std::array<TextBuffer, 3> fields_{TextBuffer(""), TextBuffer(""), TextBuffer("")};
  std::optional<Field> focus_;  // It is empty while the keys go to the file's text.
  bool matches_case_ = false;
  bool whole_words_ = false;
  std::string outcome_;  // What Replace all did, until the next key.
};

}  // namespace myxo
