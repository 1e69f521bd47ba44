#pragma once

#include "sim/scene/scene_file.hpp"

// A scene's text as pieces that can be put together again, since a TOML writer would drop the comments, sort
// the keys and respell the values.
namespace myxo {

// A table's heading or a `key = value`, as it is written.
struct TomlEntry {
  std::string table;
  std::string key;  // Empty for a heading.
  std::string value;
  std::string above;                // The lines of comment above it.
  std::string beside;               // The comment at the end of its line.
  std::size_t offset = 0;           // Where the value begins in its file.
  std::optional<std::string> text;  // The value without its quotes, if it is a string.
  const SceneText* origin = nullptr;

  std::string dotted_key() const { return table.empty() ? key : table + "." + key; }
};

// Keys are put in lower case. With `keeps_case`, the names under [params] are left as they are.
std::vector<TomlEntry> entries_of(const SceneText& source, bool keeps_case = false);
// Adds `entry`, replacing any earlier entry with the same key.
void merge_entry(std::vector<TomlEntry>& merged, TomlEntry entry, const WorldKind& kind);
std::string text_of_entries(const std::vector<TomlEntry>& merged);

std::string toml_string(const std::string& text);
// Puts the key in quotes only if TOML requires them.
std::string toml_key(std::string_view key);

}  // namespace myxo
