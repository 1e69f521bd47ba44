#include "sim/scene/scene_copy.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo {
namespace {

// How a copy names the files beside it.
struct CopyNames {
  std::string stem;
  bool copies_system = false;
};

bool holds_system(const SceneText& source) {
  return !source.is_rules && extension_of(source.file) == ".pli";
}

// Paths are relative to the file that they are in, which the copy is not.
std::string value_in_copy(const TomlEntry& entry, const std::vector<TomlEntry>& all, const CopyNames& names) {
  if (!entry.text || entry.text->empty()) return entry.value;
  if (entry.table.empty() && entry.key == "rules") return toml_string(names.stem + ".cl");
  const bool is_system = entry.table == "membranes" && entry.key == "file";
  if (is_system && names.copies_system) return toml_string(names.stem + ".pli");
  const bool is_picture = entry.key == "value" && std::ranges::any_of(all, [&](const TomlEntry& other) {
                            return other.table == entry.table && other.key == "type" &&
                                   lower_case(other.text.value_or("")) == "image";
                          });
  if (entry.table != "load" && !is_picture && !is_system) return entry.value;
  const Path path = Path(entry.origin->file).parent_path() / *entry.text;
  return toml_string((entry.origin->built_in ? path : std::filesystem::absolute(path)).lexically_normal());
}

std::string with_paths_replaced(const SceneText& source, const CopyNames& names) {
  std::vector<TomlEntry> entries = entries_of(source);
  std::ranges::sort(entries, std::greater{}, &TomlEntry::offset);
  std::string text = source.text;
  for (const TomlEntry& entry : entries) {
    if (entry.text) text.replace(entry.offset, entry.value.size(), value_in_copy(entry, entries, names));
  }
  return text;
}

// The comments above each `extends` go to `text`.
std::vector<TomlEntry> merged_entries(const std::vector<SceneText>& texts, bool is_of_system,
                                      std::string& text) {
  std::vector<TomlEntry> merged;
  for (const SceneText& source : std::views::reverse(texts)) {
    if (source.is_rules || holds_system(source)) continue;
    for (TomlEntry& entry : entries_of(source, is_of_system)) {
      // The main parameters of one P system are not passed on to a scene that names another.
      if (entry.table == "membranes" && entry.key == "file") {
        std::erase_if(merged, [&](const TomlEntry& old) {
          return old.table.empty() && old.key == "main" && old.origin != &source;
        });
      }
      if (entry.table.empty() && entry.key == "extends") {
        text += entry.above;
      } else {
        merge_entry(merged, std::move(entry));
      }
    }
  }
  return merged;
}

std::string merged_text(const std::vector<SceneText>& texts, const CopyNames& names) {
  std::string text;
  const bool is_of_system =
      names.copies_system || std::ranges::any_of(texts, [](const SceneText& source) {
        return !source.is_rules && std::ranges::count(entries_of(source), "membranes", &TomlEntry::table) > 0;
      });
  std::vector<TomlEntry> merged = merged_entries(texts, is_of_system, text);
  for (TomlEntry& entry : merged) entry.value = value_in_copy(entry, merged, names);
  return text + text_of_entries(merged);
}

}  // namespace

std::string merge_scenes(const std::vector<SceneText>& texts, const std::string& changes,
                         const std::vector<std::string>& left_out, bool is_of_system) {
  std::string comments;
  std::vector<TomlEntry> merged = merged_entries(texts, is_of_system, comments);
  std::erase_if(merged,
                [&](const TomlEntry& entry) { return std::ranges::count(left_out, entry.table) > 0; });
  const SceneText last{.text = changes};
  for (TomlEntry& entry : entries_of(last, is_of_system)) merge_entry(merged, std::move(entry));
  return comments + text_of_entries(merged);
}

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
    if (!is_free(file)) throw Error::input({file}, "already exists", "Choose another name.");
  }
  if (copy.rules) write_file(rules, *copy.rules);
  write_file(toml, copy.toml);
  return copy.rules ? std::optional(rules) : std::nullopt;
}

SceneText scene_for_system(const Path& system) {
  return {.file = Path(system).replace_extension(".toml"),
          .text = fmt::format("[membranes]\nfile = {}\n", toml_string(system.filename()))};
}

Path with_toml_extension(Path name) {
  if (!name.has_filename()) throw Error::input({name}, "a model needs a name", "Try one such as moths.");
  if (extension_of(name) == ".toml" || extension_of(name) == ".cl") name.replace_extension();
  return name += ".toml";
}

}  // namespace myxo
