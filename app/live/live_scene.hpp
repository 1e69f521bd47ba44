#pragma once

#include <functional>

#include "app/live/drafts.hpp"
#include "app/live/scene_watch.hpp"
#include "app/live/trial.hpp"

namespace myxo {

// The files of the running scene, and the way from a change in them to new rules that are safe to run.
class LiveScene {
 public:
  // How often to call `look`. It is part of the wait after saving in another editor.
  static constexpr double seconds_between_looks = 0.1;
  static constexpr double seconds_between_looks_at_trial = 0.02;

  // `watch` must have read the files before the scene was opened, so that no change is missed.
  LiveScene(Device& device, const Scene& scene, SceneWatch watch);

  // For another scene.
  void follow(const Scene& scene, SceneWatch watch);
  const Scene& scene() const { return scene_; }
  bool has_rules() const { return watch_.rules() != nullptr; }
  // Null if it has none.
  const SceneText* rules() const { return watch_.rules(); }
  bool has_files() const { return watch_.has_files(); }
  bool has_unkept_text() const { return drafts_.lacks_spares(); }
  Drafts& drafts() { return drafts_; }
  // Of the model's files. It is empty unless opening them again would give just the model that is running.
  std::string digest() const;

  // Both save the drafts, which then get their trial. Applying with nothing changed tries the files again.
  void apply();
  void save_as(const Path& toml);

  // For files that have just been written from the running scene itself, which is no edit.
  void take_as_read();
  // Reads the files, and follows up a trial. When new text has passed, it calls `take_over`, which may
  // still refuse it. Returns whether there is anything new to show.
  bool look(const std::function<Parameters()>& present, const std::function<void(const Scene&)>& take_over);
  bool is_trying() const { return stage_ != Stage::settled; }
  // How long to rest after a frame that took so long, to leave a small CPU to the compiler.
  double rest_after(double frame_seconds) const;
  // Why the text on disk is not the text that runs.
  const std::optional<Error>& problem() const { return problem_; }

 private:
  enum class Stage : std::uint8_t { settled, changed, on_trial };

  bool read_files();
  void move_to(const Path& toml);

  Scene scene_;
  SceneWatch watch_;
  Drafts drafts_;
  Trial trial_;
  bool is_short_of_cores_;
  Stage stage_ = Stage::settled;
  std::optional<Error> problem_;
};

}  // namespace myxo
