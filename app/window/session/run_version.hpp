#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "app/window/session/open_scene.hpp"
#include "app/window/session/playback.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// Each of these holds what another version of the run has in place of the present one. Exchanging the two
// therefore undoes an edit, and exchanging them again redoes it.

// The take's actions, from the one at `first` on.
struct OtherActions {
  std::size_t first = 0;
  std::vector<Action> actions;
};

// A whole take, with its settings and its timeline.
struct OtherTake {
  // Backs up the present take. `position` is where to go when it comes back.
  static OtherTake of(OpenScene& scene, double position);

  std::shared_ptr<const RunBackup> backup;  // Null if the world is too large to keep and cannot be replayed.
  double position = 0;
  UnsavedChanges unsaved;
};

// A take of another scene, which must be opened first.
struct OtherScene {
  static OtherScene of(OpenScene& scene, double position);

  Scene scene;
  std::vector<SceneText> texts;  // The take suits the scene only while its files stay as they were.
  OtherTake take;
};

struct RunVersion {
  // Exchanges this with the present run. Returns false, after a message, if the run stays as it is. It does
  // not open an OtherScene.
  bool exchange(OpenScene& scene, Playback& playback);
  // The memory that it holds for a world.
  std::uint64_t bytes() const;

  std::variant<std::monostate, OtherActions, Timeline, OtherTake, OtherScene> run;
  std::vector<ViewSetting> view;
};

// Puts the take in place of the present one, and sets out for its position.
bool restore_take(const OtherTake& take, OpenScene& scene, Playback& playback);

// Whether the action is a stamp or the first part of a stroke.
bool begins_stroke(const Action& action);

}  // namespace myxo
