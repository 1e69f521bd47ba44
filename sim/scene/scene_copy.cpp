#include "sim/scene/scene_copy.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo {
namespace {

// The file names of the rules or the program that are written beside a copy.
struct CopyNames {
  std::string rules;
  std::string program;  // Empty if the program stays where it is.
};

bool is_editable_program(const SceneText& source) {
  const std::optional<ProgramFormat>& format = kind_of_file(source.file).program;
  return !source.is_rules && format && extension_of(source.file) == format->editable_extension;
}

const WorldKind& kind_of_texts(const std::vector<SceneText>& texts) {
  if (is_editable_program(texts.back())) return kind_of_file(texts.back().file);
  std::vector<std::string> tables;
  for (const SceneText& source : texts) {
    if (source.is_rules) continue;
    for (const TomlEntry& entry : entries_of(source)) tables.push_back(entry.table);
  }
  return kind_of_scene([&](const std::string& table) { return std::ranges::count(tables, table) > 0; });
}

// A path is relative to the file that holds it, so it must be rewritten for a copy in another folder.
std::string value_in_copy(const TomlEntry& entry, const std::vector<TomlEntry>& all, const CopyNames& names,
                          const WorldKind& kind) {
  if (!entry.text || entry.text->empty()) return entry.value;
  if (entry.table.empty() && entry.key == "rules") return toml_string(names.rules);
  const bool is_program = kind.is_program_key(entry.dotted_key());
  if (is_program && !names.program.empty()) return toml_string(names.program);
  const bool is_picture = entry.key == "value" && std::ranges::any_of(all, [&](const TomlEntry& other) {
                            return other.table == entry.table && other.key == "type" &&
                                   lower_case(other.text.value_or("")) == "image";
                          });
  if (entry.table != "load" && !is_picture && !is_program) return entry.value;
  const Path path = Path(entry.origin->file).parent_path() / *entry.text;
  return toml_string((entry.origin->built_in ? path : std::filesystem::absolute(path)).lexically_normal());
}

std::string with_paths_replaced(const SceneText& source, const CopyNames& names, const WorldKind& kind) {
  std::vector<TomlEntry> entries = entries_of(source);
  std::ranges::sort(entries, std::greater{}, &TomlEntry::offset);
  std::string text = source.text;
  for (const TomlEntry& entry : entries) {
    if (entry.text)
      text.replace(entry.offset, entry.value.size(), value_in_copy(entry, entries, names, kind));
  }
  return text;
}

// The `extends` entries are dropped, and the comments above them are appended to `comments`.
std::vector<TomlEntry> merged_entries(const std::vector<SceneText>& texts, const WorldKind& kind,
                                      std::string& comments) {
  std::vector<TomlEntry> merged;
  for (const SceneText& source : std::views::reverse(texts)) {
    if (source.is_rules || is_editable_program(source)) continue;
    for (TomlEntry& entry : entries_of(source, kind.program.has_value())) {
      if (kind.cancels_inherited_main(entry.dotted_key())) {
        std::erase_if(merged, [&](const TomlEntry& old) {
          return old.table.empty() && old.key == "main" && old.origin != &source;
        });
      }
      if (entry.table.empty() && entry.key == "extends") {
        comments += entry.above;
      } else {
        merge_entry(merged, std::move(entry), kind);
      }
    }
  }
  return merged;
}

std::string merged_text(const std::vector<SceneText>& texts, const CopyNames& names, const WorldKind& kind) {
  std::string comments;
  std::vector<TomlEntry> merged = merged_entries(texts, kind, comments);
  for (TomlEntry& entry : merged) entry.value = value_in_copy(entry, merged, names, kind);
  return comments + text_of_entries(merged);
}

}  // namespace

std::string merge_scenes(const std::vector<SceneText>& texts, const std::string& changes,
                         const std::vector<std::string>& left_out, const WorldKind& kind) {
  std::string comments;
  std::vector<TomlEntry> merged = merged_entries(texts, kind, comments);
  std::erase_if(merged,
                [&](const TomlEntry& entry) { return std::ranges::count(left_out, entry.table) > 0; });
  const SceneText last{.text = changes};
  for (TomlEntry& entry : entries_of(last, kind.program.has_value()))
    merge_entry(merged, std::move(entry), kind);
  return comments + text_of_entries(merged);
}

SceneCopy copy_scene(const std::vector<SceneText>& texts, const std::string& name) {
  const SceneText& last = texts.back();
  const WorldKind& kind = kind_of_texts(texts);
  const CopyNames names{name + ".cl", is_editable_program(last) ? name + extension_of(last.file) : ""};
  const bool copies_last = last.is_rules || !names.program.empty();
  const bool extends = texts.size() > (copies_last ? 2 : 1);
  return {extends ? merged_text(texts, names, kind) : with_paths_replaced(texts.front(), names, kind),
          copies_last ? std::optional(last.text) : std::nullopt};
}

std::optional<Path> write_copy(const std::vector<SceneText>& texts, const Path& toml) {
  const SceneCopy copy = copy_scene(texts, toml.stem());
  const SceneText& last = texts.back();
  const Path rules =
      Path(toml).replace_extension(is_editable_program(last) ? extension_of(last.file) : ".cl");
  for (const Path& file : copy.rules ? std::vector{toml, rules} : std::vector{toml}) {
    check_output(file, true);
    if (!is_free(file)) throw Error::input({file}, "already exists", "Choose another name.");
  }
  if (copy.rules) write_file(rules, *copy.rules);
  write_file(toml, copy.toml);
  return copy.rules ? std::optional(rules) : std::nullopt;
}

SceneText scene_for_program(const Path& program) {
  return {
      .file = Path(program).replace_extension(".toml"),
      .text = fmt::format("[{}]\nfile = {}\n", kind_of_file(program).table, toml_string(program.filename()))};
}

Path with_toml_extension(Path name) {
  if (!name.has_filename()) throw Error::input({name}, "a model needs a name", "Try one such as moths.");
  if (extension_of(name) == ".toml" || extension_of(name) == ".cl") name.replace_extension();
  return name += ".toml";
}

}  // namespace myxo
