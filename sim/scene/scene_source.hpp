#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

enum class WorldKind : std::uint8_t { agents, life, membranes };

// "Agents", "Life" or "Membranes".
std::string name_of(WorldKind kind);

// What a scene is read from, and so which kind of world it makes. Nothing else decides that.
struct SceneSource {
  explicit SceneSource(Scene opened);

  // The files that an edit of the scene may change.
  std::vector<SceneText> texts() const;

  // These are of the P system that the scene is, or names. It has a text only if people would edit it.
  const std::string& system_file() const { return system_.file; }
  std::string read_system() const;
  std::optional<SceneText> system_text() const;

  // Fills `scene_texts` and `program`, so that a run can be saved with the text that runs, whatever becomes
  // of the files.
  void keep_texts();

  Scene scene;
  WorldKind kind = WorldKind::life;
  std::optional<SceneFile> file;  // A scene that is only a pattern or a P system has none.
  std::vector<SceneText> scene_texts;
  std::optional<SceneText> program;  // The rules or the P system.

 private:
  SceneText system_;  // Without its text.
};

}  // namespace myxo
