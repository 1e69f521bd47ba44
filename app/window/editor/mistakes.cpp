#include "app/window/editor/mistakes.hpp"

#include "base/text.hpp"

namespace myxo {

TextBuffer::Selection range_of_mistake(const TextBuffer& buffer, const ScannedCode& code,
                                       const Place& place) {
  constexpr auto forward = TextBuffer::Direction::forward;
  std::size_t begin = buffer.start_of_line(place.line - 1);
  const std::size_t end = buffer.position_after(begin, TextBuffer::Unit::line, forward);
  if (place.column == 0) return {std::min(buffer.text().find_first_not_of(" \t", begin), end), end};
  for (int column = 1; column < place.column && begin < end; ++column)
    begin = buffer.position_after(begin, TextBuffer::Unit::character, forward);
  const CodeToken* token = code.token_at(begin);
  const std::size_t token_end = token != nullptr ? std::min(token->end, end) : end;
  // A place within a longer token, such as a comment, is about the name there.
  std::size_t name_end = begin;
  while (name_end < token_end && is_name_character(buffer.text()[name_end])) ++name_end;
  return {begin, name_end > begin && token->begin < begin ? name_end : token_end};
}

std::string cause_of_mistake(const Error& mistake) {
  constexpr std::size_t longest = 500;
  const std::string_view whole = mistake.without_place();
  return std::string(
      first_bytes(mistake.place().column > 0 ? whole.substr(0, whole.find('\n')) : whole, longest));
}

}  // namespace myxo
