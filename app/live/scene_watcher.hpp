#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// Notices changes to a scene's files by reading them again. They are few and small, and unlike the
// system's notifications this works however an editor saves, through links, and on network drives.
class SceneWatcher {
 public:
  SceneWatcher() = default;
  // A pattern has no texts, and nor does a scene that cannot be read.
  explicit SceneWatcher(const Scene& scene);

  // The texts as last read. While the scene is broken, these are the texts of the files that it last had.
  const std::vector<SceneText>& texts() const { return texts_; }
  // Null if the scene has no rules.
  const SceneText* rules() const;
  bool has_files() const;
  // Why the scene cannot be read.
  const std::optional<Error>& problem() const { return problem_; }

  // Switches to a copy that has just been written with these texts, even if they have mistakes.
  void move_to(const std::vector<SceneText>& copy);
  // Returns whether anything has changed since the last poll.
  bool poll();

 private:
  bool is_long_and_untouched();
  void read_scene();
  bool reread_known_files();

  std::string name_;
  std::vector<SceneText> texts_;
  std::optional<Error> problem_;
  std::vector<std::filesystem::file_time_type> times_;
};

}  // namespace myxo
