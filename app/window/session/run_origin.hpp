#pragma once

#include "app/live/autosave_folder.hpp"
#include "app/window/session/recent_files.hpp"
#include "app/window/session/recovery_offer.hpp"
#include "app/window/session/reload_controller.hpp"

namespace myxo {

// Tracks where the open run came from. When a scene opens, it updates the recent files and the offer of
// recovery. When an autosave opens, it locks that and reconnects the run to its original files.
class RunOrigin {
 public:
  RunOrigin(OpenScene& scene, Playback& playback, ReloadController& reloads, RecentFiles& recent,
            RecoveryOffer& offer)
      : scene_(scene), playback_(playback), reloads_(reloads), recent_(recent), offer_(offer) {}

  // Call this once a frame.
  void update();
  // The built-in scene or the file that the user opened. A restored run has the origin of the autosaved one.
  const std::string& name() const { return origin_; }

  // A restored autosave is removed once the window has written a newer one, or needs none.
  void remove_restored_autosave();
  void keep_restored_autosave() { restored_.reset(); }

 private:
  void adopt_autosave(const Path& folder);

  OpenScene& scene_;
  Playback& playback_;
  ReloadController& reloads_;
  RecentFiles& recent_;
  RecoveryOffer& offer_;
  std::string opened_;  // The scene, snapshot or autosave that was opened.
  std::string origin_;
  std::uint64_t open_count_ = 0;
  std::unique_ptr<AutosaveFolder> restored_;
};

}  // namespace myxo
