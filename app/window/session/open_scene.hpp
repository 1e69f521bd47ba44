#pragma once

#include "app/live/unsaved_changes.hpp"
#include "app/window/session/scene_warnings.hpp"
#include "studio/run.hpp"

namespace myxo {

// The scene that is open: its Run, and what the window needs to know about it. The other classes of a Session
// do things to it.
class OpenScene {
 public:
  // What is about to be discarded: the whole scene, or a part of its take.
  enum class Discard : std::uint8_t { scene, take };

  OpenScene(Device& device, const Scene& scene, Messages& messages);

  Run& run() { return *run_; }
  Simulation& simulation() { return run_->simulation(); }
  Parameters& parameters() { return simulation().parameters(); }
  // The messages about this scene go here.
  Messages& messages() { return messages_; }
  const std::string& name() const { return name_; }

  // The revision rises whenever the world or a parameter changes, so an equal number means an equal picture.
  std::uint64_t revision() const { return revision_; }
  void note_change() { ++revision_; }
  // Like Messages::attempt, and raises the revision.
  bool attempt_change(const std::function<void()>& work);
  // The count rises whenever another run replaces this one, even a run of the same scene.
  std::uint64_t open_count() const { return open_count_; }

  bool is_timeline_open() const { return is_timeline_open_; }
  void set_timeline_open(bool open);

  UnsavedChanges& unsaved() { return unsaved_; }
  // Sets a function that saves the run just before unsaved changes are discarded.
  void before_discarding(std::function<void(Discard)> save) { save_before_discarding_ = std::move(save); }
  // Calls that function for the take. A failure only gives a warning, since undo does not need the disk.
  void save_before_discarding_take();

  // Calls that function for the scene, if anything is unsaved. If it throws, the old run stays.
  void replace_run(std::unique_ptr<Run> run);
  // Call this whenever the run or its simulation has been replaced.
  void adopt_simulation(const std::string& scene_name);
  // Also shows what the rules have printed.
  void show_new_warnings();

 private:
  Messages& messages_;
  std::unique_ptr<Run> run_;
  std::string name_;
  SceneWarnings warnings_;
  UnsavedChanges unsaved_;
  std::function<void(Discard)> save_before_discarding_ = [](Discard /*discard*/) {};
  std::uint64_t revision_ = 1;
  std::uint64_t open_count_ = 0;
  bool is_timeline_open_ = false;
};

}  // namespace myxo
