#pragma once

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// One `key = value` of a scene file.
struct Setting {
  std::string key;            // Dotted, and in lower case but for a P system's variable: "fields.trail.drop".
  std::vector<Value> values;  // One, unless it is a list. A table's heading has none.
  bool is_list = false;
  Place place;
  bool built_in = false;

  // These throw an Error at `place` if the setting holds something else.
  const Value& value() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;

  bool is_heading() const { return values.empty() && !is_list; }
  // The file that the setting names, which is relative to the file that the setting is in.
  Path path() const;
  std::string read_named_file() const;
};

// One of the files that a scene is made of.
struct SceneText {
  std::string file;  // As errors name it.
  bool built_in = false;
  bool is_rules = false;
  std::string text;

  bool operator==(const SceneText&) const = default;
};

// A scene's TOML, after that of the scenes it extends. The last setting of a key is the one that counts.
class SceneFile {
 public:
  // `name` is a built-in scene or a path.
  explicit SceneFile(const std::string& name);

  const Place& place() const { return place_; }
  // Its own TOML, then that of each scene that it extends, then its rules if it has any.
  std::vector<SceneText> texts() const;
  // Whether `place` is in a file that extends another.
  bool is_extension(const Place& place) const { return place.file != settings_.front().place.file; }

  // Null if absent. What is taken no longer counts as left over.
  const Setting* take(const std::string& key);
  std::string take_text(const std::string& key, const std::string& otherwise = {});
  const Setting* first(std::string_view key) const;

  // The names directly under `table`, in the order they first appear, each with that place.
  std::vector<std::pair<std::string, Place>> names_in(const std::string& table) const;

  // Gives the parameters the settings that are left over, and refuses any that is no parameter's. It also
  // marks the main ones.
  void apply_to(Parameters& parameters, const std::function<std::string(const std::string&)>& key_of) const;

 private:
  void read(const std::string& name, const Setting* named_by, std::vector<std::string>& chain);
  const Setting* last(std::string_view key) const;
  const Setting* main_marks() const;
  std::vector<const Setting*> left_over() const;

  Place place_;
  std::vector<SceneText> chain_;
  std::vector<Setting> settings_;
  std::vector<std::string> asked_for_;
};

std::vector<std::string> built_in_scene_names();
bool is_built_in(const std::string& name);

}  // namespace myxo
