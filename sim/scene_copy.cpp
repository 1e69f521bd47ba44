// A copy is put together from the pieces of the original text, since a TOML writer would drop the comments,
// sort the keys and respell the values.

#include "sim/scene_copy.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace myxo {
namespace {

// A table's heading or a `key = value`, as it is written.
struct Entry {
  std::string table;
  std::string key;  // Empty for a heading.
  std::string value;
  std::string above;                // Whole lines of comment.
  std::string beside;               // The comment at the end of its line.
  std::size_t offset = 0;           // Of the value in its file.
  std::optional<std::string> text;  // What the value says, if it is in quotes.
  const SceneText* origin = nullptr;
};

// How a copy names the files beside it.
struct CopyNames {
  std::string stem;
  bool copies_system = false;
};

bool holds_system(const SceneText& source) {
  return !source.is_rules && extension_of(source.file) == ".pli";
}

// The library counts columns in characters.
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
    // The last line of a long text may begin with # too.
    if (!words.empty() && (!words.starts_with('#') || words.ends_with(R"(""")") || words.ends_with("'''")))
      break;
    if (!words.empty()) comments.insert(0, fmt::format("{}\n", words));
  }
  return comments;
}

void read_entries(const toml::table& table, const std::string& name, const SceneText& origin,
                  std::vector<Entry>& entries) {
  std::vector<std::pair<const toml::key*, const toml::node*>> items;
  for (const auto& [key, node] : table) items.emplace_back(&key, &node);
  std::ranges::sort(items, [](auto a, auto b) { return a.first->source().begin < b.first->source().begin; });

  const std::string_view text = origin.text;
  for (const auto& [key, node] : items) {
    const std::size_t begin = offset_of(text, node->source().begin);
    const std::size_t end = offset_of(text, node->source().end);
    const std::string_view rest = text.substr(end, text.find('\n', end) - end);
    Entry entry{.table = name,
                .key = lower_case(key->str()),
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
    // What shares a line with the entry before it, as `ant` does in [breeds.ant], takes the line's comments.
    if (!entries.empty() && entries.back().key.empty() && entries.back().above == entry.above)
      entries.back().above.clear();
    entries.push_back(std::move(entry));
    if (inner != nullptr) read_entries(*inner, path, origin, entries);
  }
}

std::vector<Entry> entries_of(const SceneText& source) {
  std::vector<Entry> entries;
  try {
    read_entries(toml::parse(source.text), "", source, entries);
  } catch (const toml::parse_error& error) {
    throw Error::input({source.file, static_cast<int>(error.source().begin.line)},
                       std::string(error.description()));
  }
  return entries;
}

std::string in_quotes(const std::string& text) {
  return fmt::format("\"{}\"", replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""));
}

// Paths are relative to the file that they are in, which the copy is not.
std::string value_in_copy(const Entry& entry, const std::vector<Entry>& all, const CopyNames& names) {
  if (!entry.text || entry.text->empty()) return entry.value;
  if (entry.table.empty() && entry.key == "rules") return in_quotes(names.stem + ".cl");
  const bool is_system = entry.table == "membranes" && entry.key == "file";
  if (is_system && names.copies_system) return in_quotes(names.stem + ".pli");
  const bool is_picture = entry.key == "value" && std::ranges::any_of(all, [&](const Entry& other) {
                            return other.table == entry.table && other.key == "type" &&
                                   lower_case(other.text.value_or("")) == "image";
                          });
  if (entry.table != "load" && !is_picture && !is_system) return entry.value;
  const Path path = Path(entry.origin->file).parent_path() / *entry.text;
  return in_quotes((entry.origin->built_in ? path : std::filesystem::absolute(path)).lexically_normal());
}

std::string with_paths_replaced(const SceneText& source, const CopyNames& names) {
  std::vector<Entry> entries = entries_of(source);
  std::ranges::sort(entries, std::greater{}, &Entry::offset);
  std::string text = source.text;
  for (const Entry& entry : entries) {
    if (entry.text) text.replace(entry.offset, entry.value.size(), value_in_copy(entry, entries, names));
  }
  return text;
}

// An entry stays where it first appeared, since that order numbers the fields, breeds and variables.
void merge(std::vector<Entry>& merged, Entry entry) {
  const auto is_at = [&](std::string_view key) {
    return [&entry, key](const Entry& old) { return old.table == entry.table && old.key == key; };
  };
  // Of a breed's count and density, only the one set last is in force.
  if (entry.table.starts_with("breeds.") && std::ranges::count(entry.table, '.') == 1) {
    if (entry.key == "count") std::erase_if(merged, is_at("density"));
    if (entry.key == "density") std::erase_if(merged, is_at("count"));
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

std::string merged_text(const std::vector<SceneText>& texts, const CopyNames& names) {
  std::vector<Entry> merged;
  std::string text;
  for (const SceneText& source : std::views::reverse(texts)) {
    if (source.is_rules || holds_system(source)) continue;
    for (Entry& entry : entries_of(source)) {
      if (entry.table.empty() && entry.key == "extends") {
        text += entry.above;
      } else {
        merge(merged, std::move(entry));
      }
    }
  }
  // Tables of one kind, such as the fields, stand together.
  std::vector<std::string> tables{""};
  for (const Entry& entry : merged) {
    if (std::ranges::count(tables, entry.table) > 0) continue;
    const auto kin = std::ranges::find_if(tables.rbegin(), tables.rend(), [&](const std::string& table) {
      return split(table, '.').front() == split(entry.table, '.').front();
    });
    tables.insert(kin == tables.rend() ? tables.end() : kin.base(), entry.table);
  }

  for (const std::string& table : tables) {
    Entry heading;
    std::string body;
    for (const Entry& entry : merged) {
      if (entry.table != table) continue;
      if (entry.key.empty()) {
        heading = entry;
      } else {
        body += fmt::format("{}{} = {}{}\n", entry.above, entry.key, value_in_copy(entry, merged, names),
                            entry.beside);
      }
    }
    const bool only_holds_tables =
        body.empty() && heading.above.empty() &&
        std::ranges::any_of(tables, [&](const std::string& other) { return other.starts_with(table + "."); });
    if (!table.empty() && !only_holds_tables)
      text += fmt::format("\n{}[{}]{}\n", heading.above, table, heading.beside);
    text += body;
  }
  return text;
}

}  // namespace

SceneCopy copy_scene(const std::vector<SceneText>& texts, const std::string& name) {
  const SceneText& last = texts.back();
  const CopyNames names{name, holds_system(last)};
  const bool extends = texts.size() > (last.is_rules || names.copies_system ? 2 : 1);
  return {extends ? merged_text(texts, names) : with_paths_replaced(texts.front(), names),
          last.is_rules || names.copies_system ? std::optional(last.text) : std::nullopt};
}

std::optional<Path> write_copy(const std::vector<SceneText>& texts, const Path& toml) {
  const SceneCopy copy = copy_scene(texts, toml.stem());
  const Path rules = Path(toml).replace_extension(holds_system(texts.back()) ? ".pli" : ".cl");
  for (const Path& file : copy.rules ? std::vector{toml, rules} : std::vector{toml}) {
    check_output(file, true);
    std::error_code ignored;
    if (std::filesystem::exists(std::filesystem::symlink_status(file, ignored)))
      throw Error::input({file}, "already exists", "Choose another name.");
  }
  if (copy.rules) write_file(rules, *copy.rules);
  write_file(toml, copy.toml);
  return copy.rules ? std::optional(rules) : std::nullopt;
}

SceneText scene_for_system(const Path& system) {
  return {.file = Path(system).replace_extension(".toml"),
          .text = fmt::format("[membranes]\nfile = {}\n", in_quotes(system.filename()))};
}

Path with_toml_extension(Path name) {
  if (!name.has_filename()) throw Error::input({name}, "a model needs a name", "Try one such as moths.");
  if (extension_of(name) == ".toml" || extension_of(name) == ".cl") name.replace_extension();
  return name += ".toml";
}

}  // namespace myxo
