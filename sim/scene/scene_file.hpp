#pragma once

#include <array>

#include "base/files.hpp"
#include "sim/kinds.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// The keys of a scene's take and timeline, which studio/script reads.
inline constexpr std::array script_keys{"take.first_step",      "take.last_step",     "take.patterns",
                                        "take.events",          "timeline.length",    "timeline.keys",
                                        "timeline.titles",      "timeline.followers", "timeline.music",
                                        "timeline.music_start", "timeline.curves"};
// The keys of the texts that explain a scene, after its `about`.
inline constexpr std::array note_keys{"how_it_works", "things_to_try"};
// A take may add up to this many bytes to the size limit of a scene file.
inline constexpr std::uint64_t largest_take = 32'000'000;

// One `key = value` of a scene file.
struct Setting {
  // Dotted, as in "fields.trail.drop". It is in lower case, unless it names a program's variable.
  std::string key;
  std::vector<Value> values;  // One value, or the items of a list. A table's heading has none.
  bool is_list = false;
  Place place;
  bool built_in = false;

  // These throw an Error at `place` if the setting holds something else.
  const Value& value() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  // Turns a list of two or three sides into a text such as "64x32".
  Value size() const;

  bool is_heading() const { return values.empty() && !is_list; }
  // The file that the setting names, which is relative to the file that the setting is in.
  Path path() const;
  std::string read_named_file() const;
};

// One of the files that a scene is made of.
struct SceneText {
  std::string file;  // The path, as error messages give it.
  bool built_in = false;
  bool is_rules = false;
  std::string text;

  bool operator==(const SceneText&) const = default;
};

// What a model file comes to. See ModelFormat.
struct ModelContents {
  std::vector<Setting> settings;
  std::vector<SceneText> texts;  // The file itself, and then all that it uses.
};

struct SceneReading {
  // The built-in models of 1.0.0 are also kept as it had them, in TOML with .cl rules. This reads them in
  // that form.
  bool prefers_cl = false;
  // These stand in for the files of the same names.
  std::vector<SceneText> unsaved;
};

// The settings of a scene file, preceded by those of the scenes that it extends. If a key is set more than
// once, the last setting counts.
class SceneFile {
 public:
  // `name` is a built-in scene or a path.
  explicit SceneFile(const std::string& name, SceneReading reading = {});

  const Place& place() const { return place_; }
  const WorldKind& kind() const { return *kind_; }
  // Returns the scene's own TOML, then that of each scene that it extends. The last of those may be a model
  // file, which is followed by those that it uses. Then comes the file that `rules` names, if there is one.
  std::vector<SceneText> texts() const;
  // Whether `rules` names a file. Its rules replace those of any model file.
  bool has_own_rules() const { return last("rules") != nullptr; }
  // Returns the files of the rules that run: that one, or else the model files.
  std::vector<SceneText> take_rules();
  // Whether `place` is in a file that extends another.
  bool is_extension(const Place& place) const {
    return place.file != chain_.back().file && !is_model_file(place.file);
  }

  // Returns the key's last setting, or null. A key that has been taken is skipped by `apply_to`.
  const Setting* take(const std::string& key);
  std::string take_text(const std::string& key, const std::string& otherwise = {});
  const Setting* first(std::string_view key) const;
  // Whether the key is set in the same file as `setting`, or in one that extends that file.
  bool is_set_since(std::string_view key, const Setting& setting) const;
  // The text of one of `note_keys`, with an empty line between paragraphs. It is empty if there is none.
  std::string note(std::string_view key) const;

  // The names directly under `table`, in the order they first appear, each with that place.
  std::vector<std::pair<std::string, Place>> names_in(const std::string& table) const;

  // Applies every setting that has not been taken to its parameter, and refuses a setting that matches none.
  // It also marks the main parameters. `key_of` gives the key in the file for a parameter's name.
  void apply_to(Parameters& parameters, const std::function<std::string(const std::string&)>& key_of) const;

 private:
  void read(const std::string& name, const Setting* named_by, std::vector<std::string>& chain);
  SceneText find_text(const std::string& name, const Setting* named_by) const;
  SceneText used_model(const std::string& name, const SceneText& named_in, const Place& place) const;
  const SceneText* unsaved(const Path& file) const;
  const Setting* last(std::string_view key) const;
  const Setting* main_marks() const;
  std::vector<const Setting*> left_over() const;

  SceneReading reading_;
  Place place_;
  const WorldKind* kind_ = nullptr;
  std::vector<SceneText> chain_;
  std::vector<Setting> settings_;
  std::vector<std::string> asked_for_;
};

// Of a scene's texts, the one that has its rules: a .cl file, or else the first model file. It may be null.
const SceneText* main_rules(const std::vector<SceneText>& texts);

std::vector<std::string> built_in_scene_names();
bool is_built_in(const std::string& name);
// The name by which a scene extends this built-in file, such as "ants" or "models/physarum".
std::string built_in_name(const Path& file);

}  // namespace myxo
