#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/files.hpp"

// The kinds of world, as data. General code asks a WorldKind, and never tests which kind it holds.
// To add a kind, describe it in sim/KIND/kind.cpp and list it in kinds.cpp.
namespace myxo {

class Device;
class Simulation;
struct Language;
struct ModelContents;
struct SceneSource;
struct SceneText;
enum class Engine : std::uint8_t;

// For a kind whose worlds are defined by program files in formats of its own, such as P systems. A program
// opens by itself, or a scene names it as `file` in the kind's table. Its variables become parameters, and
// their names are case-sensitive.
struct ProgramFormat {
  bool (*recognises)(const Path& file) = nullptr;
  std::string extensions;  // All of them, as an error message lists them.
  std::string editable_extension;
  std::string binary_extension;
  std::string stem;  // The name, without an extension, that a saved copy of the program gets.
  std::uint64_t largest_file = 0;
};

// For the kind that opens pasted text, and any file that no other kind recognises, as a pattern.
struct PatternFormat {
  std::string load_name;    // The key under [load] that names a pattern.
  std::string plain_scene;  // The built-in scene to copy, for a user who wants a scene around a pattern.
};

// For a kind that has a language in which one file is both a scene and its rules. Such a file opens by
// itself, and a TOML scene can extend it.
struct ModelFormat {
  std::string extension;
  // Finds another such file that one names at `place`.
  using Loader =
      std::function<SceneText(const std::string& name, const SceneText& named_in, const Place& place)>;
  // Turns the file's declarations into the settings that a TOML scene would have for them.
  ModelContents (*read)(const SceneText& file, const Loader& load) = nullptr;
  // Passes each name of a file in the text through `rename`, for a copy in another place.
  using Renamer = std::function<std::string(const std::string& name)>;
  std::string (*rename_files)(const std::string& text, const Renamer& rename) = nullptr;
};

// A format of files that open as a scene which extends a built-in one.
struct SceneFormat {
  std::string extension;
  // Returns that scene as TOML, without a title. The path is absolute.
  std::string (*scene_for)(const Path& file) = nullptr;
};

// For a kind that opens catalogues: files of named entries, from any of which a world can start.
struct CatalogueFormat {
  std::string extension;
  // The built-in scene in which the entries of this text live.
  std::string (*scene_of_text)(std::string_view text, const Place& place) = nullptr;
  std::string key;  // The key by which a scene file names a catalogue.
  // The key, and the parameter, that chooses an entry. In a scene file, it may also name a file of one entry.
  std::string entry_key;
  bool (*recognises_text)(std::string_view text) = nullptr;
};

struct WorldKind {
  std::string name;   // As the gallery shows it.
  std::string table;  // A scene file with this TOML table is of this kind. Empty matches every scene file.
  // The tables that declare named parts. A file writes the parameter PART.NAME as TABLE.PART.NAME.
  std::vector<std::string> part_tables;
  std::optional<ProgramFormat> program;
  std::optional<PatternFormat> pattern;
  std::optional<ModelFormat> model;
  std::optional<CatalogueFormat> catalogue;
  std::vector<SceneFormat> scene_formats;
  // Whether a run goes on when its files are edited, through Simulation::take_over. If not, it restarts.
  bool continues_after_edit = false;

  // Reads, checks and compiles the scene.
  std::unique_ptr<Simulation> (*make)(Device& device, SceneSource& source, Engine engine) = nullptr;
  // Optional. Finds the scene's mistakes without a device.
  void (*check)(SceneSource& source) = nullptr;
  // Optional. Leaves the scene's own kernels in the device's cache, without making a world.
  void (*compile)(Device& device, SceneSource& source) = nullptr;
  // Optional. Returns the key of the same table that setting `key` cancels, or an empty string.
  std::string (*alternative_key)(const std::string& table, const std::string& key) = nullptr;
  // Optional. The languages in which its rules are written.
  std::span<const Language> (*languages)() = nullptr;

  // Whether this dotted key of a scene file names the program.
  bool is_program_key(std::string_view key) const { return program && key == program_key(); }
  std::string program_key() const { return table + ".file"; }
  // Whether a scene file that sets this key stops inheriting `main` from the scenes that it extends. Another
  // program has other variables, so the inherited list would name the wrong ones.
  bool cancels_inherited_main(std::string_view key) const { return is_program_key(key); }
};

std::span<const WorldKind> world_kinds();

// The kind of a scene file, given a test for which top-level tables it has.
const WorldKind& kind_of_scene(const std::function<bool(const std::string& table)>& has_table);
// The kind that opens a file which is not a scene file.
const WorldKind& kind_of_file(const Path& file);
const WorldKind& kind_of_patterns();
// These return the format that the file has by its extension, or null.
const ModelFormat* model_format_of(const Path& file);
const CatalogueFormat* catalogue_format_of(const Path& file);
const SceneFormat* scene_format_of(const Path& file);
// Returns the format that recognises a pasted text, or null.
const CatalogueFormat* catalogue_format_of_text(std::string_view text);
// Returns the language of the files that have this extension, or null.
const Language* language_with(std::string_view extension);
// Whether the file is a program in a form that people write, such as P-Lingua.
bool is_program_text(const Path& file);
inline bool is_model_file(const Path& file) {
  return model_format_of(file) != nullptr;
}

}  // namespace myxo
