#include "sim/scene/toml_entries.hpp"

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "sim/scene/toml_reading.hpp"

namespace myxo {
namespace {

// toml++ counts columns in characters, not bytes.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t offset = 0;
  for (std::size_t line = 1; line < position.line; ++line) offset = text.find('\n', offset) + 1;
  for (std::size_t column = 1; column < position.column && offset < text.size(); ++column) {
    ++offset;
    while (offset < text.size() && (text[offset] & 0xC0) == 0x80) ++offset;
  }
  return offset;
}

std::string comments_above(std::string_view text, std::size_t line) {
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string comments;
  for (std::size_t above = line - 1; above-- > 0;) {
    const std::string_view words = trim(lines[above]);
    // The last line of a multi-line string may also begin with #.
    if (!words.empty() && (!words.starts_with('#') || words.ends_with(R"(""")") || words.ends_with("'''")))
      break;
    if (!words.empty()) comments.insert(0, fmt::format("{}\n", words));
  }
  return comments;
}

void read_entries(const toml::table& table, const std::string& name, const SceneText& origin, bool keeps_case,
                  std::vector<TomlEntry>& entries) {
  const std::string_view text = origin.text;
  for (const auto& [key, node] : in_written_order(table)) {
    const std::size_t begin = offset_of(text, node->source().begin);
    const std::size_t end = offset_of(text, node->source().end);
    const std::string_view rest = text.substr(end, text.find('\n', end) - end);
    TomlEntry entry{.table = name,
                    .key = keeps_case && name == "params" ? std::string(key->str()) : lower_case(key->str()),
                    .value = std::string(text.substr(begin, end - begin)),
                    .above = comments_above(text, key->source().begin.line),
                    .beside = std::string(trim(rest).starts_with('#') ? rest : ""),
                    .offset = begin,
                    .text = node->value_exact<std::string>(),
                    .origin = &origin};
    const std::string path = name.empty() ? entry.key : fmt::format("{}.{}", name, entry.key);
    const toml::table* inner = node->as_table();
    if (inner != nullptr || name == "params") {
      // A preset's `reach = 9` under [params] is short for that parameter's `value`.
      entry.table = path;
      entry.key = inner != nullptr ? "" : "value";
    }
    // In [breeds.ant], `breeds` and `ant` share a line. The comments above it go to the later entry.
    if (!entries.empty() && entries.back().key.empty() && entries.back().above == entry.above)
      entries.back().above.clear();
    entries.push_back(std::move(entry));
    if (inner != nullptr) read_entries(*inner, path, origin, keeps_case, entries);
  }
}

std::string heading_of(const std::string& table) {
  std::vector<std::string> keys;
  for (const std::string_view key : split(table, '.')) keys.push_back(toml_key(key));
  return join(keys, ".");
}

}  // namespace

std::vector<TomlEntry> entries_of(const SceneText& source, bool keeps_case) {
  std::vector<TomlEntry> entries;
  read_entries(parse_toml(source), "", source, keeps_case, entries);
  return entries;
}

// An entry keeps the position where it first appeared, because that order numbers the parts of a model.
void merge_entry(std::vector<TomlEntry>& merged, TomlEntry entry, const WorldKind& kind) {
  const auto is_at = [&](std::string_view key) {
    return [&entry, key](const TomlEntry& old) { return old.table == entry.table && old.key == key; };
  };
  if (kind.alternative_key != nullptr) {
    const std::string cancelled = kind.alternative_key(entry.table, entry.key);
    if (!cancelled.empty()) std::erase_if(merged, is_at(cancelled));
  }
  const auto old = std::ranges::find_if(merged, is_at(entry.key));
  if (old == merged.end()) {
    merged.push_back(std::move(entry));
    return;
  }
  // A comment beside a value is about that value, and goes when it changes.
  if (entry.beside.empty() && (entry.key.empty() || entry.value == old->value)) entry.beside = old->beside;
  if (entry.above != old->above) entry.above.insert(0, old->above);
  *old = std::move(entry);
}

std::string text_of_entries(const std::vector<TomlEntry>& merged) {
  std::string text;
  // Tables of one kind, such as the fields, stand together.
  std::vector<std::string> tables{""};
  for (const TomlEntry& entry : merged) {
    if (std::ranges::count(tables, entry.table) > 0) continue;
    const auto sibling = std::ranges::find_if(tables.rbegin(), tables.rend(), [&](const std::string& table) {
      return split(table, '.').front() == split(entry.table, '.').front();
    });
    tables.insert(sibling == tables.rend() ? tables.end() : sibling.base(), entry.table);
  }

  for (const std::string& table : tables) {
    TomlEntry heading;
    std::string body;
    for (const TomlEntry& entry : merged) {
      if (entry.table != table) continue;
      if (entry.key.empty()) {
        heading = entry;
      } else {
        body += fmt::format("{}{} = {}{}\n", entry.above, toml_key(entry.key), entry.value, entry.beside);
      }
    }
    const bool only_holds_tables =
        body.empty() && heading.above.empty() &&
        std::ranges::any_of(tables, [&](const std::string& other) { return other.starts_with(table + "."); });
    if (!table.empty() && !only_holds_tables)
      text += fmt::format("\n{}[{}]{}\n", heading.above, heading_of(table), heading.beside);
    text += body;
  }
  return text;
}

std::string toml_string(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

std::string toml_key(std::string_view key) {
  return std::ranges::all_of(key, is_name_character) ? std::string(key) : toml_string(std::string(key));
}

}  // namespace myxo
