#include "app/window/editor/completion.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace myxo {

Completion complete(std::string_view text, std::size_t cursor, const ModelFormat& format) {
  Completion found;
  std::set<std::string> known;
  for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with('"')) {
      end = std::min(text.find(rest.starts_with('"') ? '"' : '\n', at + 1), text.size()) + 1;
      continue;
    }
    end = at + (std::ranges::find_if_not(rest, is_name_character) - rest.begin());
    const std::string name = lower_case(text.substr(at, end - at));
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0) continue;
    if (end == cursor) {
      found.typed = name;
    } else {
      known.insert(name);
    }
  }
  if (found.typed.empty()) return found;
  const std::span<const WordHelp> words = format.words();
  for (const WordHelp& word : words) known.insert(word.name);
  std::ranges::copy_if(known, std::back_inserter(found.names), [&](const std::string& name) {
    return name != found.typed && name.starts_with(found.typed);
  });
  std::ranges::stable_sort(found.names, {}, &std::string::size);
  const auto word = std::ranges::find(
      words, known.contains(found.typed) ? found.typed : found.typed + found.ending(), &WordHelp::name);
  if (word != words.end() && !word->usage.empty()) found.word = &*word;
  return found;
}

}  // namespace myxo
