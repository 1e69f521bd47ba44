#include "sim/scene_source.hpp"

namespace myxo {
namespace {

// Any file but a .toml stands for itself, unless a built-in scene has its name.
bool is_bare_file(const std::string& name) {
  std::error_code ignored;
  return extension_of(name) != ".toml" && std::filesystem::exists(name, ignored) && !is_built_in(name);
}

}  // namespace

std::string name_of(WorldKind kind) {
  return kind == WorldKind::agents ? "Agents" : kind == WorldKind::life ? "Life" : "Membranes";
}

SceneSource::SceneSource(const Scene& scene) {
  if (scene.pasted) return;
  if (is_bare_file(scene.name)) {
    // Patterns go by many extensions, and by none.
    const std::string extension = extension_of(scene.name);
    if (extension == ".pli" || extension == ".bin" || extension == ".cnf") kind = WorldKind::membranes;
    return;
  }
  file.emplace(scene.name);
  if (file->first("life") == nullptr)
    kind = file->first("membranes") != nullptr ? WorldKind::membranes : WorldKind::agents;
}

std::vector<SceneText> SceneSource::texts() const {
  return file ? file->texts() : std::vector<SceneText>{};
}

}  // namespace myxo
