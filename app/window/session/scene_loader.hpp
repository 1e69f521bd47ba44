#pragma once

#include "app/window/session/run_editor.hpp"

namespace myxo {

// Opens scenes in place of the open one, and reloads it when its files change. If it throws, the open scene
// stays as it was.
class SceneLoader {
 public:
  SceneLoader(Device& device, OpenScene& scene, Playback& playback, UndoHistory& history, RunEditor& editor)
      : device_(device), scene_(scene), playback_(playback), history_(history), editor_(editor) {
    history_.request_scenes_with([this](const Scene& earlier) { request(earlier); });
  }
  SceneLoader(const SceneLoader&) = delete;
  SceneLoader& operator=(const SceneLoader&) = delete;
  ~SceneLoader() = default;

  // Opening can take seconds, so a request waits for the next frame while the window says what is coming.
  void request(Scene scene) { requested_ = std::move(scene); }
  const std::optional<Scene>& requested() const { return requested_; }
  Scene take_request();

  void open(const Scene& scene);
  // Loads the changed files of the open scene. The world and the parameters' values carry over.
  void reload(const Scene& scene);
  // Makes `reload` treat a restored run as if it had been opened from this scene, which must have its model.
  void attach_to(const Scene& scene);
  // The present values of the parameters, with the defaults that the scene's files give.
  Parameters parameters_against_files() const;

 private:
  void finish_loading(const Scene& scene);

  Device& device_;
  OpenScene& scene_;
  Playback& playback_;
  UndoHistory& history_;
  RunEditor& editor_;
  std::optional<Scene> requested_;
  // After `attach_to`, these describe the attached files. The run's own would not do, since the scene in a
  // snapshot has the run's take and values written into it.
  std::optional<std::size_t> attached_fingerprint_;
  std::optional<Parameters> attached_parameters_;
};

}  // namespace myxo
