#include "sim/scene/scene_source.hpp"

#include "base/embedded.hpp"
#include "sim/membranes/formats/formats.hpp"

namespace myxo {
namespace {

// A larger one was written by a program, and is too long to read again and again for changes.
constexpr std::uint64_t largest_edited_system = 250'000;

// Any file but a .toml stands for itself, unless a built-in scene has its name.
bool is_bare_file(const std::string& name) {
  std::error_code ignored;
  return extension_of(name) != ".toml" && std::filesystem::exists(name, ignored) && !is_built_in(name);
}

SceneText system_named_in(SceneFile& file) {
  const Setting* named = file.take("membranes.file");
  if (named == nullptr) {
    throw Error::input(file.first("membranes")->place, "[membranes] names no file",
                       R"(Add a line such as file = "system.pli".)");
  }
  const std::string path = named->path();
  if (!membranes::is_system_file(path))
    throw Error::input(named->place, fmt::format("'{}' is not a .pli, .bin or .cnf file", path));
  std::error_code ignored;
  if (!named->built_in && !std::filesystem::exists(path, ignored))
    throw Error::input(named->place, fmt::format("there is no file '{}'", path));
  return {path, named->built_in};
}

}  // namespace

std::string name_of(WorldKind kind) {
  return kind == WorldKind::agents ? "Agents" : kind == WorldKind::life ? "Life" : "Membranes";
}

SceneSource::SceneSource(Scene opened) : scene(std::move(opened)) {
  if (scene.pasted) return;
  if (is_bare_file(scene.name)) {
    // Patterns go by many extensions, and by none.
    if (!membranes::is_system_file(scene.name)) return;
    kind = WorldKind::membranes;
    system_ = {scene.name};
    return;
  }
  file.emplace(scene.name);
  if (file->first("life") != nullptr) return;
  kind = file->first("membranes") != nullptr ? WorldKind::membranes : WorldKind::agents;
  if (kind == WorldKind::membranes) system_ = system_named_in(*file);
}

std::string SceneSource::read_system() const {
  return system_.built_in ? std::string(embedded(system_.file))
                          : read_bytes(system_.file, membranes::largest_system_file);
}

std::optional<SceneText> SceneSource::system_text() const {
  std::error_code ignored;
  if (extension_of(system_.file) != ".pli") return std::nullopt;
  if (!system_.built_in && std::filesystem::file_size(system_.file, ignored) > largest_edited_system)
    return std::nullopt;
  return SceneText{system_.file, system_.built_in, false, decode_text(read_system(), {system_.file})};
}

void SceneSource::keep_texts() {
  if (file) scene_texts = file->texts();
  if (kind == WorldKind::membranes) program = {system_.file, system_.built_in, false, read_system()};
  if (scene_texts.empty() || !scene_texts.back().is_rules) return;
  if (kind == WorldKind::agents) program = std::move(scene_texts.back());
  scene_texts.pop_back();
}

std::vector<SceneText> SceneSource::texts() const {
  std::vector<SceneText> texts = file ? file->texts() : std::vector<SceneText>{};
  if (std::optional<SceneText> system = system_text()) texts.push_back(std::move(*system));
  return texts;
}

}  // namespace myxo
