#pragma once

#include <functional>

#include "app/live/edited_files.hpp"
#include "app/live/scene_watcher.hpp"
#include "app/live/trial.hpp"
#include "app/live/typing_check.hpp"

namespace myxo {

// Watches the files of the running scene, and puts each change through a trial before it is loaded.
class LiveScene {
 public:
  // How often to call `poll`, in seconds. This adds to the wait after saving in another editor.
  static constexpr double poll_interval = 0.1;
  static constexpr double trial_poll_interval = 0.02;

  // `watcher` must have read the files before the scene was opened, so that no change is missed.
  LiveScene(Device& device, const Scene& scene, SceneWatcher watcher);

  // Switches to another scene.
  void follow(const Scene& scene, SceneWatcher watcher);
  const Scene& scene() const { return scene_; }
  // Whether there are rules to edit, in a model's files or in a program.
  bool has_rules() const;
  const std::vector<SceneText>& texts() const { return watcher_.texts(); }
  bool has_files() const { return watcher_.has_files(); }
  bool has_stale_backups() const { return files_.has_stale_backups(); }
  EditedFiles& files() { return files_; }
  // The digest of the scene's files. It is empty unless opening them again would give the model that is
  // running.
  std::string digest() const;

  // Both save the edited files and start a trial. `apply` also retries files that were refused.
  void apply();
  void save_as(const Path& name);

  // Call this after saving the running scene over its own files, so that the change is not taken for an edit.
  void ignore_own_save();
  // Reads the files and checks on the trial. When new text has passed, it calls `reload`, which may still
  // refuse the text by throwing. Returns whether there is anything new to show.
  bool poll(const std::function<Parameters()>& present, const std::function<void(const Scene&)>& reload);
  bool is_on_trial() const { return stage_ != Stage::settled; }
  // What the trial is doing, and for how long it has run, such as "Compiling, 2 s".
  std::string trial_progress() const { return trial_.progress(); }
  // Call this when an edit is likely, so that its trial starts at once.
  void expect_edit() {
    if (needs_trial()) trial_.prepare();
  }
  // The mistakes in the text that is in the editor, if that has unsaved changes.
  const std::optional<Error>& unsaved_problem() const { return typing_check_.problem(); }
  // Keeps that up to date, and returns whether it has changed. Call it often while `is_checking`.
  bool check_unsaved() { return typing_check_.update(files_.all()); }
  bool is_checking() const { return typing_check_.is_busy(); }
  // How many seconds to sleep after a frame, so that a CPU with few cores has time for the compiler.
  double sleep_after(double frame_seconds) const;
  // Why the text on disk is not the text that runs.
  const std::optional<Error>& problem() const { return problem_; }

 private:
  enum class Stage : std::uint8_t { settled, changed, on_trial };

  // A program is never made into kernels, so it cannot hang or crash the device.
  bool needs_trial() const { return watcher_.rules() != nullptr; }
  bool read_files();
  void move_to(const std::vector<SceneText>& copy);

  Scene scene_;
  SceneWatcher watcher_;
  EditedFiles files_;
  Trial trial_;
  bool is_short_of_cores_;
  Stage stage_ = Stage::settled;
  std::optional<Error> problem_;
  TypingCheck typing_check_;
};

}  // namespace myxo
