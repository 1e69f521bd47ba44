#pragma once

#include "app/window/editor/text_buffer.hpp"

namespace myxo {

// What to find. The text is taken as it is, and never as a pattern.
struct TextSearch {
  std::string text;
  bool matches_case = false;
  bool whole_words = false;

  // The matches do not overlap, and are in order.
  std::vector<TextBuffer::Selection> matches_in(std::string_view searched) const;
  // Selects the nearest match that begins at `from` or after it, or else before it, and goes round the end.
  void select_match(TextBuffer& buffer, std::size_t from, TextBuffer::Direction direction) const;
  // Replaces the selection if it is a match, and selects the next match.
  void replace_one(TextBuffer& buffer, std::string_view replacement) const;
  // Returns how many it replaced, in one undo step. It throws an Error, and changes nothing, if that would
  // add more text than a paste may.
  std::size_t replace_every(TextBuffer& buffer, std::string_view replacement) const;
};

}  // namespace myxo
