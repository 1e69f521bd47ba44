#pragma once

#include "app/live/recoverable_runs.hpp"
#include "app/window/session/scene_loader.hpp"

namespace myxo {

// Chooses a recoverable run to offer to the user, and restores or discards it. The offer blocks nothing.
class RecoveryOffer {
 public:
  RecoveryOffer(Playback& playback, SceneLoader& loader, Messages& messages)
      : playback_(playback), loader_(loader), messages_(messages) {}

  // Offers the run that was left unsaved in the scene that `origin` names, if there is one.
  void offer_for_scene(const std::string& origin);
  // Like `offer_for_scene`, but prefers the run with which an earlier window quit or crashed.
  void offer_at_launch(const std::string& origin);
  const std::optional<RecoverableRun>& run() const { return run_; }

  void answer(bool restores);
  // Withdraws the offer, and does not make it again unless the run was left by a crash. It stays in the menu.
  void dismiss();
  // Withdraws the offer without recording that.
  void withdraw() { run_.reset(); }
  // Opens any recoverable run, paused.
  void restore(const RecoverableRun& run);

 private:
  Playback& playback_;
  SceneLoader& loader_;
  Messages& messages_;
  std::optional<RecoverableRun> run_;
};

}  // namespace myxo
