#include "app/window/editor/text_search.hpp"

#include "app/window/editor/code_keys.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {

std::vector<TextBuffer::Selection> TextSearch::matches_in(std::string_view searched) const {
  std::vector<TextBuffer::Selection> matches;
  if (text.empty()) return matches;
  const std::string all = matches_case ? std::string(searched) : lower_case(searched);
  const std::string wanted = matches_case ? text : lower_case(text);
  const auto cuts_word = [&](std::size_t at) {
    return at > 0 && at < all.size() && is_name_character(all[at - 1]) && is_name_character(all[at]);
  };
  for (std::size_t at = all.find(wanted); at != std::string::npos;) {
    const std::size_t end = at + wanted.size();
    const bool counts = !whole_words || (!cuts_word(at) && !cuts_word(end));
    if (counts) matches.push_back({at, end});
    at = all.find(wanted, counts ? end : at + 1);
  }
  return matches;
}

void TextSearch::select_match(TextBuffer& buffer, std::size_t from, TextBuffer::Direction direction) const {
  const std::vector<TextBuffer::Selection> matches = matches_in(buffer.text());
  if (matches.empty()) return;
  const auto next = static_cast<std::size_t>(
      std::ranges::lower_bound(matches, from, {}, &TextBuffer::Selection::anchor) - matches.begin());
  const bool forward = direction == TextBuffer::Direction::forward;
  buffer.select(matches[(forward ? next : next + matches.size() - 1) % matches.size()]);
}

void TextSearch::replace_one(TextBuffer& buffer, std::string_view replacement) const {
  const TextBuffer::Selection selected{buffer.selection().begin(), buffer.selection().end()};
  if (std::ranges::count(matches_in(buffer.text()), selected) > 0) buffer.insert(replacement);
  select_match(buffer, buffer.selection().end(), TextBuffer::Direction::forward);
}

std::size_t TextSearch::replace_every(TextBuffer& buffer, std::string_view replacement) const {
  const std::vector<TextBuffer::Selection> matches = matches_in(buffer.text());
  if (matches.empty()) return 0;
  if (const std::size_t added =
          matches.size() * (replacement.size() - std::min(replacement.size(), text.size()));
      added > longest_paste) {
    throw Error::failure(
        fmt::format("replacing them all would add {}, and the editor adds at most {} at once",
                    format_bytes(added), format_bytes(longest_paste)));
  }
  std::string replaced;
  std::size_t done = matches.front().begin();
  for (const TextBuffer::Selection& match : matches) {
    replaced.append(buffer.text(), done, match.begin() - done).append(replacement);
    done = match.end();
  }
  buffer.replace_range({matches.front().begin(), done}, replaced);
  return matches.size();
}

}  // namespace myxo
