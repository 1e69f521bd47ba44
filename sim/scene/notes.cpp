#include "sim/scene/notes.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo {
namespace {

// Where the text of a note begins and ends in its file.
using NoteSpan = std::pair<std::size_t, std::size_t>;

bool is_note_key(std::string_view key) {
  return std::ranges::count(note_keys, key) > 0;
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return text.rfind('\n', offset) + 1;
}

std::vector<NoteSpan> notes_in_toml(const SceneText& file) {
  std::vector<NoteSpan> spans;
  for (const TomlEntry& entry : entries_of(file)) {
    if (is_note_key(entry.dotted_key())) spans.emplace_back(entry.offset, entry.offset + entry.value.size());
  }
  return spans;
}

// A model's text has no escapes, so it ends at the next quotation mark.
std::vector<NoteSpan> notes_in_model(std::string_view text) {
  std::vector<NoteSpan> spans;
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t quote = line.find('"');
    if (quote == std::string_view::npos ||
        !is_note_key(lower_case(trim(line.substr(0, std::min(quote, line.find('=')))))))
      continue;
    const std::size_t begin = (line.data() - text.data()) + quote;
    if (const std::size_t end = text.find('"', begin + 1); end != std::string_view::npos)
      spans.emplace_back(begin, end + 1);
  }
  return spans;
}

}  // namespace

std::string without_notes(const SceneText& file) {
  std::string text = file.text;
  const std::vector<NoteSpan> spans = is_model_file(file.file)             ? notes_in_model(file.text)
                                      : extension_of(file.file) == ".toml" ? notes_in_toml(file)
                                                                           : std::vector<NoteSpan>();
  for (const auto& [begin, end] : std::views::reverse(spans)) {
    const std::size_t first = start_of_line(text, begin);
    // Whatever follows on the last line stays, since a model may go on there after a semicolon.
    const std::size_t line_end = std::min(text.find('\n', end), text.size());
    const bool ends_line = trim(std::string_view(text).substr(end, line_end - end)).empty();
    text.erase(first, (ends_line ? line_end + 1 : end) - first);
  }
  return text;
}

}  // namespace myxo
