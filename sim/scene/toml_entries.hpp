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
  std::string above;                // Whole lines of comment.
  std::string beside;               // The comment at the end of its line.
  std::size_t offset = 0;           // Of the value in its file.
  std::optional<std::string> text;  // What the value says, if it is in quotes.
  const SceneText* origin = nullptr;
};

// Keys are put in lower case, but for the variables of a P system.
std::vector<TomlEntry> entries_of(const SceneText& source, bool is_of_system = false);
// It takes the place of any with its key.
void merge_entry(std::vector<TomlEntry>& merged, TomlEntry entry);
std::string text_of_entries(const std::vector<TomlEntry>& merged);

std::string toml_string(const std::string& text);
// In quotes only if it has to be.
std::string toml_key(std::string_view key);

}  // namespace myxo
