#include "sim/scene/scene_copy.hpp"

#include <algorithm>
#include <ranges>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/files/words.hpp"
#include "sim/parameters/picture_parameters.hpp"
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
  if (!entry.text || entry.text->empty() || names_words(*entry.text)) return entry.value;
  if (entry.table.empty() && entry.key == "rules") return toml_string(names.rules);
  const bool is_program = kind.is_program_key(entry.dotted_key());
  if (is_program && !names.program.empty()) return toml_string(names.program);
  const bool is_picture = entry.key == "value" && std::ranges::any_of(all, [&](const TomlEntry& other) {
                            return other.table == entry.table && other.key == "type" &&
                                   lower_case(other.text.value_or("")) == "image";
                          });
  const bool is_source = is_picture_parameter(entry.dotted_key()) && entry.key == "source";
  const bool is_catalogue =
      kind.catalogue &&
      (entry.dotted_key() == kind.catalogue->key ||
       (entry.dotted_key() == kind.catalogue->entry_key && catalogue_format_of(*entry.text) != nullptr));
  if (entry.table != "load" && !is_picture && !is_source && !is_program && !is_catalogue) return entry.value;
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

// A built-in model that another uses need not be copied, unless it has been edited.
std::vector<CopiedFile> copy_models(const std::vector<SceneText>& models, const Path& name) {
  std::map<std::string, std::string> names;
  for (const SceneText& model : models) {
    if (!names.empty() && model.built_in && find_embedded(model.file) == model.text) continue;
    const std::string number =
        names.empty() ? "" : fmt::format("-{}-{}", names.size(), Path(model.file).stem().string());
    names[model.file] = name.filename().string() + number + extension_of(model.file);
  }
  std::vector<CopiedFile> files;
  for (const SceneText& model : models) {
    if (names.contains(model.file))
      files.push_back({{name.parent_path() / names.at(model.file), false, true,
                        relocated_model(model, names, DataPaths::make_absolute)},
                       model.file});
  }
  return files;
}

}  // namespace

std::string relocated_model(const SceneText& model, const std::map<std::string, std::string>& names,
                            DataPaths data) {
  return model_format_of(model.file)->rename_files(model.text, [&](const std::string& name) {
    const Path path = (Path(model.file).parent_path() / name).lexically_normal();
    for (const auto& [file, renamed] : names) {
      const bool is_built_in_one =
          find_embedded(file) && Path(file).stem() == Path(lower_case(name)).filename();
      if (is_built_in_one ||
          std::filesystem::weakly_canonical(file) == std::filesystem::weakly_canonical(path))
        return renamed;
    }
    std::error_code ignored;
    const bool is_data = data == DataPaths::make_absolute && !model.built_in && Path(name).has_extension() &&
                         std::filesystem::is_regular_file(path, ignored);
    return is_data ? std::filesystem::absolute(path).lexically_normal().string() : name;
  });
}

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

std::vector<CopiedFile> copy_scene(const std::vector<SceneText>& texts, const Path& name) {
  const auto is_model = [](const SceneText& text) { return is_model_file(text.file); };
  std::vector<SceneText> models;
  std::ranges::copy_if(texts, std::back_inserter(models), is_model);
  const SceneText& last = texts.back();
  const bool copies_last = is_editable_program(last) || (last.is_rules && !is_model(last));
  // Under .cl rules, a built-in model only declares things, and goes on being extended.
  const bool keeps_model = copies_last && !models.empty() && models.front().built_in;
  std::vector<CopiedFile> files = keeps_model ? std::vector<CopiedFile>() : copy_models(models, name);
  if (is_model(texts.front())) return files;

  const std::string stem = name.filename();
  const CopyNames names{stem + ".cl", is_editable_program(last) ? stem + extension_of(last.file) : ""};
  const WorldKind& kind = kind_of_texts(texts);
  std::string toml = texts.size() > (copies_last ? 2 : 1) ? merged_text(texts, names, kind)
                                                          : with_paths_replaced(texts.front(), names, kind);
  if (!models.empty()) {
    const std::string base =
        keeps_model ? built_in_name(models.front().file) : Path(files.front().copy.file).filename().string();
    toml.insert(0, fmt::format("extends = {}\n", toml_string(base)));
  }
  files.insert(files.begin(), {{name.string() + ".toml", false, false, toml}, texts.front().file});
  if (copies_last)
    files.push_back({{name.parent_path() / (last.is_rules ? names.rules : names.program), false,
                      last.is_rules, last.text},
                     last.file});
  return files;
}

void write_copy(const std::vector<CopiedFile>& files) {
  for (const CopiedFile& file : files) {
    check_output(file.copy.file, true);
    if (!is_free(file.copy.file))
      throw Error::input({file.copy.file}, "already exists", "Choose another name.");
  }
  for (const CopiedFile& file : std::views::reverse(files)) write_file(file.copy.file, file.copy.text);
}

SceneText scene_for_program(const Path& program) {
  return {
      .file = Path(program).replace_extension(".toml"),
      .text = fmt::format("[{}]\nfile = {}\n", kind_of_file(program).table, toml_string(program.filename()))};
}

Path name_for_copy(Path name) {
  if (!name.has_filename()) throw Error::input({name}, "a model needs a name", "Try one such as moths.");
  if (extension_of(name) == ".toml" || extension_of(name) == ".cl" || is_model_file(name))
    name.replace_extension();
  return name;
}

}  // namespace myxo
